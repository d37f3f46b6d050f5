package mpiio_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tutti-mpi/tutti/internal/bench"
	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// The views, the data and the calls here are those of testdata/twin.c. Change the two together.

// A rank writes twice, so that its second call starts inside a filetype.
const twinDisp, twinFirst, twinSecond = 24, 7, 33

type twinRecord struct {
	ID   int32
	Mass float64
	Spin int16
}

// A twinView writes through the view that rank r has among size.
type twinView func(w twinWriter, r, size int)

var twinViews = map[string]twinView{
	"vector": twinNumbers[int32](func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error) {
		vector := rt.Must(e.Vector(3, 2, 2*size+1))
		return rt.Must(vector.Hindexed([]int{1}, []int{8 * r})).Resized(0, 12*(2*size+1))
	}),
	"subarray": twinNumbers[float64](func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error) {
		return e.Subarray([]int{3, 2 * size, 5}, []int{2, 2, 3}, []int{1, 2 * r, 1}, mpi.OrderC)
	}),
	"fortran": twinNumbers[float32](func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error) {
		return e.Subarray([]int{3 * size, 4}, []int{3, 3}, []int{3 * r, 1}, mpi.OrderFortran)
	}),
	"darray": twinNumbers[int64](func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error) {
		return e.Darray(size, r, []int{5, 11}, []mpi.Distribution{mpi.DistributeBlock, mpi.DistributeCyclic},
			[]int{mpi.DistributeDfltDarg, 2}, []int{size / 2, 2}, mpi.OrderC)
	}),
	"indexed": twinNumbers[int16](func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error) {
		return rt.Must(e.Indexed([]int{1, 3, 2}, []int{r, size + 3*r, 5*size + 2*r})).Resized(0, 16*size)
	}),
	"resized": twinNumbers[float64](func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error) {
		return rt.Must(e.Hindexed([]int{1}, []int{8 * r})).Resized(0, 8*size+8)
	}),
	"struct": func(w twinWriter, r, size int) {
		fields := func(at, extent int) *mpi.Datatype {
			types := []*mpi.Datatype{mpi.TypeOf[int32](), mpi.TypeOf[float64](), mpi.TypeOf[int16]()}
			return rt.Must(rt.Must(mpi.Struct([]int{1, 1, 1}, []int{at, at + 4, at + 14}, types)).Resized(0, extent))
		}
		twinWrite(w, fields(0, 16), fields(16*r, 16*size), func(v int) twinRecord {
			return twinRecord{int32(v), float64(v) / 7, int16(-v)}
		})
	},
}

func twinNumbers[T int16 | int32 | int64 | float32 | float64](filetype func(e *mpi.Datatype, r, size int) (*mpi.Datatype, error)) twinView {
	return func(w twinWriter, r, size int) {
		e := mpi.TypeOf[T]()
		twinWrite(w, e, rt.Must(filetype(e, r, size)), func(v int) T { return T(-v) })
	}
}

// A twinWriter is one rank's part in writing one file.
type twinWriter struct {
	file            *mpiio.File
	rank            int
	access, datarep string
}

func twinWrite[T any](w twinWriter, etype, filetype *mpi.Datatype, element func(v int) T) {
	buf := make([]T, twinFirst+twinSecond+w.rank)
	for i := range buf {
		buf[i] = element(1000*(w.rank+1) + i)
	}
	write := map[string]func(*mpiio.File, []T, ...mpi.Option) (int, error){
		"independent": mpiio.Write[T], "collective": mpiio.WriteAll[T], "ordered": mpiio.WriteOrdered[T],
	}[w.access]
	rt.OK(w.file.SetView(twinDisp, etype, filetype, w.datarep))
	rt.Must(write(w.file, buf[:twinFirst]))
	rt.Must(write(w.file, buf[twinFirst:]))
}

// twinWriteFile writes the file whose name is VIEW.ACCESS.DATAREP.
func twinWriteFile(world *mpi.Comm, dir, name string) {
	parts := strings.Split(name, ".")
	f := rt.Must(mpiio.Open(world, filepath.Join(dir, name), mpiio.ReadWrite))
	w, r := twinWriter{f, world.Rank(), parts[1], parts[2]}, world.Rank()
	if w.access == "ordered" { // the shared pointer needs one view on all ranks
		r = world.Size() - 1
	}
	twinViews[parts[0]](w, r, world.Size())
	rt.OK(f.Close())
}

// twinFolder returns a folder with the named files. They have old contents, which must show
// through a view's holes. No write goes past their end: there the standard leaves holes undefined,
// and MPICH fills them with what its buffers held.
func twinFolder(t *testing.T, names []string) string {
	dir := t.TempDir()
	for _, name := range names {
		rt.OK(os.WriteFile(filepath.Join(dir, name), bytes.Repeat([]byte{0xee}, 16<<10), 0o666))
	}
	return dir
}

// runMPICH runs one of MPICH's tools in dir.
func runMPICH(t *testing.T, dir, tool string, args ...string) {
	t.Helper()
	prefix := os.Getenv("TUTTI_MPICH")
	if prefix == "" && os.Getenv("CI") == "true" {
		t.Fatal("CI must set TUTTI_MPICH to MPICH's install prefix")
	} else if prefix == "" {
		t.Skip("set TUTTI_MPICH to MPICH's install prefix to compare with its files")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := bench.Peer(prefix).Command(ctx, tool, args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, out)
	}
}

func TestTwinWritesTheSameBytes(t *testing.T) {
	twin := filepath.Join(t.TempDir(), "twin")
	runMPICH(t, "testdata", "mpicc", "-o", twin, "twin.c")
	var names []string
	for view := range twinViews {
		for _, access := range []string{"independent", "collective", "ordered"} {
			names = append(names, view+"."+access+"."+mpiio.Native, view+"."+access+"."+mpiio.External32)
		}
	}
	for _, ranks := range []int{2, 4} {
		t.Run(fmt.Sprintf("ranks=%d", ranks), func(t *testing.T) {
			if ranks > 2 {
				rt.NeedLarge(t) // MPICH is slow with more ranks than cores
			}
			ours, theirs := twinFolder(t, names), twinFolder(t, names)
			runMPICH(t, theirs, "mpiexec", append([]string{"-n", strconv.Itoa(ranks), "-iface", "lo", "-genv", "UCX_TLS", "self,sm", twin}, names...)...)
			rt.Goroutines(t, ranks, func(world *mpi.Comm) {
				for _, name := range names {
					twinWriteFile(world, ours, name)
				}
			})
			dump := func(dir, name string) string { return hex.Dump(rt.Must(os.ReadFile(filepath.Join(dir, name)))) }
			for _, name := range names {
				if diff := cmp.Diff(dump(theirs, name), dump(ours, name)); diff != "" {
					t.Errorf("%s (-MPICH +Tutti):\n%s", name, diff)
				}
			}
		})
	}
}

// twinEncodes checks the bytes of v in an external32 file, and that they read back as v.
func twinEncodes[T comparable](world *mpi.Comm, v T, want string) {
	name, e := filepath.Join(rt.Dir(), fmt.Sprintf("%T", v)), mpi.TypeOf[T]()
	f := rt.Must(mpiio.Open(world, name, mpiio.ReadWrite|mpiio.Create))
	rt.OK(f.SetView(0, e, e, mpiio.External32))
	rt.Must(mpiio.Write(f, []T{v}))
	back := make([]T, 1)
	rt.Must(mpiio.ReadAt(f, 0, back))
	rt.Equal(back[0], v)
	rt.Equal(rt.Must(f.TypeExtent(e)), len(want)/2)
	rt.OK(f.Close())
	rt.Equal(hex.EncodeToString(rt.Must(os.ReadFile(name))), want)
}

// The standard's table of external32 sizes (MPI 5.0, section 14.5.2) decides for each basic type, with no
// peer needed. Go's int and uint are its 64-bit types, not C's long, which the table cuts to 4 bytes.
func TestTwinOfTheStandardsTable(t *testing.T) {
	rt.Goroutines(t, 1, func(world *mpi.Comm) {
		twinEncodes(world, true, "01")
		twinEncodes(world, int8(-2), "fe")
		twinEncodes(world, uint8(0x81), "81")
		twinEncodes(world, int16(-0x0103), "fefd")
		twinEncodes(world, uint16(0x8102), "8102")
		twinEncodes(world, int32(-0x01020304), "fefdfcfc")
		twinEncodes(world, uint32(0x81020304), "81020304")
		twinEncodes(world, int64(-0x0102030405060708), "fefdfcfbfaf9f8f8")
		twinEncodes(world, uint64(0x8102030405060708), "8102030405060708")
		twinEncodes(world, 0x0102030405060708, "0102030405060708")
		twinEncodes(world, uint(0x8102030405060708), "8102030405060708")
		twinEncodes(world, float32(0.1), "3dcccccd")
		twinEncodes(world, 0.1, "3fb999999999999a")
		twinEncodes(world, complex64(0.1-2i), "3dcccccd"+"c0000000")
		twinEncodes(world, 0.1-2i, "3fb999999999999a"+"c000000000000000")
	})
}
