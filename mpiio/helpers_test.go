package mpiio_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// everywhere runs f on both kinds of rank and on each transport. Without shared memory, rank 0 serves the shared pointer.
func everywhere(t *testing.T, n int, f func(world *mpi.Comm), settings ...string) {
	t.Helper()
	for _, transport := range []string{"auto", "tcp", "mixed"} {
		t.Run(transport, func(t *testing.T) { rt.Run(t, n, f, append(settings, "TUTTI_TRANSPORT="+transport)...) })
	}
}

// unchecked is for programs that are wrong on purpose, or that measure memory.
const unchecked = "TUTTI_CHECK=off"

// forSeeds calls f for n seeds, more in a large run and fewer under the race detector, and names the seed that fails.
func forSeeds(n int, f func(seed uint64)) {
	if rt.Large() {
		n *= 2
	} else if rt.Brief() {
		n /= 2
	}
	var seed uint64
	defer func() {
		if fault := recover(); fault != nil {
			panic(fmt.Sprintf("seed %d: %v", seed, fault))
		}
	}()
	for ; seed < uint64(n); seed++ {
		f(seed)
	}
}

func pathOf(name string) string { return filepath.Join(rt.Dir(), name) }

// openWith is collective, and opens a file that holds contents.
func openWith(world *mpi.Comm, name string, contents []byte, mode mpiio.Mode, opts ...mpi.Option) *mpiio.File {
	rt.OK(world.Barrier())
	if world.Rank() == 0 {
		rt.OK(os.WriteFile(pathOf(name), contents, 0o666))
	}
	return rt.Must(mpiio.Open(world, pathOf(name), mode, opts...))
}

// holds is collective, and checks a file's contents without the library.
func holds(world *mpi.Comm, name string, want []byte) {
	rt.OK(world.Barrier())
	if world.Rank() == 0 {
		rt.Same(rt.Must(os.ReadFile(pathOf(name))), want)
	}
	rt.OK(world.Barrier())
}

// twoPhases makes collective accesses go through aggregators even where that does not pay.
var twoPhases = mpi.WithInfo(mpi.Info{"romio_cb_read": "enable", "romio_cb_write": "enable"})

// deal gives the ranks the bytes of the file in turn, so that a collective access takes two phases.
func deal(world *mpi.Comm, f *mpiio.File) { dealRuns(world, f, 1) }

// dealRuns gives the ranks runs of the file in turn.
func dealRuns(world *mpi.Comm, f *mpiio.File, length int) {
	b := mpi.TypeOf[byte]()
	run := rt.Must(rt.Must(b.Contiguous(length)).Resized(0, length*world.Size()))
	rt.OK(f.SetView(int64(length*world.Rank()), b, run, mpiio.Native, twoPhases))
}

// withHoles is deal, but for an access on the shared pointer it gives all ranks the view of rank 0.
func withHoles(world *mpi.Comm, f *mpiio.File, access string) {
	if !onSharedPointer(access) {
		deal(world, f)
		return
	}
	b := mpi.TypeOf[byte]()
	rt.OK(f.SetView(0, b, rt.Must(b.Resized(0, world.Size())), mpiio.Native))
}

func onSharedPointer(access string) bool {
	return strings.HasSuffix(access, "Shared") || strings.HasSuffix(access, "Ordered")
}

// A form is when an access returns.
type form int

const (
	blocking form = iota
	nonblocking
	split
)

// A family is the forms of one access, with an offset that only the explicit ones use.
type family[T any] struct {
	do    func(*mpiio.File, int64, []T, ...mpi.Option) (int, error)
	start func(*mpiio.File, int64, []T, ...mpi.Option) mpi.Request
	begin func(*mpiio.File, int64, []T, ...mpi.Option) error // nil unless collective
	end   func(*mpiio.File) (int, error)
}

func pointed[T any](do func(*mpiio.File, []T, ...mpi.Option) (int, error), start func(*mpiio.File, []T, ...mpi.Option) mpi.Request,
	begin func(*mpiio.File, []T, ...mpi.Option) error, end func(*mpiio.File) (int, error)) family[T] {
	return family[T]{
		func(f *mpiio.File, _ int64, buf []T, opts ...mpi.Option) (int, error) { return do(f, buf, opts...) },
		func(f *mpiio.File, _ int64, buf []T, opts ...mpi.Option) mpi.Request { return start(f, buf, opts...) },
		func(f *mpiio.File, _ int64, buf []T, opts ...mpi.Option) error { return begin(f, buf, opts...) },
		end,
	}
}

// familyOf takes the name of the blocking form.
func familyOf[T any](name string) family[T] {
	return map[string]family[T]{
		"ReadAt":       {do: mpiio.ReadAt[T], start: mpiio.IreadAt[T]},
		"WriteAt":      {do: mpiio.WriteAt[T], start: mpiio.IwriteAt[T]},
		"ReadAtAll":    {mpiio.ReadAtAll[T], mpiio.IreadAtAll[T], mpiio.ReadAtAllBegin[T], (*mpiio.File).ReadAtAllEnd},
		"WriteAtAll":   {mpiio.WriteAtAll[T], mpiio.IwriteAtAll[T], mpiio.WriteAtAllBegin[T], (*mpiio.File).WriteAtAllEnd},
		"Read":         pointed(mpiio.Read[T], mpiio.Iread[T], nil, nil),
		"Write":        pointed(mpiio.Write[T], mpiio.Iwrite[T], nil, nil),
		"ReadAll":      pointed(mpiio.ReadAll[T], mpiio.IreadAll[T], mpiio.ReadAllBegin[T], (*mpiio.File).ReadAllEnd),
		"WriteAll":     pointed(mpiio.WriteAll[T], mpiio.IwriteAll[T], mpiio.WriteAllBegin[T], (*mpiio.File).WriteAllEnd),
		"ReadShared":   pointed(mpiio.ReadShared[T], mpiio.IreadShared[T], nil, nil),
		"WriteShared":  pointed(mpiio.WriteShared[T], mpiio.IwriteShared[T], nil, nil),
		"ReadOrdered":  pointed(mpiio.ReadOrdered[T], mpiio.IreadOrdered[T], mpiio.ReadOrderedBegin[T], (*mpiio.File).ReadOrderedEnd),
		"WriteOrdered": pointed(mpiio.WriteOrdered[T], mpiio.IwriteOrdered[T], mpiio.WriteOrderedBegin[T], (*mpiio.File).WriteOrderedEnd),
	}[name]
}

func (a family[T]) forms() []form {
	if a.end == nil {
		return []form{blocking, nonblocking}
	}
	return []form{blocking, nonblocking, split}
}

// launch makes the call, and returns what finishes it.
func (a family[T]) launch(how form, f *mpiio.File, off int64, buf []T, opts ...mpi.Option) (finish func() (int, error)) {
	var n int
	var err error
	switch how {
	case blocking:
		n, err = a.do(f, off, buf, opts...)
	case nonblocking:
		request := a.start(f, off, buf, opts...)
		return func() (int, error) {
			status, err := request.Wait()
			return status.Count, err
		}
	case split:
		if err = a.begin(f, off, buf, opts...); err == nil {
			return func() (int, error) { return a.end(f) }
		}
	}
	return func() (int, error) { return n, err }
}
