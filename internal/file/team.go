package file

import "encoding/binary"

// Among many ranks, an aggregator cannot trade with each. So neighbours form teams, which
// are subtrees of the party, and a team's first rank trades for all of it.

// teamSize returns the least power of radix that leaves at most radix teams for each aggregator, or for 16.
func teamSize(ranks, aggregators int) int {
	size := 1
	for (ranks-1)/size >= radix*max(aggregators, 16) {
		size *= radix
	}
	return size
}

// share is the part of one window that a rank or a team has, as it tells the aggregator.
type share struct {
	runs, bytes int64
	lo, hi      int64 // from the window's start
	list        int64 // the bytes that describe the runs
}

const shareSize = 5 * wordSize

func (s share) plus(o share) share {
	if s.bytes == 0 {
		return o
	} else if o.bytes == 0 {
		return s
	}
	return share{s.runs + o.runs, s.bytes + o.bytes, min(s.lo, o.lo), max(s.hi, o.hi), s.list + o.list}
}

func (s share) put(b []byte) { appendWords(b[:0], s.runs, s.bytes, s.lo, s.hi, s.list) }

func shareIn(b []byte) share {
	return share{wordAt(b, 0), wordAt(b, 1), wordAt(b, 2), wordAt(b, 3), wordAt(b, 4)}
}

func appendWords(b []byte, words ...int64) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint64(b, uint64(word))
	}
	return b
}

func wordAt(b []byte, i int) int64 { return int64(binary.LittleEndian.Uint64(b[i*wordSize:])) }

// load is what a rank or a subtree moves in one round.
type load struct {
	head []byte // the share of each window, and then the list of each
	data []byte // window by window
}

func (l *load) share(window int) share { return shareIn(l.head[window*shareSize:]) }

func (l *load) bytes(windows int) (n int) {
	for i := range windows {
		n += int(l.share(i).bytes)
	}
	return n
}

// tradeForSubtree moves the rank's own load, and those of its descendants in the team.
func (x *exchange) tradeForSubtree(own load, base int64) error {
	members := []load{own}
	for child := range x.children(x.team) {
		if len(x.branches) < len(members) {
			x.branches = append(x.branches, load{})
		}
		branch := &x.branches[len(members)-1]
		if err := x.receiveLoad(branch, child); err != nil {
			return err
		}
		members = append(members, *branch)
	}
	if len(members) == 1 {
		return x.passUp(own, base)
	}
	x.mergeHeads(members)
	if x.access.Write {
		x.eachPiece(members, func(merged, member []byte) { copy(merged, member) })
		return x.passUp(x.merged, base)
	}
	if err := x.passUp(x.merged, base); err != nil {
		return err
	}
	x.eachPiece(members, func(merged, member []byte) { copy(member, merged) })
	for child := range x.children(x.team) {
		if members = members[1:]; len(members[0].data) > 0 {
			if err := x.SendBytes(members[0].data, child, tagData); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *exchange) receiveLoad(l *load, child int) (err error) {
	if l.head, err = x.recvWhole(l.head, child, tagRuns); err != nil {
		return err
	}
	if l.data = grown(l.data, l.bytes(x.aggregators)); x.access.Write && len(l.data) > 0 {
		_, err = x.RecvBytes(l.data, child, tagData)
	}
	return err
}

// passUp has a load moved: by the aggregators if the rank is its team's first, and else by its parent.
func (x *exchange) passUp(l load, base int64) (err error) {
	if x.rank%x.team == 0 {
		return x.tradeWithAggregators(l, base)
	}
	switch err = x.SendBytes(l.head, x.parent(), tagRuns); {
	case err != nil || len(l.data) == 0:
	case x.access.Write:
		err = x.SendBytes(l.data, x.parent(), tagData)
	default:
		_, err = x.RecvBytes(l.data, x.parent(), tagData)
	}
	return err
}

// mergeHeads joins the members' lists, window by window, and makes room for their data.
func (x *exchange) mergeHeads(members []load) {
	shares := x.aggregators * shareSize
	head, taken := grown(x.merged.head, shares), make([]int64, len(members))
	for window := range x.aggregators {
		var sum share
		for i, m := range members {
			s := m.share(window)
			head = append(head, m.head[shares:][taken[i]:][:s.list]...)
			sum, taken[i] = sum.plus(s), taken[i]+s.list
		}
		sum.put(head[window*shareSize:])
	}
	x.merged.head = head
	x.merged.data = grown(x.merged.data, x.merged.bytes(x.aggregators))
}

// eachPiece pairs each member's data for each window with its place in the merged load.
func (x *exchange) eachPiece(members []load, pair func(merged, member []byte)) {
	merged, taken := x.merged.data, make([]int64, len(members))
	for window := range x.aggregators {
		for i, m := range members {
			n := m.share(window).bytes
			pair(merged[:n], m.data[taken[i]:][:n])
			merged, taken[i] = merged[n:], taken[i]+n
		}
	}
}
