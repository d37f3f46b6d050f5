package npy_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/mpiio/npy"
)

// numpy is collective, and has rank 0 run a function of testdata/peer.py on the job's folder.
func numpy(c *mpi.Comm, function string) {
	OK(c.Barrier())
	if c.Rank() == 0 {
		python := filepath.Join(os.Getenv("TUTTI_PACKAGES"), "bin", "python")
		output, err := exec.Command(python, "-I", "testdata/peer.py", function, Dir()).CombinedOutput()
		Expect(err == nil, "%s: %v\n%s", function, err, output)
	}
	OK(c.Barrier())
}

// exchange is one array, of 5 rows, that both sides know how to make.
type exchange struct{ write, read func(c *mpi.Comm) }

func exchangeOf[T comparable](name string, at func(i int) T, rowShape ...int) exchange {
	perRow := 1
	for _, length := range rowShape {
		perRow *= length
	}
	all := series(5*perRow, at)
	return exchange{
		func(c *mpi.Comm) {
			OK(npy.Write(c, pathOf(name+".npy"), share(c, all, perRow), npy.RowShape(rowShape...), unsynced))
		},
		func(c *mpi.Comm) {
			variants := Must(filepath.Glob(pathOf(name + "-*.npy")))
			Expect(len(variants) >= 6, "%s has only %v", name, variants)
			for _, path := range variants {
				readsVariant(c, filepath.Base(path), all, append([]int{5}, rowShape...))
			}
		},
	}
}

func readsVariant[T comparable](c *mpi.Comm, name string, all []T, shape []int) {
	defer func() {
		if fault := recover(); fault != nil {
			panic(fmt.Sprintf("%s: %v", name, fault))
		}
	}()
	reads(c, name, all, shape...)
}

func numbers[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64]() exchange {
	return exchangeOf(fmt.Sprintf("%T", T(0)), func(i int) T { return T(4*i - 7) }, 2, 3)
}

func TestNumPy(t *testing.T) {
	if os.Getenv("TUTTI_PACKAGES") == "" {
		t.Skip("set TUTTI_PACKAGES to an install prefix that has NumPy")
	}
	type unicode struct {
		Température float32
		Heat        mpi.Float16 `npy:"温度"`
	}
	exchanges := []exchange{
		numbers[int8](), numbers[int16](), numbers[int32](), numbers[int64](), numbers[uint8](), numbers[uint16](),
		numbers[uint32](), numbers[uint64](), numbers[float32](), numbers[float64](),
		exchangeOf("bool", func(i int) bool { return i%3 == 0 }),
		exchangeOf("float16", func(i int) mpi.Float16 { return mpi.ToFloat16(float64(i) / 7) }, 4),
		exchangeOf("complex64", func(i int) complex64 { return complex(float32(i), -1.5) }),
		exchangeOf("complex128", func(i int) complex128 { return complex(float64(i), -1.5) }),
		exchangeOf("particles", newParticle, 2),
		exchangeOf("unicode", func(i int) unicode { return unicode{float32(i), mpi.ToFloat16(float32(-i))} }),
	}
	Goroutines(t, 3, func(world *mpi.Comm) {
		for _, e := range exchanges {
			e.write(world)
		}
		numpy(world, "check")
		numpy(world, "write")
		for _, e := range exchanges {
			e.read(world)
		}
		reads(world, "scalar.npy", []float64{2.5})
		reads(world, "empty.npy", [][3]float64{}, 0, 3)
		reads(world, "unnamed.npy", []mark{{1, 2.5}}, 1)
		reads(world, "titled.npy", []mark{{1, 2.5}}, 1)
		for _, c := range [][2]string{{"objects", "Python objects"}, {"strings", "strings"}, {"dates", "datetime64"}, {"long", "size that Go lacks"}} {
			Fails(refusal[float64](world, c[0]+".npy"), mpi.ErrType, c[1])
		}
		Fails(refusal[float64](world, "archive.npz"), mpiio.ErrBadFile, "zip archive")
	})
}
