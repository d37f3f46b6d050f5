package file

import (
	"cmp"
	"math"

	"github.com/tutti-mpi/tutti/internal/engine"
)

// aggregator is the state of a rank that has a window in two-phase I/O.
type aggregator struct {
	span []byte // the part of the window that the ranks reach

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
	x.room = grown(x.room, int(hi-lo)+memoryPage)
	x.span = congruent(x.room, base+lo, int(hi-lo))
	if write {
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
		if x.fragmented() && s.writeMapped(start, start+int64(len(x.span)), x.span[len(x.span)-1:], x.copyCovered) {
			return nil
		}
		for from, to := range x.covered.ranges() {
			if _, err := s.raw.WriteAt(x.span[from:to], start+int64(from)); err != nil {
				return err
			}
		}
		return nil
	})
}

// fragmented reports whether the filled parts of the span are so many that a mapping pays.
func (x *exchange) fragmented() bool {
	needed := max(minMappedRuns, len(x.span)/int(mappable.period))
	for range x.covered.ranges() {
		needed--
		if needed == 0 {
			return true
		}
	}
	return false
}

func (x *exchange) copyCovered(dst []byte) {
	for from, to := range x.covered.ranges() {
		copy(dst[from:to], x.span[from:to])
	}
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
	x.list = grown(x.list, int(s.list))
	if _, err = x.file.comm.RecvBytes(x.list, rank, tagRuns); err == nil && x.access.Write {
		_, err = x.file.comm.RecvBytes(data, rank, tagData)
	}
	return err
}

// place copies a rank's data to its runs in the span, which starts at lo in the window.
func (x *exchange) place(list, data []byte, lo int) {
	for s := range listed(list, lo) {
		s.Scatter(x.span, data)
		x.covered.setSeries(s)
		data = data[s.Size():]
	}
}

// pick is the inverse of place. It stops at the end of the file, and returns the bytes that it has copied.
func (x *exchange) pick(list, data []byte, lo int) (done int) {
	for s := range listed(list, lo) {
		if s.End() <= len(x.span) {
			s.Gather(data[done:], x.span)
			done += s.Size()
			continue
		}
		for at := s.Disp; ; at += s.Stride {
			n := copy(data[done:done+s.Length], x.span[min(at, len(x.span)):])
			done += n
			if n < s.Length {
				return done
			}
		}
	}
	return done
}

// trade copies between a rank's data and its runs in the span, and returns how many bytes.
func (x *exchange) trade(list, data []byte, lo int) int {
	if !x.access.Write {
		return x.pick(list, data, lo)
	}
	x.place(list, data, lo)
	return len(data)
}
