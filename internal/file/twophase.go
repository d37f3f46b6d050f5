package file

import (
	"cmp"
	"math"
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Two-phase I/O goes through the file in rounds. In each, a few ranks, the
// aggregators, take one window each. They alone touch the file, in long runs,
// and trade the pieces with the ranks that own them. A round starts at the
// lowest byte that any rank has left, so gaps cost nothing.
//
// A rank holds at most the round's windows of its own data, and an aggregator
// two windows more, each with its list of runs.

// share is one rank's part of one window, as the two tell each other.
type share struct {
	runs, bytes int64
	lo, hi      int64 // from the window's start
	list        int64 // the bytes that describe the runs
}

const shareWords = 5

// scratch is the memory of an exchange. A later one takes it over, since fresh memory costs more than the copies.
type scratch struct {
	lists, stage []byte // this rank's, for all windows of the round

	room       []byte // holds an aggregator's span; for gather, the other ranks' data
	covered    bitmap // the bytes of the span that a write has filled
	list, part []byte // of the rank that is being served
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

type exchange struct {
	file        *File
	access      *access
	window      int
	aggregators int

	done  int // bytes of the access that earlier rounds have dealt with
	moved int // bytes up to the first that a read did not get
	err   error

	out, in []int64 // shares, by rank

	*scratch
	aggregator
}

// twoPhase does an access in which the ranks together span the file from lo to hi.
func (f *File) twoPhase(a *access, lo, hi int64) (int, error) {
	size := f.comm.Size()
	x := &exchange{
		file: f, access: a, aggregators: min(size, a.hints.aggregators), scratch: scratches.Get().(*scratch),
		out: make([]int64, shareWords*size), in: make([]int64, shareWords*size),
	}
	boundary := x.chooseWindow(lo, hi)
	for state := make([]int64, 2); ; lo = state[0] {
		if err := x.round(lo - lo%boundary); err != nil {
			return 0, err
		}
		state[0], state[1] = math.MaxInt64, math.MaxInt64
		if x.done < a.size {
			state[0] = a.view.place(a.start + int64(x.done))
		}
		if x.err != nil {
			state[1] = int64(f.comm.Rank())
		}
		switch err := f.comm.Allreduce(state, reduce.Min); {
		case err != nil:
			return 0, err
		case state[1] != math.MaxInt64:
			return 0, f.comm.Spread(x.err, int(state[1]))
		case state[0] == math.MaxInt64:
			scratches.Put(x.scratch) // only now is it certain that no transfer uses it
			return x.moved, nil
		}
	}
}

// A window that is shorter than the hint says is a multiple of these. The second is the usual stripe of a parallel file system.
const (
	localBoundary  = 64 << 10
	remoteBoundary = 1 << 20
)

// chooseWindow shares a short access evenly among the aggregators. It returns the boundary on which rounds start.
func (x *exchange) chooseWindow(lo, hi int64) (boundary int64) {
	boundary = remoteBoundary
	if x.file.storage.local {
		boundary = localBoundary
	}
	units := (hi-1)/boundary - lo/boundary + 1
	even := ((units-1)/int64(x.aggregators) + 1) * boundary
	x.window = x.access.hints.bufferSize
	if even >= int64(x.window) {
		return int64(x.window)
	}
	x.window = int(even)
	return boundary
}

// rankOf spreads the aggregators over the ranks, and so over the hosts.
func (x *exchange) rankOf(aggregator int) int { return aggregator * x.file.comm.Size() / x.aggregators }

func shareAt(words []int64, rank int) share {
	w := words[shareWords*rank:]
	return share{w[0], w[1], w[2], w[3], w[4]}
}

// round returns an error only if the ranks can no longer talk.
func (x *exchange) round(base int64) error {
	a, c := x.access, x.file.comm
	bytes := x.plan(base)
	if err := c.Alltoall(x.out, x.in); err != nil {
		return err
	}
	data, plain := a.memory.plain()
	if plain {
		data = data[x.done : x.done+bytes]
	} else if x.stage = grown(x.stage, bytes); a.Write {
		data = x.stage
		a.memory.pack(data, x.done)
	} else {
		data = x.stage
	}
	lists, pieces := x.startTrades(data)
	var err error
	for i := range x.aggregators {
		if x.rankOf(i) == c.Rank() {
			err = x.aggregate(base + int64(i*x.window))
		}
	}
	for i, piece := range pieces {
		status := piece.handle.Wait()
		err = cmp.Or(err, lists[i].Wait().Err, status.Err)
		if a.Write {
			status.Bytes = len(piece.data)
		}
		if x.moved == x.done {
			if !a.Write && !plain {
				a.memory.unpack(piece.data[:status.Bytes], x.done)
			}
			x.moved += status.Bytes
		}
		x.done += len(piece.data)
	}
	return err
}

// plan lists this rank's runs in each window of a round, and returns their bytes.
func (x *exchange) plan(base int64) (bytes int) {
	a := x.access
	clear(x.out)
	x.lists = x.lists[:0]
	for i := range x.aggregators {
		lo, start := base+int64(i*x.window), a.start+int64(x.done+bytes)
		n := a.view.before(start, a.size-x.done-bytes, lo+int64(x.window))
		s, before := share{bytes: int64(n)}, len(x.lists)
		for series := range a.view.series(start, n, lo) {
			x.lists = appendSeries(x.lists, series)
			if s.runs == 0 {
				s.lo = int64(series.Disp)
			}
			s.runs, s.hi = s.runs+int64(series.Count), int64(series.End())
		}
		copy(x.out[shareWords*x.rankOf(i):], []int64{s.runs, s.bytes, s.lo, s.hi, int64(len(x.lists) - before)})
		bytes += n
	}
	return bytes
}

type piece struct {
	data   []byte
	handle engine.Handle
}

// startTrades sends each aggregator its list of runs, and starts to move their data.
func (x *exchange) startTrades(data []byte) (lists []engine.Handle, pieces []piece) {
	c, runs := x.file.comm, x.lists
	for i := range x.aggregators {
		rank := x.rankOf(i)
		s := shareAt(x.out, rank)
		if s.bytes == 0 {
			continue
		}
		list, p := runs[:s.list], piece{data: data[:s.bytes]}
		runs, data = runs[len(list):], data[s.bytes:]
		if rank == c.Rank() {
			x.ownRuns, x.ownData = list, p.data
			p.handle = c.Engine().StartExternal(&x.own)
			lists, pieces = append(lists, engine.Handle{}), append(pieces, p)
			continue
		}
		lists = append(lists, c.Isend(comm.NewTransfer("", datatype.Bytes(list), rank, tagRuns)))
		if t := comm.NewTransfer("", datatype.Bytes(p.data), rank, tagData); x.access.Write {
			p.handle = c.Isend(t)
		} else {
			p.handle = c.Irecv(t)
		}
		pieces = append(pieces, p)
	}
	return lists, pieces
}
