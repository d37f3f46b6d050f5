package rma_test

import (
	"maps"
	"strconv"
	"testing"
	"unsafe"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

const alignment, noncontig = "mpi_minimum_memory_alignment", "alloc_shared_noncontig"

func TestInfoGivesTheHintsInEffect(t *testing.T) {
	Goroutines(t, 2, func(c *mpi.Comm) {
		want := mpi.Info{
			"no_locks": "false", "same_size": "false", "same_disp_unit": "false", "mpi_memory_alloc_kinds": "mpi,system",
			"accumulate_ordering": "rar,raw,war,waw", "accumulate_ops": "same_op_no_op",
		}
		ignored := mpi.Info{
			"colour": "green", "accumulate_ordering": "raw,often", "accumulate_ops": "any", "no_locks": "maybe", alignment: "64", noncontig: "true",
			"mpi_accumulate_granularity": "8", "mpi_memory_alloc_kinds": "cuda", "mpi_assert_memory_alloc_kinds": "system,cuda",
		}
		w := Must(rma.Create(c, make([]int, 1), mpi.WithInfo(ignored)))
		check := func() {
			if got := Must(w.Info()); !maps.Equal(got, want) {
				t.Errorf("the hints are %v, want %v", got, want)
			}
		}
		check()
		valid := mpi.Info{"accumulate_ordering": "raw, waw", "accumulate_ops": "same_op", "no_locks": "true", "mpi_assert_memory_alloc_kinds": "system"}
		OK(w.SetInfo(valid))
		OK(w.SetInfo(ignored))
		maps.Copy(want, valid)
		check()
		OK(w.Free())
	})
}

func addressOf(part []byte) int { return int(uintptr(unsafe.Pointer(&part[0]))) }

// checkParts has each rank fill its part, and read the next one's.
func checkParts(c *mpi.Comm, w *rma.Window[byte], size int) {
	for i := range w.Local() {
		w.Local()[i] = byte(c.Rank())
	}
	OK(w.Fence())
	next, got := 1+c.Rank()%(c.Size()-1), make([]byte, size)
	OK(w.Get(got, next, 0))
	OK(w.Fence())
	for _, b := range got {
		Equal(int(b), next)
	}
	OK(w.Free())
}

func TestAlignmentHint(t *testing.T) {
	const size = 5 // but rank 0 has nothing
	each := func(c *mpi.Comm) {
		n, want := size*min(c.Rank(), 1), 1<<(22-c.Rank())
		hint := mpi.WithInfo(mpi.Info{alignment: strconv.Itoa(want)})
		w := Must(rma.Allocate[byte](c, n, hint))
		if n > 0 {
			Equal(addressOf(w.Local())%want, 0)
			Equal(Must(w.Info())[alignment], strconv.Itoa(want))
		}
		checkParts(c, w, size)
		Fails(ErrOf(rma.Allocate[byte](c, n, mpi.WithInfo(mpi.Info{alignment: strconv.Itoa(c.Rank())}))), mpi.ErrInfoValue)
		if Must(c.SplitType(mpi.CommTypeShared, 0)).Size() < c.Size() {
			return
		}

		w = Must(rma.AllocateShared[byte](c, n, hint, mpi.WithInfo(mpi.Info{noncontig: "true"})))
		Equal(Must(w.Info())[noncontig], "true")
		Equal(n == 0 || addressOf(w.Local())%want == 0, true)
		checkParts(c, w, size)

		w = Must(rma.AllocateShared[byte](c, n, hint, mpi.WithInfo(mpi.Info{noncontig: strconv.FormatBool(c.Rank() != 2)})))
		Equal(Must(w.Info())[noncontig], "false")
		Equal(Must(w.Info())[alignment] != "", c.Rank() == 1)
		Equal(c.Rank() != 1 || addressOf(w.Local())%want == 0, true)
		Equal(addressOf(Must(w.SharedQuery(3)))-addressOf(Must(w.SharedQuery(1))), 2*size)
		checkParts(c, w, size)
	}
	Run(t, 4, each)
	t.Run("tcp", func(t *testing.T) { Goroutines(t, 4, each, "TUTTI_TRANSPORT=tcp") })
}
