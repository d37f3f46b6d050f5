package check

import "testing"

func TestLedgerForgetsSpoiledContexts(t *testing.T) {
	const n, sound = 20_000, 0
	l, looks := ledger{entries: map[place]*entry{}}, 0
	spoiled := func(context uint64) bool {
		looks++
		return context != sound
	}
	for i := range uint64(n) {
		l.sweep(spoiled)
		l.at(place{context: 1 + i})
	}
	if len(l.entries) > minSweep {
		t.Errorf("%d entries of spoiled contexts are kept", len(l.entries))
	}
	for i := range uint64(n) {
		l.sweep(spoiled)
		l.at(place{context: sound, number: i})
	}
	if len(l.entries) != n || looks > 4*n {
		t.Errorf("%d of %d sound entries are kept, after %d looks", len(l.entries), n, looks)
	}
}
