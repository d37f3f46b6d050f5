package file

import (
	"cmp"
	"slices"
)

// longRun is the least mean length of the runs that gather takes: a page, which keeps its lists small beside the data.
const longRun = 4 << 10

// placed is data, with its place in a window.
type placed struct {
	at   int64
	data []byte
}

// gather writes a window's runs from where they arrive. They lie from lo to hi in it, and others bytes of them are other ranks'.
func (x *exchange) gather(base, lo, hi, others int64) (err error) {
	x.room, x.placed = grown(x.room, int(others)), x.placed[:0]
	room := x.room
	for team, s := range x.shares {
		if s.bytes == 0 {
			continue
		}
		list, data := x.ownRuns, x.ownData
		if rank := team * x.team; rank != x.rank {
			data, room = room[:s.bytes], room[s.bytes:]
			if failed := x.receive(rank, s, data); failed != nil {
				err = cmp.Or(err, failed)
				continue
			}
			list = x.list
		}
		for s := range listed(list, 0) {
			for i := range s.Count {
				x.placed, data = append(x.placed, placed{int64(s.Disp + i*s.Stride), data[:s.Length]}), data[s.Length:]
			}
		}
	}
	if err == nil {
		x.err = x.file.storage.change(base+lo, hi-lo, func() error { return x.writePlaced(base) })
	}
	return err
}

// writePlaced makes one vectored write of each series of runs that follow each other with no hole.
func (x *exchange) writePlaced(base int64) error {
	slices.SortStableFunc(x.placed, func(a, b placed) int { return cmp.Compare(a.at, b.at) })
	for left := x.placed; len(left) > 0; {
		start := left[0].at
		x.vector = x.vector[:0]
		for end := start; len(left) > 0 && left[0].at == end; left = left[1:] {
			x.vector, end = append(x.vector, left[0].data), end+int64(len(left[0].data))
		}
		if err := x.file.storage.raw.writeVector(x.vector, base+start); err != nil {
			return err
		}
	}
	return nil
}
