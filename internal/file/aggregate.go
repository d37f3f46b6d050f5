package file

import "cmp"

// aggregator is the state of a rank that has a window in two-phase I/O.
type aggregator struct {
	shares []share // by team
	span   []byte  // the part of the window that the teams reach

	placed []placed // the runs that gather writes
	vector [][]byte

	// Its own team's needs no message.
	ownShare         share
	ownRuns, ownData []byte
}

// aggregate serves the window that starts at base. It goes on after a failure
// of the file, which it records, so that no rank is left waiting.
func (x *exchange) aggregate(base int64) error {
	all, err := x.receiveShares()
	if all.bytes == 0 {
		return err
	}
	write, lo, hi := x.access.Write, all.lo, all.hi
	// Ranks that write over each other could bring many windows' worth, which gather would hold at once.
	if write && err == nil && all.bytes >= all.runs*longRun && all.bytes <= hi-lo {
		return x.gather(base, lo, hi, all.bytes-x.ownShare.bytes)
	}
	x.room = grown(x.room, int(hi-lo)+memoryPage)
	x.span = congruent(x.room, base+lo, int(hi-lo))
	if write {
		x.covered.reset(len(x.span))
	} else {
		var n int
		if n, x.err = x.file.storage.readAt(x.span, base+lo); n < len(x.span) {
			x.span, x.end = x.span[:n], base+lo+int64(n)
		}
	}
	for team, s := range x.shares {
		if s.bytes > 0 {
			err = cmp.Or(err, x.serve(team*x.team, s, int(lo)))
		}
	}
	if write && err == nil {
		x.err = x.writeCovered(base + lo)
	}
	return err
}

// receiveShares returns their sum. A team that cannot be heard has none.
func (x *exchange) receiveShares() (all share, err error) {
	x.shares, x.list = x.shares[:0], grown(x.list, shareSize)
	for rank := 0; rank < x.size; rank += x.team {
		var s share
		if rank == x.rank {
			s = x.ownShare
		} else if _, failed := x.RecvBytes(x.list, rank, tagRuns); failed == nil {
			s = shareIn(x.list)
		} else {
			err = cmp.Or(err, failed)
		}
		x.shares, all = append(x.shares, s), all.plus(s)
	}
	return all, err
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

// serve trades with a team's first rank. The span starts at lo in the window.
func (x *exchange) serve(rank int, s share, lo int) error {
	if rank == x.rank {
		x.trade(x.ownRuns, x.ownData, lo)
		return nil
	}
	x.part = grown(x.part, int(s.bytes))
	if err := x.receive(rank, s, x.part); err != nil {
		return err
	}
	if n := x.trade(x.list, x.part, lo); !x.access.Write {
		return x.SendBytes(x.part[:n], rank, tagData)
	}
	return nil
}

// receive takes a rank's list of runs, and for a write its data.
func (x *exchange) receive(rank int, s share, data []byte) (err error) {
	x.list = grown(x.list, int(s.list))
	if _, err = x.RecvBytes(x.list, rank, tagRuns); err == nil && x.access.Write {
		_, err = x.RecvBytes(data, rank, tagData)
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

// pick is the inverse of place. It passes over what lies beyond the end of the file, and returns where its last copy ends.
func (x *exchange) pick(list, data []byte, lo int) (end int) {
	done := 0
	for s := range listed(list, lo) {
		if s.End() <= len(x.span) {
			s.Gather(data[done:], x.span)
			end = done + s.Size()
		} else {
			for at, to := s.Disp, done; at < len(x.span) && to < done+s.Size(); at, to = at+s.Stride, to+s.Length {
				end = to + copy(data[to:to+s.Length], x.span[at:])
			}
		}
		done += s.Size()
	}
	return end
}

// trade copies between a rank's data and its runs in the span, and returns how many bytes.
func (x *exchange) trade(list, data []byte, lo int) int {
	if !x.access.Write {
		return x.pick(list, data, lo)
	}
	x.place(list, data, lo)
	return len(data)
}
