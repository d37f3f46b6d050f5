package match

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomKey(r *rand.Rand, tags int32, wild bool) Key {
	k := Key{r.Uint64N(2), r.Int32N(4), r.Int32N(tags)}
	if wild && r.IntN(4) == 0 {
		k.Source = AnySource
	}
	if wild && r.IntN(4) == 0 {
		k.Tag = AnyTag
	}
	return k
}

// filling makes the queues swell and drain in turn.
func filling(r *rand.Rand, step int) bool { return r.IntN(10) < 8-7*(step/500%2) }

func TestPostedAgainstList(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 1))
		tags := 1 + r.Int32N(60)
		var q Posted[int]
		var list []*Entry[Receive[int]]
		for step := range 3000 {
			switch {
			case filling(r, step):
				e := &Entry[Receive[int]]{Key: randomKey(r, tags, seed%2 == 0)}
				q.Post(e)
				list = append(list, e)
			case r.IntN(3) == 0 && len(list) > 0:
				i := r.IntN(len(list))
				q.Withdraw(list[i])
				list = slices.Delete(list, i, i+1)
			default:
				k := randomKey(r, tags, false)
				if inOrder := seed%4 < 2 && len(list) > 0 && r.IntN(200) > 0; inOrder && !list[0].Key.wild() {
					k = list[0].Key
				}
				var want *Entry[Receive[int]]
				if i := slices.IndexFunc(list, func(e *Entry[Receive[int]]) bool { return e.Key.Accepts(k) }); i >= 0 {
					want = list[i]
					list = slices.Delete(list, i, i+1)
				}
				if step%2 == 0 && q.Find(k) != want {
					t.Fatalf("seed %d step %d: Find(%v) is not %v", seed, step, k, want)
				}
				if got := q.Take(k); got != want {
					t.Fatalf("seed %d step %d: Take(%v) = %v, want %v", seed, step, k, got, want)
				}
			}
			if q.Empty() != (len(list) == 0) {
				t.Fatalf("seed %d step %d: Empty is %v with %d receives", seed, step, q.Empty(), len(list))
			}
		}
	}
}

func TestUnexpectedAgainstList(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 2))
		tags := 1 + r.Int32N(30)
		var q Unexpected[int]
		var list []*Entry[int]
		for step := range 3000 {
			if filling(r, step) {
				e := &Entry[int]{Key: randomKey(r, tags, false)}
				q.Add(e)
				list = append(list, e)
				continue
			}
			pattern := randomKey(r, tags, true)
			found := q.Find(pattern)
			if may := q.MayHold(pattern); found != nil && !may || q.Empty() && may {
				t.Fatalf("seed %d step %d: MayHold(%v) = %v", seed, step, pattern, may)
			}
			got := q.Take(pattern)
			if got != found {
				t.Fatalf("seed %d step %d: Take and Find disagree", seed, step)
			}
			// MPI orders only the messages of one source.
			if got != nil && pattern.Accepts(got.Key) {
				pattern.Source = got.Key.Source
			}
			var want *Entry[int]
			if i := slices.IndexFunc(list, func(e *Entry[int]) bool { return pattern.Accepts(e.Key) }); i >= 0 {
				want = list[i]
				list = slices.Delete(list, i, i+1)
			}
			if got != want {
				t.Fatalf("seed %d step %d: Take(%v) = %v, want %v", seed, step, pattern, got, want)
			}
		}
		if n := len(slices.Collect(q.All())); n != len(list) || q.Empty() != (n == 0) {
			t.Fatalf("seed %d: All yields %d messages, want %d", seed, n, len(list))
		}
	}
}

func TestSourcesTakeTurns(t *testing.T) {
	var q Unexpected[int]
	for source := range int32(3) {
		for range 100 {
			q.Add(&Entry[int]{Key: Key{Source: source}})
		}
	}
	for i := range int32(30) {
		if got := q.Take(Key{Source: AnySource}).Key.Source; got != i%3 {
			t.Fatalf("message %d is from %d, want %d", i, got, i%3)
		}
	}
}
