package mpiio_test

import (
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

var (
	collectiveAccesses = []string{"ReadAtAll", "WriteAtAll", "ReadAll", "WriteAll", "ReadOrdered", "WriteOrdered"}
	allAccesses        = append([]string{"ReadAt", "WriteAt", "Read", "Write", "ReadShared", "WriteShared"}, collectiveAccesses...)
)

// inEachForm makes an access in each of its forms, and checks the results.
func inEachForm(name string, f *mpiio.File, off int64, buf []byte, check func(n int, err error), opts ...mpi.Option) {
	a := familyOf[byte](name)
	for _, how := range a.forms() {
		check(a.launch(how, f, off, buf, opts...)())
	}
}

func refused(class error, words ...string) func(int, error) {
	return func(n int, err error) {
		rt.Fails(err, class, words...)
		rt.Equal(n, 0)
	}
}

// on returns special on one rank, and usual on the others.
func on[T any](world *mpi.Comm, rank int, special, usual T) T {
	if world.Rank() == rank {
		return special
	}
	return usual
}

func TestOpenRefuses(t *testing.T) {
	rt.Run(t, 3, func(world *mpi.Comm) {
		open := func(name string, mode mpiio.Mode, opts ...mpi.Option) error {
			return rt.ErrOf(mpiio.Open(world, name, mode, opts...))
		}
		there, missing := pathOf("there"), pathOf("missing")
		rt.OK(openWith(world, "there", []byte("old"), mpiio.ReadOnly).Close())
		for _, class := range []error{mpiio.ErrNoSuchFile, fs.ErrNotExist} {
			rt.Fails(open(missing, mpiio.ReadWrite), class, "Open", missing)
			rt.Fails(open(on(world, 2, missing, there), mpiio.ReadOnly), class, missing)
			rt.Fails(mpiio.Delete(missing), class, "Delete", missing)
		}
		for _, class := range []error{mpiio.ErrFileExists, fs.ErrExist} {
			rt.Fails(open(there, mpiio.WriteOnly|mpiio.Create|mpiio.Exclusive), class)
		}
		for _, name := range []string{"", rt.Dir(), pathOf(strings.Repeat("n", 5000)), pathOf("there/below"), "a\x00b"} {
			rt.Fails(open(name, mpiio.ReadOnly), mpiio.ErrBadFile)
			rt.Fails(mpiio.Delete(name), mpiio.ErrBadFile)
		}
		const fine = mpiio.WriteOnly | mpiio.Create
		for _, mode := range []mpiio.Mode{
			0, -1, mpiio.Create, mpiio.ReadOnly | mpiio.WriteOnly, mpiio.ReadOnly | mpiio.Create,
			mpiio.ReadOnly | mpiio.Exclusive, mpiio.ReadWrite | mpiio.Sequential, fine | 1<<20,
		} {
			rt.Fails(open(missing, on(world, 1, mode, fine)), mpiio.ErrAmode)
		}
		rt.Fails(open(missing, on(world, 1, fine|mpiio.Append, fine)), mpiio.ErrNotSame, "mode")
		rt.Fails(open(missing, fine, mpi.WithInfo(mpi.Info{"cb_nodes": on(world, 1, "many", "2")})), mpiio.ErrNotSame, "cb_nodes")
		rt.Fails(open(missing, fine, mpi.WithInfo(mpi.Info{"cb_nodes": on(world, 1, "1", "2")})), mpiio.ErrNotSame, "cb_nodes")
		rt.Fails(open(missing, fine, mpi.As(mpi.TypeOf[byte](), 1)), mpi.ErrArg)
		rt.Fails(rt.ErrOf(mpiio.Open(nil, missing, fine)), mpi.ErrComm)
		rt.Fails(rt.ErrOf(os.Stat(missing)), fs.ErrNotExist)
		holds(world, "there", []byte("old"))
	})
}

func TestAccessesNeedTheirMode(t *testing.T) {
	rt.Run(t, 2, func(world *mpi.Comm) {
		reader := openWith(world, "f", []byte("old"), mpiio.ReadOnly)
		writer := rt.Must(mpiio.Open(world, pathOf("f"), mpiio.WriteOnly))
		tape := rt.Must(mpiio.Open(world, pathOf("f"), mpiio.WriteOnly|mpiio.Sequential))
		for _, name := range allAccesses {
			f, class := writer, mpiio.ErrAccess
			if strings.HasPrefix(name, "Write") {
				f, class = reader, mpiio.ErrReadOnly
			}
			inEachForm(name, f, 0, []byte("x"), refused(class))
			inEachForm(name, f, 0, []byte("x"), refused(fs.ErrPermission))
			rt.Equal(rt.Must(f.Position()), 0)
			rt.Equal(rt.Must(f.PositionShared()), 0)
		}
		for _, name := range []string{"WriteAt", "Write", "WriteAtAll", "WriteAll"} {
			inEachForm(name, tape, 0, []byte("x"), refused(mpiio.ErrUnsupportedOperation))
		}
		for _, err := range []error{tape.SetSize(0), tape.Preallocate(9), tape.SeekShared(0, io.SeekStart), rt.ErrOf(tape.Seek(0, io.SeekStart))} {
			rt.Fails(err, mpiio.ErrUnsupportedOperation)
		}
		rt.Fails(reader.SetSize(0), mpiio.ErrReadOnly)
		rt.Fails(reader.Preallocate(9), mpiio.ErrReadOnly)
		for _, f := range []*mpiio.File{reader, writer, tape} {
			rt.OK(f.Close())
		}
		holds(world, "f", []byte("old"))
	})
}

func TestOneRanksBadArgumentFailsAll(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		f, b := openWith(world, "f", []byte("untouched"), mpiio.ReadWrite), mpi.TypeOf[byte]()
		for bad := range world.Size() {
			for _, name := range collectiveAccesses {
				withHoles(world, f, name)
				inEachForm(name, f, 0, []byte("xx"), refused(mpi.ErrBuffer, "the slice has 2"), mpi.As(b, on(world, bad, 3, 0)))
				rt.Equal(rt.Must(f.PositionShared()), 0)
			}
			for _, name := range []string{"ReadAtAll", "WriteAtAll"} {
				withHoles(world, f, name)
				inEachForm(name, f, on[int64](world, bad, -5, 0), []byte("xx"), refused(mpi.ErrArg, "-5"))
				inEachForm(name, f, on[int64](world, bad, 1<<63-1, 0), []byte("xx"), refused(mpi.ErrArg, "beyond"))
			}
			withHoles(world, f, "WriteOrdered")
			rt.Fails(rt.ErrOf(mpiio.WriteOrdered(f, []byte("xx"), mpi.As(b, on(world, bad, 3, 2)))), mpi.ErrBuffer)
			rt.Equal(rt.Must(f.PositionShared()), 0)
			rt.Fails(f.SetSize(on[int64](world, bad, -1, 1)), mpi.ErrArg)
			rt.Fails(f.SetSize(on[int64](world, bad, 2, 1)), mpiio.ErrNotSame, "size")
			rt.Fails(f.SetAtomicity(world.Rank() == bad), mpiio.ErrNotSame)
			rt.Fails(f.SeekShared(on[int64](world, bad, 2, 1), io.SeekStart), mpiio.ErrNotSame)
			rt.Fails(f.SetInfo(mpi.Info{"cb_buffer_size": on(world, bad, "-1", "8")}), mpiio.ErrNotSame, "cb_buffer_size")
		}
		rt.Fails(f.SeekShared(-1, io.SeekCurrent), mpi.ErrArg)
		rt.Fails(f.SeekShared(0, 7), mpi.ErrArg, "whence")
		rt.Fails(rt.ErrOf(f.Seek(-1, io.SeekStart)), mpi.ErrArg)
		rt.Fails(rt.ErrOf(mpiio.WriteShared(f, []string{"x"})), mpi.ErrType)
		rt.Equal(rt.Must(f.PositionShared()), 0)
		rt.OK(f.Close())
		holds(world, "f", []byte("untouched"))
	})
}

func TestRefusedViewLeavesTheOldOne(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		f, e := openWith(world, "f", nil, mpiio.ReadWrite), mpi.TypeOf[int32]()
		rt.OK(f.SetView(8, e, e, mpiio.Native))
		rt.OK(f.SeekShared(3, io.SeekStart))
		for _, bad := range []*mpi.Datatype{
			nil, mpi.TypeOf[string](), mpi.TypeOf[int16](), rt.Must(e.Resized(0, 0)),
			rt.Must(e.IndexedBlock(1, []int{1, 0})), rt.Must(e.IndexedBlock(1, []int{-1, 0})), rt.Must(e.IndexedBlock(1, []int{1, 1})),
		} {
			rt.Fails(f.SetView(0, e, on(world, 1, bad, e), mpiio.Native), mpi.ErrType)
		}
		rt.Fails(f.SetView(0, rt.Must(e.Contiguous(0)), e, mpiio.Native), mpi.ErrType)
		rt.Fails(f.SetView(on[int64](world, 1, -8, 0), e, e, mpiio.Native), mpi.ErrArg)
		rt.Fails(f.SetView(mpiio.DisplacementCurrent, e, e, mpiio.Native), mpi.ErrArg)
		rt.Fails(f.SetView(0, e, e, "ebcdic"), mpiio.ErrUnsupportedDatarep, "ebcdic")
		rt.Fails(f.SetView(0, e, e, on(world, 1, mpiio.External32, mpiio.Native)), mpiio.ErrNotSame)
		rt.Fails(f.SetView(0, on(world, 1, mpi.TypeOf[int16](), e), e, mpiio.Native), mpiio.ErrNotSame)
		rt.Fails(rt.ErrOf(f.TypeExtent(nil)), mpi.ErrType)
		inEachForm("WriteShared", f, 0, make([]byte, 6), refused(mpi.ErrType, "etype"))
		rt.Equal(rt.Must(f.ByteOffset(rt.Must(f.PositionShared()))), 8+3*4)
		rt.OK(f.Close())
	})
}

func TestSplitCollectivesComeOneAtATime(t *testing.T) {
	rt.Run(t, 2, func(world *mpi.Comm) {
		f, own := openWith(world, "f", nil, mpiio.ReadWrite), []byte{'a' + byte(world.Rank())}
		for _, name := range collectiveAccesses {
			refused(mpi.ErrRequest, name+"End", "no Begin")(familyOf[byte](name).end(f))
		}
		rt.OK(mpiio.WriteOrderedBegin(f, own))
		for _, name := range collectiveAccesses {
			a := familyOf[byte](name)
			rt.Fails(a.begin(f, 0, []byte("xx")), mpiio.ErrPending, name+"Begin", "WriteOrderedBegin")
			if name != "WriteOrdered" {
				refused(mpi.ErrRequest, "WriteOrderedBegin")(a.end(f))
			}
		}
		rt.Fails(f.Close(), mpiio.ErrPending, "WriteOrderedBegin")
		if world.Rank() == 0 { // only rank 1's next Begin is a second one
			rt.Equal(rt.Must(f.WriteOrderedEnd()), 1)
			rt.OK(mpiio.WriteOrderedBegin(f, own))
			refused(mpiio.ErrPending, "rank 1")(f.WriteOrderedEnd())
		} else {
			rt.Fails(mpiio.WriteOrderedBegin(f, own), mpiio.ErrPending)
			rt.Equal(rt.Must(f.WriteOrderedEnd()), 1)
		}
		rt.Must(mpiio.WriteOrdered(f, own))
		rt.OK(f.Close())
		holds(world, "f", []byte("abab"))
	}, unchecked)
}

func TestPendingRequestKeepsTheFileOpen(t *testing.T) {
	rt.Run(t, 3, func(world *mpi.Comm) {
		f := openWith(world, "f", nil, mpiio.ReadWrite)
		var request mpi.Request
		if world.Rank() == 1 {
			request = mpiio.IwriteShared(f, []byte("late"))
		}
		for _, err := range []error{f.Close(), f.SetSize(0), f.Preallocate(9)} {
			rt.Fails(err, mpiio.ErrPending, "rank 1")
		}
		rt.Must(request.Wait())
		rt.Must(mpiio.WriteOrdered(f, []byte("!")))
		rt.OK(f.Close())
		holds(world, "f", []byte("late!!!"))
	})
}

func TestPendingRequestsKeepTheirView(t *testing.T) {
	rt.Run(t, 2, func(world *mpi.Comm) {
		f, b := openWith(world, "f", nil, mpiio.ReadWrite), mpi.TypeOf[byte]()
		var requests []mpi.Request
		for round, text := range []string{"ab", "cd", "ef"} {
			rt.OK(f.SetView(int64(2*round+world.Rank()), b, b, mpiio.Native))
			requests = append(requests, mpiio.IwriteAll(f, []byte{text[world.Rank()]}))
		}
		rt.OK(mpi.Waitall(requests...))
		rt.OK(f.Close())
		holds(world, "f", []byte("abcdef"))
	})
}

func TestClosedAndNilFiles(t *testing.T) {
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		closed, b := openWith(world, "f", nil, mpiio.ReadWrite), mpi.TypeOf[byte]()
		rt.OK(closed.Close())
		for _, f := range []*mpiio.File{closed, nil, {}} {
			for _, name := range allAccesses {
				inEachForm(name, f, 0, []byte("x"), refused(mpiio.ErrFile))
			}
			_, _, _, _, viewErr := f.View()
			for _, err := range []error{
				viewErr, f.Close(), f.Sync(), f.SetSize(0), f.Preallocate(0), f.SetAtomicity(true), f.SetInfo(nil),
				f.SetView(0, b, b, mpiio.Native), f.SeekShared(0, io.SeekStart), rt.ErrOf(f.Seek(0, io.SeekStart)),
				rt.ErrOf(f.Size()), rt.ErrOf(f.Position()), rt.ErrOf(f.PositionShared()), rt.ErrOf(f.ByteOffset(0)),
				rt.ErrOf(f.Group()), rt.ErrOf(f.Info()), rt.ErrOf(f.Mode()), rt.ErrOf(f.Atomicity()),
				rt.ErrOf(f.TypeExtent(b)), rt.ErrOf(f.WriteAllEnd()),
			} {
				rt.Fails(err, mpiio.ErrFile)
			}
		}
	})
}
