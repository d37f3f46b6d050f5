package corpus

import (
	"time"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

type record struct {
	id    int
	parts [2]struct{ name string }
}

type plain struct {
	id    uintptr
	took  time.Duration
	parts [2]struct{ name [8]byte }
}

func withPointers(c *mpi.Comm, f *mpiio.File) {
	mpi.Send(c, []string{"a"}, 1, 0)                // want the elements of Send cannot hold pointers, but string refers to other memory
	mpi.Bcast(c, []record{}, 0)                     // want record.parts\[i\].name has type string
	mpi.Sendrecv(c, []int{}, 1, 0, [][]int{}, 1, 0) // want \[\]int refers to other memory
	mpi.RecvAlloc[*int](c, 1, 0)                    // want \*int refers
	mpi.AllreduceOne(c, time.Now(), mpi.Max)        // want time.Time.loc has type \*time.Location
	mpi.SparseExchange(c, map[int][]error{})        // want error refers
	mpi.TypeOf[map[int]int]()                       // want map\[int\]int refers
	mpiio.WriteAt(f, 0, []record{})                 // want elements of WriteAt
	rma.Allocate[record](c, 1)                      // want elements of Allocate
}

func withoutPointers(c *mpi.Comm, f *mpiio.File) {
	mpi.Send(c, []byte("a"), 1, 0)
	mpi.Bcast(c, []plain{}, 0)
	mpi.SparseExchange(c, map[int][]plain{})
	mpi.SendValue(c, []record{}, 1, 0)
	mpi.AllgatherValue(c, "a")
	mpi.NewAttrKey[*record](nil, nil)
	mpiio.WriteAt(f, 0, []plain{})
}

type tagged[T any] struct {
	tag   int
	value T
}

func pass[T any](c *mpi.Comm, v T) {
	if c.Rank() == 1 {
		mpi.Recv(c, []tagged[T]{}, 0, 0)
	}
}

type channel[T any] struct{ c *mpi.Comm }

func (ch *channel[T]) send(v T) { mpi.Send(ch.c, []T{v}, 1, 0) }

func eitherWay[T any](c *mpi.Comm, v T) {
	if mpi.TypeOf[T]().Err() != nil {
		mpi.SendValue(c, v, 1, 0)
	} else {
		mpi.Send(c, []T{v}, 1, 0)
	}
}

func generics(c *mpi.Comm) {
	pass(c, "a") // want elements of pass cannot hold pointers
	pass(c, 1)
	post(c, []record{}).Wait()      // want elements of post
	(&channel[string]{c}).send("a") // want elements of send
	(&channel[int]{c}).send(1)
	eitherWay(c, "a")
}
