package engine

// contextSet has a page of bits for each 64 neighbouring contexts, as those made from one parent are.
type contextSet map[uint64]uint64

func pageOf(context uint64) (page, bit uint64) {
	return context / Lanes / 64, 1 << (context / Lanes % 64)
}

func (s contextSet) has(context uint64) bool {
	page, bit := pageOf(context)
	return s[page]&bit != 0
}

func (s *contextSet) add(context uint64) {
	if *s == nil {
		*s = contextSet{}
	}
	page, bit := pageOf(context)
	(*s)[page] |= bit
}

// take is has, and removes the context.
func (s contextSet) take(context uint64) bool {
	if !s.has(context) {
		return false
	}
	page, bit := pageOf(context)
	s[page] &^= bit
	if s[page] == 0 {
		delete(s, page)
	}
	return true
}

// maxRetiredPages bounds a retiredSet at about 2 MiB.
const maxRetiredPages = 1 << 15

// retiredSet remembers the contexts that this rank has let go of, so that a late
// message is not kept for their opening. The oldest pages are forgotten.
type retiredSet struct{ newer, older contextSet }

func (s *retiredSet) has(context uint64) bool { return s.newer.has(context) || s.older.has(context) }

func (s *retiredSet) add(context uint64) {
	if len(s.newer) == maxRetiredPages {
		s.newer, s.older = nil, s.newer
	}
	s.newer.add(context)
}
