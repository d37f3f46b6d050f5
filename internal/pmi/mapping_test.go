package pmi

import (
	"slices"
	"testing"
)

func TestSetHosts(t *testing.T) {
	var uneven []int
	for host := range 400 {
		uneven = append(uneven, slices.Repeat([]int{host}, 1+host%2)...)
	}
	for want, hostOf := range map[string][]int{
		"rc=0 value=(vector,(0,1,1))":         {0},
		"rc=0 value=(vector,(0,1,3))":         {0, 0, 0},
		"rc=0 value=(vector,(0,2,2),(2,1,1))": {0, 0, 1, 1, 2},
		"rc=0 value=(vector,(0,3,1))":         {0, 1, 2, 0, 1, 2, 0},
		"rc=-1 msg=key_not_found":             uneven,
	} {
		s := NewServer("job", make([]int, len(hostOf)), nil)
		s.SetHosts(hostOf)
		if got := s.deputy.get(mappingKey); got != want {
			t.Errorf("hosts %v: got %q, want %q", hostOf, got, want)
		}
	}
}
