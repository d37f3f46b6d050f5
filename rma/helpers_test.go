package rma_test

import (
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// part is a window of any flavor with the same number of elements on each rank.
type part[T any] struct {
	*rma.Window[T]
	flavor rma.Flavor
	mem    []T
	base   []int // by rank, the displacement of element 0
}

// flavorPartlyAlloc is Create, with memory from Alloc on the odd ranks.
const flavorPartlyAlloc = -rma.FlavorCreate

var flavors = []rma.Flavor{rma.FlavorAllocate, rma.FlavorCreate, flavorPartlyAlloc, rma.FlavorDynamic}

func newPart[T any](c *mpi.Comm, flavor rma.Flavor, n int) part[T] {
	p := part[T]{flavor: flavor, mem: make([]T, n), base: make([]int, c.Size())}
	switch flavor {
	case rma.FlavorAllocate:
		p.Window = Must(rma.Allocate[T](c, n))
		p.mem = p.Local()
	case flavorPartlyAlloc:
		if c.Rank()%2 == 1 {
			p.mem = Must(mpi.Alloc[T](c, n+1))[1:]
		}
		flavor = rma.FlavorCreate
		fallthrough
	case rma.FlavorCreate:
		p.Window = Must(rma.Create(c, p.mem))
	default:
		p.Window = Must(rma.CreateDynamic[T](c))
		Must(p.Attach(make([]T, c.Rank()))) // so that the displacements differ
		OK(mpi.Allgather(c, []int{Must(p.Attach(p.mem))}, p.base))
	}
	Equal(p.Flavor(), flavor)
	return p
}

func inEachFlavor[T any](n int, f func(c *mpi.Comm, w part[T])) func(c *mpi.Comm) {
	return func(c *mpi.Comm) {
		for _, flavor := range flavors {
			w := newPart[T](c, flavor, n)
			f(c, w)
			OK(w.Free())
		}
	}
}

// onWindows runs f for each flavor: in process, between processes, and over TCP.
func onWindows[T any](t *testing.T, ranks, n int, f func(c *mpi.Comm, w part[T]), settings ...string) {
	each := inEachFlavor(n, f)
	Run(t, ranks, each, settings...)
	t.Run("tcp", func(t *testing.T) { Goroutines(t, ranks, each, append(settings, "TUTTI_TRANSPORT=tcp")...) })
}

func groupOf(c *mpi.Comm, ranks ...int) mpi.Group { return Must(Must(c.Group()).Incl(ranks...)) }

// unchecked is for programs that are wrong on purpose.
const unchecked = "TUTTI_CHECK=off"
