package npy_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/mpiio/npy"
)

// particle has padding inside, in a nested struct and at its end.
type particle struct {
	ID    int16 `npy:"id"`
	Pos   [3]float64
	Alive bool
	Marks [2]mark
	Phase complex64
	Kind  uint8
}

type mark struct {
	Level int8
	Time  float32
}

func newParticle(i int) particle {
	x := float64(i)
	return particle{int16(i - 3), [3]float64{x, x / 2, -x}, i%2 == 0, [2]mark{{int8(i), 1.5}, {-1, float32(x)}}, complex(float32(x), 2), uint8(200 + i)}
}

func pathOf(name string) string { return filepath.Join(Dir(), name) }

func series[T any](n int, at func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = at(i)
	}
	return all
}

// share returns what Read must give a rank of an array whose rows have so many elements.
func share[T any](c *mpi.Comm, all []T, perRow int) []T {
	n := len(all) / perRow
	return all[n*c.Rank()/c.Size()*perRow : n*(c.Rank()+1)/c.Size()*perRow]
}

// reads is collective, and checks the contents of a file.
func reads[T comparable](c *mpi.Comm, name string, all []T, shape ...int) {
	rows, got, err := npy.Read[T](c, pathOf(name))
	OK(err)
	Same(got, shape)
	perRow := 1
	if len(all) > 0 && len(shape) > 0 {
		perRow = len(all) / shape[0]
	}
	Same(rows, share(c, all, perRow))
}

func refusal[T any](c *mpi.Comm, name string, opts ...mpi.Option) error {
	rows, shape, err := npy.Read[T](c, pathOf(name), opts...)
	Expect(rows == nil && shape == nil, "got %v of shape %v", rows, shape)
	return err
}

// put is collective, and makes a file without the library.
func put(c *mpi.Comm, name, contents string) string {
	OK(c.Barrier())
	if c.Rank() == 0 {
		OK(os.WriteFile(pathOf(name), []byte(contents), 0o666))
	}
	return name
}

// stored returns a file of version 1.0.
func stored(descr, fortranOrder, shape, data string) string {
	text := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", descr, fortranOrder, shape)
	return string(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(text)))) + text + data
}

// unsynced spares the tests that are not about storage their waits for the disk.
var unsynced = mpi.WithInfo(mpi.Info{"tutti_sync_on_close": "false"})

// roundTrip writes uneven parts, of which rank 1's is empty, and reads on all ranks and on fewer.
func roundTrip[T comparable](world *mpi.Comm, all []T, shape ...int) {
	cuts := []int{0, len(all) / 4, len(all) / 4, len(all)}
	OK(npy.Write(world, pathOf("a.npy"), all[cuts[world.Rank()]:cuts[world.Rank()+1]], unsynced))
	reads(world, "a.npy", all, shape...)
	part := Must(world.Split(world.Rank()/2, 0))
	reads(part, "a.npy", all, shape...)
	OK(part.Free())
}

func TestRoundTrip(t *testing.T) {
	Run(t, 3, func(world *mpi.Comm) {
		type kelvin float32
		roundTrip(world, series(10, func(i int) int { return -i }), 10)
		roundTrip(world, series(2, func(i int) kelvin { return kelvin(i) }), 2)
		roundTrip(world, series(5, func(i int) bool { return i%3 == 0 }), 5)
		roundTrip(world, series(7, func(i int) [2][1]complex128 { return [2][1]complex128{{1i}, {complex(float64(i), 0)}} }), 7, 2, 1)
		roundTrip(world, series(9, newParticle), 9)
		roundTrip(world, series(4, func(i int) [2]particle { return [2]particle{newParticle(i), newParticle(-i)} }), 4, 2)
		roundTrip(world, series(3, func(i int) mpi.Float16 { return mpi.ToFloat16(float32(i)) }), 3)
		roundTrip(world, []particle{}, 0)
		roundTrip(world, make([][0]int, 4), 4, 0)
		roundTrip(world, make([]struct{}, 4), 4)
	})
}

func TestMoreThanAStage(t *testing.T) {
	NeedLarge(t)
	Goroutines(t, 3, func(world *mpi.Comm) {
		roundTrip(world, series(100_000, newParticle), 100_000)
		type wide struct {
			A int8
			B [200_000]float64
		}
		roundTrip(world, series(5, func(i int) (w wide) { w.A, w.B[199_999] = int8(i), float64(i); return w }), 5)

		const n, m = 700, 1500
		var data []byte
		for k := range n * m {
			data = binary.BigEndian.AppendUint32(data, uint32(k%n*m+k/n))
		}
		reads(world, put(world, "f.npy", stored("'>i4'", "True", "(700, 1500)", string(data))), series(n*m, func(i int) int32 { return int32(i) }), n, m)
	})
}

func TestTheBytesOfAFile(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		type row struct {
			A int8 `npy:"it's"`
			_ int8
			B int32
		}
		dirty := []row{{}}
		Must(mpi.Unpack(world, []byte{7, 0xFF, 1, 2, 0, 0}, 0, dirty)) // which fills the blank field too
		OK(npy.Write(world, pathOf("a.npy"), dirty))
		const text = `{'descr': [('it\'s', '|i1'), ('', '|V3'), ('B', '<i4')], 'fortran_order': False, 'shape': (2,), }`
		want := "\x93NUMPY\x01\x00\x76\x00" + text + strings.Repeat(" ", 117-len(text)) + "\n" + strings.Repeat("\x07\x00\x00\x00\x01\x02\x00\x00", 2)
		Equal(string(Must(os.ReadFile(pathOf("a.npy")))), want)
	})
}

func TestAxes(t *testing.T) {
	Goroutines(t, 3, func(world *mpi.Comm) {
		flat := series(24, func(i int) uint8 { return uint8(i) })
		OK(npy.Write(world, pathOf("a.npy"), share(world, flat, 6), npy.RowShape(2, 3), unsynced))
		reads(world, "a.npy", flat, 4, 2, 3)
		triples := series(8, func(i int) [3]uint8 { return [3]uint8(flat[3*i:]) })
		reads(world, "a.npy", triples, 4, 2, 3)
		OK(npy.Write(world, pathOf("a.npy"), share(world, triples, 2), npy.RowShape(2), unsynced))
		reads(world, "a.npy", flat, 4, 2, 3)
		Fails(refusal[[2]uint8](world, "a.npy"), mpi.ErrType, "[2]uint8", "(4, 2, 3)")
		Fails(refusal[[4][2][3]uint8](world, "a.npy"), mpi.ErrType, "(4, 2, 3)")

		// Two rows leave one of the ranks with none.
		columns := series(24, func(k int) byte { return byte(k%2*12 + k/2%4*3 + k/8) })
		reads(world, put(world, "f.npy", stored("'|u1'", "True", "(2, 4, 3)", string(columns))), flat, 2, 4, 3)
		reads(world, put(world, "f.npy", stored("'|u1'", "True", "(2, 0, 3)", "")), []uint8{}, 2, 0, 3)
		reads(world, put(world, "s.npy", stored("'>i2'", "False", "()", "\x01\x02 and more")), []int16{0x102})
	})
}

func TestConversions(t *testing.T) {
	Goroutines(t, 1, func(world *mpi.Comm) {
		type row struct {
			CellID uint32
			On     bool
			Z      complex64 `npy:"é"`
		}
		want := []row{{0x01020304, true, complex(1, -2)}}
		const z = "\x3f\x80\x00\x00\xc0\x00\x00\x00"
		for descr, data := range map[string]string{
			`[('cell_id', '>u4'), ('on', '|b1'), ('\xe9', '>c8')]`:                            "\x01\x02\x03\x04\x01" + z,
			"[(u'\xe9', '>c8'), ('', '|V2'), (('a title', 'ON'), 'b1'), (\"CellID\", '<u4')]": z + "??\x09\x04\x03\x02\x01",
			`[('f0', '>u4'), ('f1', '|b1'), ('f2', '>c8')]`:                                   "\x01\x02\x03\x04\x01" + z,
		} {
			reads(world, put(world, "a.npy", stored(descr, "False", "(1L,)", data)), want, 1)
		}
	})
}

func TestReadRefuses(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		const eight = "12345678"
		whole := stored("'<f8'", "False", "(2,)", eight+eight)
		for _, c := range []struct {
			contents string
			class    error
			words    string
		}{
			{"", mpiio.ErrBadFile, "empty"},
			{"x,y\n1,2\n", mpiio.ErrBadFile, "no .npy file"},
			{"PK\x03\x04 and so on", mpiio.ErrBadFile, ".npz"},
			{whole[:4], mpiio.ErrBadFile, "truncated"},
			{whole[:30], mpiio.ErrBadFile, "truncated"},
			{whole[:len(whole)-1], mpiio.ErrBadFile, "truncated: the shape (2,) needs 16 bytes of data, and it has 15"},
			{strings.Replace(whole, "\x01", "\x04", 1), mpiio.ErrBadFile, "version 4.0"},
			{strings.Replace(whole, "shape", "shope", 1), mpiio.ErrBadFile, "shope"},
			{stored("'<f8'", "None", "(1,)", eight), mpiio.ErrBadFile, "malformed"},
			{stored("'<f8'", "False", "(-1,)", eight), mpiio.ErrBadFile, "shape"},
			{stored("'<f8'", "False", "(4294967296, 4294967296)", eight), mpiio.ErrBadFile, "overflows"},
			{stored(strings.Repeat("[", 300), "False", "(1,)", eight), mpiio.ErrBadFile, "brackets"},
			{stored("'|O'", "False", "(1,)", eight), mpi.ErrType, "Python objects"},
			{stored("'<U2'", "False", "(1,)", eight), mpi.ErrType, "strings"},
			{stored("'<M8[ns]'", "False", "(1,)", eight), mpi.ErrType, "datetime64"},
			{stored("'<f16'", "False", "(0,)", ""), mpi.ErrType, "'<f16'"},
			{stored("[('a', [('b', '|S8')])]", "False", "(1,)", eight), mpi.ErrType, `byte strings ('|S8') in the field "a.b"`},
			{stored("'<f4'", "False", "(2,)", eight), mpi.ErrType, "holds float32, not float64"},
			{stored("'<i8'", "False", "(1,)", eight), mpi.ErrType, "holds int64, not float64"},
		} {
			Fails(refusal[float64](world, put(world, "bad.npy", c.contents)), c.class, "npy.Read on rank", "bad.npy", c.words)
		}
		for _, c := range [][2]string{
			{"[('level', '|i1')]", `no field "Time"`},
			{"[('level', '|i1'), ('time', '<f4'), ('more', '|i1')]", `field "more"`},
			{"[('level', '|u1'), ('time', '<f4')]", `uint8 in the field "level", not int8`},
			{"[('level', '|i1', (2,)), ('time', '<f4')]", "[2]int8"},
			{"[('level', '|i1'), ('time', '<f4'), ('TIME', '<f4')]", `no field "Time"`},
			{"'<f8'", "float64, not struct"},
		} {
			Fails(refusal[mark](world, put(world, "bad.npy", stored(c[0], "False", "(0,)", ""))), mpi.ErrType, "npy_test.mark", c[1])
		}
		Fails(refusal[float64](world, "missing.npy"), os.ErrNotExist, "missing.npy")
		Fails(refusal[float64](world, "."), mpiio.ErrBadFile, "folder")
		Fails(refusal[string](world, "bad.npy"), mpi.ErrType, "string")
		Fails(refusal[float64](world, "bad.npy", npy.RowShape(2)), mpi.ErrArg, "RowShape")
		if world.Rank() == 0 {
			Fails(refusal[float64](world, "bad.npy"), mpi.ErrType, "rank 1 failed")
		} else {
			Fails(refusal[int64](world, "bad.npy"), mpi.ErrType, "not int64")
		}
	})
}

func TestWriteRefuses(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		name, rank := pathOf(put(world, "a.npy", "old")), world.Rank()
		type named struct{ Inner struct{ Name string } }
		type twice struct {
			A int `npy:"B"`
			B int
		}
		Fails(npy.Write(world, name, []named{}), mpi.ErrType, "npy.Write on rank", `string in the field "Inner.Name"`)
		Fails(npy.Write(world, name, []mpi.BFloat16{}), mpi.ErrType, "NumPy has no bfloat16")
		Fails(npy.Write(world, name, [][]int{{1}}), mpi.ErrType, "[]int")
		Fails(npy.Write(world, name, []twice{}), mpi.ErrType, `two fields have the name "B"`)
		Fails(npy.Write(world, name, make([]int, 2+rank), npy.RowShape(2)), mpi.ErrCount, "3 elements")
		Fails(npy.Write(world, name, []int{}, npy.RowShape(2, -1)), mpi.ErrArg, "(2, -1)")
		Fails(npy.Write(world, name, []int{}, npy.RowShape(1+rank)), mpiio.ErrNotSame, "shape")
		Fails(npy.Write(world, name, []int{}, mpi.As(mpi.TypeOf[int](), 0)), mpi.ErrArg, "As")
		Fails(npy.Write(world, name+fmt.Sprint(rank), []int{}), mpiio.ErrNotSame, "name")
		if rank == 0 {
			Fails(npy.Write(world, name, []int64{1}), mpiio.ErrNotSame, "type")
		} else {
			Fails(npy.Write(world, name, []float64{1}), mpiio.ErrNotSame, "type")
		}
		Fails(npy.Write(world, name, []int{1}, mpi.WithInfo(mpi.Info{"cb_buffer_size": fmt.Sprint(4096 + rank)})), mpiio.ErrNotSame)
		Fails(npy.Write(world, pathOf("no/a.npy"), []int{1}), os.ErrNotExist, "no/a.npy")
		Fails(npy.Write(world, Dir(), []int{1}), mpiio.ErrBadFile, "folder")
		Fails(npy.Write(world, "", []int{1}), mpiio.ErrBadFile, "empty")
		Fails(npy.Write(nil, name, []int{1}), mpi.ErrComm, "npy.Write")
		OK(world.Barrier())
		Equal(string(Must(os.ReadFile(name))), "old")
		Same(namesIn(Dir()), []string{"a.npy"})
	})
}

func namesIn(folder string) (names []string) {
	for _, entry := range Must(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	return names
}
