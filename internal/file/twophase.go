package file

import (
	"cmp"
	"errors"
	"math"
	"sync"
)

// Two-phase I/O goes through the file in rounds. In each, a few ranks, the
// aggregators, take one window each. They alone touch the file, in long runs,
// and trade the pieces with the teams that own them. A round starts at the
// lowest byte that any rank has left, so gaps cost nothing.
//
// A rank holds at most the round's windows of its own data, and an aggregator two windows more,
// each with its list of runs. A rank that passes on its descendants' data holds that twice.

// scratch is the memory of an exchange. A later one takes it over, since fresh memory costs more than the copies.
type scratch struct {
	head, stage []byte // of this rank's own load
	branches    []load // its children's
	merged      load

	room       []byte // holds an aggregator's span; for gather, the other ranks' data
	covered    bitmap // the bytes of the span that a write has filled
	list, part []byte // of the team that is being served
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

type exchange struct {
	*party
	file        *File
	access      *access
	window      int
	aggregators int
	team, teams int // the ranks in one, and their number

	end int64 // the first byte that a read did not get
	err error // of the file

	*scratch
	aggregator
}

// errOverfull is returned on all ranks, and has them start over directly.
var errOverfull = errors.New("the ranks' accesses overlap too much for teams to hold them")

// twoPhase does an access in which the ranks together span the file from lo to hi.
func (f *File) twoPhase(a *access, lo, hi int64) (done int, err error) {
	x := &exchange{party: &f.party, file: f, access: a, end: math.MaxInt64, scratch: scratches.Get().(*scratch)}
	x.team = teamSize(x.size, a.hints.aggregators)
	x.teams = (x.size-1)/x.team + 1
	x.aggregators = min(x.teams, a.hints.aggregators)
	for boundary := x.chooseWindow(lo, hi); lo < x.end; {
		var n int
		if n, lo, err = x.round(done, lo-lo%boundary); err != nil {
			return 0, err
		}
		done += n
	}
	scratches.Put(x.scratch) // only now is it certain that no transfer uses it
	return done, nil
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

// rankOf spreads the aggregators over the teams, and so over the hosts.
func (x *exchange) rankOf(aggregator int) int { return aggregator * x.teams / x.aggregators * x.team }

// round goes on from done bytes of the access. It returns how many more it has moved, and where the next round starts.
func (x *exchange) round(done int, base int64) (moved int, next int64, err error) {
	a, start := x.access, x.access.start+int64(done)
	bytes := x.plan(start, a.size-done, base)
	if err := x.checkRoom(bytes); err != nil {
		return 0, 0, err
	}
	// What a team reads has stale bytes past the file's end, which must not reach the program.
	data, plain := a.memory.plain()
	if plain = plain && (a.Write || x.team == 1); plain {
		data = data[done : done+bytes]
	} else {
		x.stage = grown(x.stage, bytes)
		if data = x.stage; a.Write {
			a.memory.pack(data, done)
		}
	}
	if err := x.tradeForSubtree(load{x.head, data}, base); err != nil {
		return 0, 0, err // the ranks can no longer talk
	}
	next = math.MaxInt64
	if done+bytes < a.size {
		next = a.view.place(start + int64(bytes))
	}
	x.file.meeting.note(noteLeast, 0, next, x.end)
	least, err := x.file.confer(x.err, nil)
	if err != nil {
		return 0, 0, err
	}
	if next, x.end = wordAt(least.rest, 0), wordAt(least.rest, 1); x.end < math.MaxInt64 {
		bytes = a.view.before(start, bytes, x.end)
	}
	if !a.Write && !plain {
		a.memory.unpack(data[:bytes], done)
	}
	return bytes, next, nil
}

// checkRoom bounds the memory of a team, whose ranks may all want the same bytes.
func (x *exchange) checkRoom(bytes int) error {
	if x.team == 1 {
		return nil
	}
	x.file.meeting.note(noteSize, int64(bytes))
	all, err := x.file.confer(nil, nil)
	if err == nil && all.number > max(2*int64(x.aggregators)*int64(x.window), maxGathered) {
		return errOverfull
	}
	return err
}

// plan makes the head of this rank's load, from a range of its stream, and returns the load's bytes.
func (x *exchange) plan(start int64, left int, base int64) (bytes int) {
	v := x.access.view
	x.head = grown(x.head, x.aggregators*shareSize)
	for i := range x.aggregators {
		lo, from := base+int64(i*x.window), start+int64(bytes)
		n := v.before(from, left-bytes, lo+int64(x.window))
		s, before := share{bytes: int64(n)}, len(x.head)
		for series := range v.series(from, n, lo) {
			x.head = appendSeries(x.head, series)
			if s.runs == 0 {
				s.lo = int64(series.Disp)
			}
			s.runs, s.hi = s.runs+int64(series.Count), int64(series.End())
		}
		s.list = int64(len(x.head) - before)
		s.put(x.head[i*shareSize:])
		bytes += n
	}
	return bytes
}

// tradeWithAggregators sends each its share of a team's load, and then serves as one if this rank is.
func (x *exchange) tradeWithAggregators(l load, base int64) (err error) {
	var transfers []transfer
	lists, data, own := l.head[x.aggregators*shareSize:], l.data, -1
	for i := range x.aggregators {
		s, rank := l.share(i), x.rankOf(i)
		list, piece := lists[:s.list], data[:s.bytes]
		if lists, data = lists[s.list:], data[s.bytes:]; rank == x.rank {
			own, x.ownShare, x.ownRuns, x.ownData = i, s, list, piece
			continue
		}
		transfers = append(transfers, x.startSend(l.head[i*shareSize:][:shareSize], rank, tagRuns))
		switch {
		case s.bytes == 0:
		case x.access.Write:
			transfers = append(transfers, x.startSend(list, rank, tagRuns), x.startSend(piece, rank, tagData))
		default:
			transfers = append(transfers, x.startRecv(piece, rank, tagData), x.startSend(list, rank, tagRuns))
		}
	}
	if own >= 0 {
		err = x.aggregate(base + int64(own*x.window))
	}
	for _, t := range transfers {
		err = cmp.Or(err, t.Wait().Err)
	}
	return err
}
