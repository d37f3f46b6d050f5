package group

import "slices"

// RanksByPeer inverts a list of members.
func RanksByPeer(members []int) map[int]int {
	ranks := make(map[int]int, len(members))
	for rank, peer := range members {
		ranks[peer] = rank
	}
	return ranks
}

// Common returns, in order, the members that are in others.
func Common(members, others []int) []int { return filter(members, others, true) }

// Without returns, in order, the members that are not in others.
func Without(members, others []int) []int { return filter(members, others, false) }

// filter returns, in order, the members that are in others, or those that are not.
func filter(members, others []int, in bool) (kept []int) {
	ranks := RanksByPeer(others)
	for _, peer := range members {
		if _, found := ranks[peer]; found == in {
			kept = append(kept, peer)
		}
	}
	return kept
}

// Compare returns Ident, Similar or Unequal for two lists of members.
func Compare(a, b []int) Comparison {
	switch {
	case slices.Equal(a, b):
		return Ident
	case len(a) == len(b) && len(Without(a, b)) == 0:
		return Similar
	}
	return Unequal
}
