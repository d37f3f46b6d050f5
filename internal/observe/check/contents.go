package check

import (
	"hash/maphash"
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// What an operation reads must stay as it is until the program has seen it complete. What it
// writes must stay so until the library starts to fill it, and again from when that has ended.

var (
	seed   = maphash.MakeSeed()
	stages = sync.Pool{New: func() any { return new([8 << 10]byte) }}
)

// hashOn adds packed bytes of a buffer to a sum, and skips the holes of its layout.
func hashOn(sum uint64, buf datatype.Buffer, from, to int) uint64 {
	if data, ok := buf.Contiguous(); ok {
		return sum*base + maphash.Bytes(seed, data[from:to])
	}
	stage := stages.Get().(*[8 << 10]byte)
	defer stages.Put(stage)
	for ; from < to; from += len(stage) {
		piece := stage[:min(len(stage), to-from)]
		buf.Pack(piece, from)
		sum = sum*base + maphash.Bytes(seed, piece)
	}
	return sum
}

// hashedEnd bounds the cost of a buffer that is far longer than its message.
const hashedEnd = 256 << 10

// hashEndsOn is hashOn for the two ends of a buffer. Memory that has been unmapped hashes to 0.
func hashEndsOn(sum uint64, buf datatype.Buffer) (next uint64) {
	whileMapped(func() {
		if size := buf.Size(); size <= 2*hashedEnd {
			next = hashOn(sum, buf, 0, size)
		} else {
			next = hashOn(hashOn(sum, buf, 0, hashedEnd), buf, size-hashedEnd, size)
		}
	})
	return next
}

// checksum hashes what the operation only reads.
func (o *operation) checksum() (sum uint64) {
	for i := range o.regions {
		if r := &o.regions[i]; !r.writes {
			sum = hashOn(sum, r.buf, 0, r.buf.Size())
		}
	}
	return sum
}

// A guard watches what an operation writes. The operation's mutex guards it.
type guard struct {
	wanted  bool
	armed   bool // the library does not write at present, and sum is current
	sum     uint64
	touched bool // the program has
}

func (o *operation) writtenSum() (sum uint64) {
	for i := range o.regions {
		if r := &o.regions[i]; r.writes {
			sum = hashEndsOn(sum, r.buf)
		}
	}
	return sum
}

// startGuard is for an operation that outlasts its call. Where the library may
// write at any time, the guard is armed only once the operation has completed.
func (o *operation) startGuard() {
	e := o.event
	if e.StandIn != nil {
		e.StandIn.Fill()
	}
	o.guard.wanted = !e.Blocking && e.Partitions == 0 && (!e.InEpoch || e.StandIn != nil)
	if e.StandIn != nil || e.Activity == comm.Receiving {
		o.armLocked()
	}
}

func (o *operation) armLocked() {
	if g := &o.guard; g.wanted && !o.released {
		g.armed, g.sum = true, o.writtenSum()
	}
}

func (o *operation) disarmLocked() {
	if g := &o.guard; g.armed {
		g.armed, g.touched = false, g.touched || o.writtenSum() != g.sum
	}
}

// finishFillingLocked follows the completion. A window copies its stand-in back by itself, after that.
func (o *operation) finishFillingLocked() {
	if e := o.event; !e.InEpoch {
		o.disarmLocked()
		if e.StandIn != nil {
			e.StandIn.CopyBack()
		}
		o.armLocked()
	}
}
