package file

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"math/bits"

	"github.com/tutti-mpi/tutti/internal/engine"
)

// aggregator is the state of a rank that has a window in two-phase I/O.
type aggregator struct {
	span       []byte // the part of the window that the ranks reach; for gather, the other ranks' data
	covered    bitmap // the bytes of span that a write has filled
	list, part []byte // of the rank that is being served

	placed []placed // the runs that gather writes
	vector [][]byte

	// The rank's own share needs no message; own stands for one.
	ownRuns, ownData []byte
	own              engine.External
}

// aggregate serves the window that starts at base. It goes on after a failure
// of the file, which it records, so that no rank is left waiting.
func (x *exchange) aggregate(base int64) (err error) {
	c, write := x.file.comm, x.access.Write
	lo, hi := int64(math.MaxInt64), int64(0)
	var runs, bytes int64
	for rank := range c.Size() {
		if s := shareAt(x.in, rank); s.bytes > 0 {
			lo, hi = min(lo, s.lo), max(hi, s.hi)
			runs, bytes = runs+s.runs, bytes+s.bytes
		}
	}
	if hi == 0 {
		return nil
	}
	// Ranks that write over each other could bring many windows' worth, which gather would hold at once.
	if write && bytes >= runs*longRun && bytes <= hi-lo {
		return x.gather(base, lo, hi, bytes-shareAt(x.in, c.Rank()).bytes)
	}
	if x.span = grown(x.span, int(hi-lo)); write {
		x.covered.reset(len(x.span))
	} else {
		var n int
		n, x.err = x.file.storage.readAt(x.span, base+lo)
		x.span = x.span[:n]
	}
	for rank := range c.Size() {
		if s := shareAt(x.in, rank); s.bytes > 0 {
			err = cmp.Or(err, x.serve(rank, s, int(lo)))
		}
	}
	if write && err == nil {
		x.err = x.writeCovered(base + lo)
	}
	return err
}

// writeCovered writes the parts of the span that the ranks have filled. It starts at start in the file.
func (x *exchange) writeCovered(start int64) error {
	s := &x.file.storage
	return s.change(start, int64(len(x.span)), func() error {
		for from, to := range x.covered.ranges() {
			if _, err := s.raw.WriteAt(x.span[from:to], start+int64(from)); err != nil {
				return err
			}
		}
		return nil
	})
}

// serve trades with one rank. The span starts at lo in the window.
func (x *exchange) serve(rank int, s share, lo int) error {
	c := x.file.comm
	if rank == c.Rank() {
		x.completeOwn(x.trade(x.ownRuns, x.ownData, lo))
		return nil
	}
	x.part = grown(x.part, int(s.bytes))
	if err := x.receive(rank, s, x.part); err != nil {
		return err
	}
	if n := x.trade(x.list, x.part, lo); !x.access.Write {
		return c.SendBytes(x.part[:n], rank, tagData)
	}
	return nil
}

func (x *exchange) completeOwn(bytes int) { x.own.Complete(&engine.Status{Bytes: bytes}) }

// receive takes a rank's list of runs, and for a write its data.
func (x *exchange) receive(rank int, s share, data []byte) (err error) {
	x.list = grown(x.list, int(runSize*s.runs))
	if _, err = x.file.comm.RecvBytes(x.list, rank, tagRuns); err == nil && x.access.Write {
		_, err = x.file.comm.RecvBytes(data, rank, tagData)
	}
	return err
}

// listed yields the place in the window and the length of each run of a list.
func listed(list []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for ; len(list) > 0; list = list[runSize:] {
			if !yield(int(binary.LittleEndian.Uint32(list)), int(binary.LittleEndian.Uint32(list[4:]))) {
				return
			}
		}
	}
}

// trade copies between a rank's data and its runs in the span, and returns how
// many bytes. A read stops at the end of the file.
func (x *exchange) trade(list, data []byte, lo int) (done int) {
	for at, length := range listed(list) {
		if at -= lo; x.access.Write {
			done += copy(x.span[at:at+length], data[done:])
			x.covered.set(at, at+length)
			continue
		}
		n := copy(data[done:done+length], x.span[min(at, len(x.span)):])
		if done += n; n < length {
			break
		}
	}
	return done
}

// bitmap is a set of small numbers.
type bitmap []uint64

func (b *bitmap) reset(n int) { *b = append((*b)[:0], make([]uint64, n/64+1)...) }

func (b bitmap) set(from, to int) {
	first, last := from/64, to/64
	head, tail := uint64(math.MaxUint64)<<(from%64), uint64(1)<<(to%64)-1
	if first == last {
		b[first] |= head & tail
		return
	}
	b[first] |= head
	for i := first + 1; i < last; i++ {
		b[i] = math.MaxUint64
	}
	b[last] |= tail
}

// next returns the first number from at on that is in the set, or with all of flip set, that is not.
func (b bitmap) next(at int, flip uint64) int {
	for i := at / 64; i < len(b); i++ {
		if word := (b[i] ^ flip) >> (at % 64); word != 0 {
			return at + bits.TrailingZeros64(word)
		}
		at = (i + 1) * 64
	}
	return at
}

// ranges yields the start and the end of each run of members.
func (b bitmap) ranges() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := b.next(0, 0); from < 64*len(b); {
			to := b.next(from, math.MaxUint64)
			if !yield(from, to) {
				return
			}
			from = b.next(to, 0)
		}
	}
}
