package window

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func height[K cmp.Ordered, V any](t *tree[K, V]) int {
	if t == nil {
		return 0
	}
	return 1 + max(height(t.left), height(t.right))
}

// Each operation on the regions follows a few paths from a root, so the height bounds its work.
func TestRegionsTakeLogarithmicWork(t *testing.T) {
	const n = 50_000
	rising := make([]int, n)
	for i := range rising {
		rising[i] = i
	}
	falling := slices.Clone(rising)
	slices.Reverse(falling)
	mem := make([]byte, n)
	for name, order := range map[string][]int{"rising": rising, "falling": falling, "random": rand.Perm(n)} {
		var all regions
		check := func() {
			if h := max(height(all.byStart), height(all.byAddress)); h > 5*bits.Len(n) {
				t.Errorf("in %s order, an operation takes up to %d steps", name, h)
			}
		}
		for _, i := range order {
			all.add(i, mem[i:i+1])
		}
		check()
		for _, i := range order[:n/2] {
			all.remove(mem[i:])
		}
		check()
	}
}

func TestRegionsAgainstAModel(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	mem := make([]byte, 64)
	owner := slices.Repeat([]int{-1}, len(mem)) // of each byte: where its region starts
	var all regions
	for range 20_000 {
		start := r.IntN(len(mem))
		end := min(start+1+r.IntN(6), len(mem))
		part, owners := mem[start:end], owner[start:end]
		found := all.find(start, len(part))
		if (found == nil) != slices.Contains(owners, -1) || found != nil && (&found[0] != &part[0] || len(found) != len(part)) {
			t.Fatalf("bytes %d to %d of %v: found %d", start, end, owner, len(found))
		}
		free := slices.Max(owners) < 0
		if err := all.checkApart(part, 1); (err == nil) != free {
			t.Fatalf("bytes %d to %d of %v: %v", start, end, owner, err)
		}
		if free {
			all.add(start, part)
			copy(owners, slices.Repeat([]int{start}, len(part)))
			continue
		}
		if all.remove(part) != (owner[start] == start) {
			t.Fatalf("removing at %d of %v", start, owner)
		}
		for i := start; i < len(owner) && owner[i] == start; i++ {
			owner[i] = -1
		}
	}
}
