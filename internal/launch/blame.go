//go:build unix

package launch

// blame finds the failure that came first. Exits can be seen in any order, so
// a rank that failed after it saw a peer die passes the blame on to that peer.
type blame struct {
	first  *Failure
	byRank map[int]*Failure // the first failure of each rank
	sawDie map[int]int      // the first peer that each rank saw die
}

func (b *blame) add(f *Failure) {
	if b.first == nil {
		b.first, b.byRank = f, map[int]*Failure{}
	}
	if b.byRank[f.Rank] == nil {
		b.byRank[f.Rank] = f
	}
}

func (b *blame) witness(rank, peer int) {
	if b.sawDie == nil {
		b.sawDie = map[int]int{}
	}
	if _, ok := b.sawDie[rank]; !ok && b.byRank[rank] == nil {
		b.sawDie[rank] = peer
	}
}

// verdict returns the failure to report, or nil if there was none.
func (b *blame) verdict() *Failure {
	f := b.first
	for range len(b.byRank) { // bounded, since ranks might blame each other
		peer, ok := b.sawDie[f.Rank]
		if !ok || b.byRank[peer] == nil {
			break
		}
		f = b.byRank[peer]
	}
	return f
}

// culprit returns the rank of the verdict, or NoRank.
func (b *blame) culprit() int {
	if f := b.verdict(); f != nil {
		return f.Rank
	}
	return NoRank
}

// open reports whether the verdict may change with an exit that is still due.
func (b *blame) open() bool {
	f := b.verdict()
	if f == nil {
		return false
	}
	peer, ok := b.sawDie[f.Rank]
	return ok && b.byRank[peer] == nil
}
