package bench

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// Window is the number of messages in one operation of the "window" kernel.
const Window = 64

const (
	reversed = 10_000 // receives in one operation of "reverse"
	pending  = 16     // collectives in one operation of "iallreduce"
	perRank  = -1     // as a number of blocks: one for each rank
)

type element interface{ byte | int64 | float64 }

// A kernel is an operation to time, with the buffers that it needs.
type kernel[T element] struct {
	send, recv int  // lengths of the buffers, in blocks
	pair       bool // it needs exactly two ranks
	shared     bool // the buffers come from mpi.Alloc
	fixed      int  // elements in a block, where the size is not the caller's to choose
	receives   bool // it names the sources of its receives, so a wildcard could stand for them
	anyTag     bool // it takes any message that comes
	step       func(s *state[T], i int) error
	want       func(p place, i int) float64 // element i of the receive buffer after a loop

	// Each of these may be nil. None is timed.
	open          func(s *state[T]) error // makes what the steps use, beside the buffers
	before, after func(s *state[T]) error // around a loop that is checked
}

var kernels = map[string]measurer{
	"pingpong":       kernel[byte]{send: 1, recv: 1, pair: true, receives: true, step: pingpong, want: fromPeer},
	"pingpong-alloc": kernel[byte]{send: 1, recv: 1, pair: true, shared: true, receives: true, step: pingpong, want: fromPeer},
	"relay":          kernel[byte]{send: 1, recv: 1, pair: true, receives: true, step: relay, want: fromFirst},
	"strided":        kernel[float64]{send: 2, recv: 2, pair: true, receives: true, step: strided, want: evenFromPeer},
	"window":         kernel[byte]{send: 1, recv: Window, pair: true, receives: true, step: window, want: repeatedToSecond},
	"reverse":        kernel[byte]{send: reversed, recv: reversed, pair: true, receives: true, step: reverse, want: toSecond},

	"barrier":            kernel[float64]{step: barrier},
	"bcast":              kernel[float64]{send: 1, recv: 1, step: bcast, want: fromLastOther},
	"gather":             kernel[float64]{send: 1, recv: perRank, step: gather, want: gathered},
	"gatherv":            kernel[float64]{send: 1, recv: perRank, step: gatherv, want: gathered},
	"scatter":            kernel[float64]{send: perRank, recv: 1, step: scatter, want: scattered},
	"scatterv":           kernel[float64]{send: perRank, recv: 1, step: scatterv, want: scattered},
	"allgather":          kernel[float64]{send: 1, recv: perRank, step: allgather, want: gathered},
	"allgatherv":         kernel[float64]{send: 1, recv: perRank, step: allgatherv, want: gathered},
	"alltoall":           kernel[float64]{send: perRank, recv: perRank, step: alltoall, want: transposed},
	"alltoallv":          kernel[float64]{send: perRank, recv: perRank, step: alltoallv, want: transposed},
	"alltoallw":          kernel[float64]{send: perRank, recv: perRank, step: alltoallw, want: transposed},
	"reduce":             kernel[float64]{send: 1, recv: 1, step: reduce, want: summed},
	"allreduce":          kernel[float64]{send: 1, recv: 1, step: allreduce, want: summed},
	"reducescatter":      kernel[float64]{send: perRank, recv: 1, step: reduceScatter, want: summedBlock},
	"reducescatterblock": kernel[float64]{send: perRank, recv: 1, step: reduceScatterBlock, want: summedBlock},
	"scan":               kernel[float64]{send: 1, recv: 1, step: scan, want: summedThrough},
	"exscan":             kernel[float64]{send: 1, recv: 1, step: exscan, want: summedBefore},
	"iallreduce":         kernel[float64]{send: pending, recv: pending, step: iallreduce, want: summed},

	"writeshared":  fileKernel{step: writeShared, anyOrder: true},
	"writeordered": fileKernel{step: writeOrdered},
	"writecolumns": fileKernel{step: writeAll, columns: true},

	"readview":    kernel[float64]{recv: 1, open: openInterleaved, step: readAt, want: own},
	"readviewall": kernel[float64]{recv: 1, open: openInterleaved, step: readAtAll, want: own},

	"put":        kernel[int64]{send: 1, recv: 1, fixed: 1, pair: true, open: allocateWindow[int64], before: syncWindow[int64], after: syncWindow[int64], step: putAndFlush, want: counted},
	"fetchandop": kernel[int64]{recv: 1, fixed: 1, pair: true, open: allocateWindow[int64], before: syncWindow[int64], after: syncWindow[int64], step: fetchAndAdd, want: counted},
	"accumulate": kernel[float64]{send: 1, recv: 1, pair: true, open: allocateWindow[float64], before: syncWindow[float64], after: syncWindow[float64], step: accumulate, want: accumulated},
	"putfence":   kernel[float64]{send: Window, recv: Window, pair: true, open: exposeRecv, before: fence, step: putsAndFence, want: fromPeer},
	"getflush":   kernel[float64]{send: 1, recv: 1, pair: true, open: exposeSend, step: getAndFlush, want: fromPeer},

	"iprobe":          kernel[byte]{step: iprobe},
	"testall":         kernel[byte]{send: 1, recv: 1, receives: true, step: testall, want: fromLeft},
	"server":          kernel[byte]{send: 1, recv: perRank, anyTag: true, step: server, want: served},
	"halo":            kernel[byte]{send: sides, recv: sides, receives: true, step: halo, want: fromSides},
	"halo-persistent": kernel[byte]{send: sides, recv: sides, receives: true, open: initHalo, step: startHalo, want: fromSides},
	"face":            kernel[float64]{send: edge, recv: edge, fixed: edge * edge, pair: true, open: makeFaces, step: face, want: ghosts},
	"subarray":        kernel[float64]{send: edge, recv: edge, fixed: edge * edge, pair: true, open: makeFaces, step: subarray, after: exchangeFaces, want: ghosts},
	"userop":          kernel[float64]{send: 1, recv: 1, step: allreduceOwn, want: summed},

	"alltoallvalue-counts": mapKernel[int]{numberOf, mpi.AlltoallValue[map[string]int]},
	"alltoallvalue-texts":  mapKernel[string]{textOf, mpi.AlltoallValue[map[string]string]},

	"compute":          overlapped,
	"compute-relative": relativeKernel{overlapped},
}

// A place is what decides the data that a rank should receive.
type place struct {
	rank, size int
	n          int // elements in a block
	steps      int // in the last loop
}

func (p place) peer() int  { return p.rank ^ 1 }
func (p place) left() int  { return (p.rank + p.size - 1) % p.size }
func (p place) right() int { return (p.rank + 1) % p.size }

// root moves on with each call, so that one call cannot overlap the next.
func (p place) root(i int) int { return i % p.size }

// A state is one rank's part in a kernel under way.
type state[T element] struct {
	place
	comm         *mpi.Comm
	send, recv   []T
	requests     []mpi.Request
	everyOther   *mpi.Datatype // n elements at stride 2
	file         *mpiio.File
	window       *rma.Window[T]
	persistent   []*mpi.Persistent
	inner, ghost *mpi.Datatype // the faces of an array that are sent and received
	seed         uint64        // of the arithmetic, which keeps the compiler from dropping it
	wild         bool          // receives are from AnySource
	countAllocs  bool
	undo         []func() error // what close does, last first

	// One block for each rank, for the collectives that take lists.
	counts, displs, byteDispls []int
	types                      []*mpi.Datatype
}

func (s *state[T]) block(buf []T, k int) []T { return buf[k*s.n : (k+1)*s.n] }

// source returns what a receive names to get a message from that rank.
func (s *state[T]) source(rank int) int {
	if s.wild {
		return mpi.AnySource
	}
	return rank
}

func (s *state[T]) atClose(f ...func() error) { s.undo = append(s.undo, f...) }

func (s *state[T]) close() (err error) {
	for _, undo := range slices.Backward(s.undo) {
		err = errors.Join(err, undo())
	}
	return err
}

// call runs a hook, if the kernel has it.
func (s *state[T]) call(hook func(s *state[T]) error) error {
	if hook == nil {
		return nil
	}
	return hook(s)
}

// prepare makes the buffers, and fills the one to send.
func (k kernel[T]) prepare(c *mpi.Comm, bytes int) (s *state[T], err error) {
	switch {
	case bytes < 0:
		return nil, fmt.Errorf("the size %d is negative", bytes)
	case k.pair && c.Size() != 2:
		return nil, fmt.Errorf("needs exactly 2 ranks, not %d", c.Size())
	case c.Size() < 2:
		return nil, fmt.Errorf("needs at least 2 ranks, not %d", c.Size())
	}
	s = &state[T]{
		place:    place{rank: c.Rank(), size: c.Size(), n: cmp.Or(k.fixed, bytes/binary.Size(T(0)))},
		comm:     c,
		requests: make([]mpi.Request, reversed),
	}
	for rank := range s.size {
		s.counts = append(s.counts, s.n)
		s.displs = append(s.displs, rank*s.n)
		s.byteDispls = append(s.byteDispls, rank*bytes)
		s.types = append(s.types, mpi.TypeOf[T]())
	}
	if s.everyOther, err = mpi.TypeOf[T]().Vector(s.n, 1, 2); err != nil {
		return nil, err
	}
	if s.send, err = k.buffer(s, k.send); err != nil {
		return nil, err
	}
	if s.recv, err = k.buffer(s, k.recv); err != nil {
		return nil, err
	}
	for i := range s.send {
		s.send[i] = T(value(s.rank, i))
	}
	return s, nil
}

func (k kernel[T]) buffer(s *state[T], blocks int) ([]T, error) {
	if blocks == perRank {
		blocks = s.size
	}
	if k.shared {
		buf, err := mpi.Alloc[T](s.comm, blocks*s.n)
		s.atClose(func() error { return mpi.Free(buf) })
		return buf, err
	}
	return make([]T, blocks*s.n), nil
}
