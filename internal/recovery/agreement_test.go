package recovery

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A simulation runs one agreement. Each event is a vote, a message or news of a death.
type simulation struct {
	ranks   []*simulated
	members []int
	events  []func()
	links   map[[2]int][][]byte // each delivers in order
}

type simulated struct {
	*simulation
	self     int
	table    table
	dead     bool
	lost     map[int]bool
	decision *vote
	messages int
}

func (r *simulated) Ask(peer int, _ uint64, request []byte) {
	link, to := [2]int{r.self, peer}, r.ranks[peer]
	r.messages++
	r.links[link] = append(r.links[link], request)
	r.events = append(r.events, func() {
		if queue := r.links[link]; len(queue) > 0 && !to.dead {
			r.links[link] = queue[1:]
			to.messages++
			to.table.handle(to, r.self, queue[0])
		}
	})
}

func (r *simulated) IsLost(peer int) bool { return r.lost[peer] }

func (r *simulated) Bury(peer int, _ error) {
	if !r.ranks[peer].dead {
		panic("a live rank is taken for dead")
	}
	if !r.lost[peer] {
		r.lost[peer] = true
		r.unlessDead(func() { r.table.handle(r, peer, nil) })
	}
}

func (r *simulated) unlessDead(event func()) {
	r.events = append(r.events, func() {
		if !r.dead {
			event()
		}
	})
}

// Each rank clears a bit of its own, as far as there are bits.
func flagOf(rank int) int64 { return ^(1 << (rank % 64)) }

func newSimulation(size int) *simulation {
	s := &simulation{links: map[[2]int][][]byte{}}
	for rank := range size {
		r := &simulated{simulation: s, self: rank, table: table{}, lost: map[int]bool{}}
		s.ranks, s.members = append(s.ranks, r), append(s.members, rank)
		r.unlessDead(func() {
			a := r.table.find(7)
			a.members, a.place = s.members, rank
			a.vote = vote{flags: [2]int64{flagOf(rank), -1}, dead: new(big.Int), acked: new(big.Int)}
			a.deliver = func() {
				if r.decision != nil {
					panic("a second decision")
				}
				r.decision = new(a.vote)
			}
			r.table.join(r, a)
		})
	}
	return s
}

func (s *simulation) step(random *rand.Rand) {
	i, last := random.IntN(len(s.events)), len(s.events)-1
	event := s.events[i]
	s.events[i], s.events = s.events[last], s.events[:last]
	event()
}

// kill loses the end of what the rank had sent. The rest may arrive even after the news.
func (s *simulation) kill(victim int, random *rand.Rand) {
	s.ranks[victim].dead = true
	for _, r := range s.ranks {
		link := [2]int{victim, r.self}
		s.links[link] = s.links[link][:random.IntN(len(s.links[link])+1)]
		r.unlessDead(func() { r.Bury(victim, nil) })
	}
}

func TestSurvivorsAgreeInAnyOrderOfEvents(t *testing.T) {
	for seed := range uint64(4000) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := 1 + random.IntN(40)
		s := newSimulation(size)
		for deaths := random.IntN(min(size, 8)); deaths > 0; deaths-- {
			for n := random.IntN(3 * size); n > 0 && len(s.events) > 0; n-- {
				s.step(random)
			}
			// Low ranks coordinate, and have children.
			if victim := random.IntN(1 + random.IntN(1+random.IntN(size))); !s.ranks[victim].dead {
				s.kill(victim, random)
			}
		}
		for len(s.events) > 0 {
			s.step(random)
		}
		survivors := slices.DeleteFunc(slices.Clone(s.ranks), func(r *simulated) bool { return r.dead })
		first := survivors[0].decision
		for _, r := range survivors {
			if d := r.decision; d == nil || first == nil || d.flags != first.flags || d.dead.Cmp(first.dead) != 0 {
				t.Fatalf("seed %d: rank %d of %d has %v, and the first survivor %v", seed, r.self, size, d, first)
			}
		}
		for rank := range size {
			if counted := first.flags[0]&^flagOf(rank) == 0; !counted && first.dead.Bit(rank) == 0 {
				t.Fatalf("seed %d: rank %d is neither counted nor dead", seed, rank)
			}
		}
	}
}

func TestTheBusiestRankHasAsFewMessagesAtAnySize(t *testing.T) {
	for _, size := range []int{16, 1024, 65536} {
		s, random := newSimulation(size), rand.New(rand.NewPCG(1, 0))
		for len(s.events) > 0 {
			s.step(random)
		}
		busiest := 0
		for _, r := range s.ranks {
			if r.decision == nil || len(r.table) > 0 {
				t.Fatalf("rank %d of %d has the decision %v, and keeps %d records", r.self, size, r.decision, len(r.table))
			}
			busiest = max(busiest, r.messages)
		}
		if t.Logf("%d ranks: %d messages", size, busiest); busiest > 25 {
			t.Error("that is more than five for each of five edges")
		}
	}
}
