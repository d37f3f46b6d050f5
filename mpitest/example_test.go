package mpitest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/mpitest"
)

// t stands for a test's argument, which an example lacks.
var t *testing.T

func TestExamples(test *testing.T) {
	for name, example := range map[string]func(){"Run": ExampleRun, "Explore": ExampleExplore, "Processes": ExampleProcesses} {
		test.Run(name, func(sub *testing.T) {
			t = sub
			example()
		})
	}
}

func ExampleRun() {
	mpitest.Run(t, 4, func(t testing.TB, world *mpi.Comm) {
		sum := []int{world.Rank()}
		if err := mpi.Allreduce(world, sum, sum, mpi.Sum); err != nil {
			t.Fatal(err)
		}
		if sum[0] != 6 {
			t.Errorf("the sum is %d", sum[0])
		}
	})
}

// Results are filed by their source. Filed in the order of arrival, they would fail under some seed.
func ExampleExplore() {
	mpitest.Explore(t, 3, func(t testing.TB, world *mpi.Comm) {
		if world.Rank() > 0 {
			if err := mpi.SendValue(world, 10*world.Rank(), 0, 0); err != nil {
				t.Fatal(err)
			}
			return
		}
		var results [3]int
		for range 2 {
			result, status, err := mpi.RecvValue[int](world, mpi.AnySource, 0)
			if err != nil {
				t.Fatal(err)
			}
			results[status.Source] = result
		}
		if results != [3]int{0, 10, 20} {
			t.Error(results)
		}
	})
}

func ExampleProcesses() {
	mpitest.Processes(t, 3, func(t testing.TB, world *mpi.Comm) {
		name := filepath.Join(mpitest.Dir(t), "letters")
		file, err := mpiio.Open(world, name, mpiio.Create|mpiio.WriteOnly)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := mpiio.WriteOrdered(file, []byte{'a' + byte(world.Rank())}); err != nil {
			t.Fatal(err)
		}
		if err := file.Close(); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(name); string(got) != "abc" {
			t.Errorf("the file holds %q, %v", got, err)
		}
	})
}
