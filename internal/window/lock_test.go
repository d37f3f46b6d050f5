package window

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The model is a list in order of arrival. The lock belongs to its first claim, and to all readers that follow that with no writer between.
func TestALockServesClaimsInOrder(t *testing.T) {
	const ranks = 6
	r, l := rand.New(rand.NewPCG(1, 2)), lock{new(lockState), make([]claim, ranks)}
	var model, holders []claim
	for step := range 20_000 {
		rank := r.IntN(ranks)
		switch i := slices.IndexFunc(model, func(c claim) bool { return c.rank() == rank }); {
		case i < 0:
			c := newClaim(rank, r.IntN(3) == 0)
			model = append(model, c)
			if l.change(askLock, c) {
				holders = append(holders, c)
			}
		default:
			c, kind := model[i], askWithdraw
			if slices.Contains(holders, c) && r.IntN(2) == 0 {
				kind = askUnlock
			}
			l.change(kind, c)
			model, holders = slices.Delete(model, i, i+1), slices.DeleteFunc(holders, func(h claim) bool { return h == c })
		}
		holders = l.admit(holders, func(int) bool { return false })
		n := slices.IndexFunc(model, claim.exclusive)
		if n < 0 {
			n = len(model)
		}
		n = min(max(n, 1), len(model))
		if !slices.Equal(holders, model[:n]) || !slices.Equal(l.waiters(), model[n:]) {
			t.Fatalf("step %d: %v hold and %v wait, want %v and %v", step, holders, l.waiters(), model[:n], model[n:])
		}
	}
}

func TestOnlyAnOverdueReaderPassesAWriter(t *testing.T) {
	l := lock{new(lockState), make([]claim, 5)}
	first, writer, patient, overdue, dead := newClaim(0, false), newClaim(1, true), newClaim(2, false), newClaim(3, false), newClaim(4, true)
	for _, c := range []claim{first, dead, writer, patient, overdue} {
		l.request(c)
	}
	after := func(kind requestKind, c claim, want ...claim) {
		t.Helper()
		l.change(kind, c)
		if got := l.admit(nil, func(rank int) bool { return rank == dead.rank() }); !slices.Equal(got, want) {
			t.Fatalf("granted %v, want %v", got, want)
		}
	}
	after(askHurry, writer)
	after(askHurry, overdue, overdue|claimOverdue)
	after(askUnlock, first)
	after(askUnlock, overdue, writer)
	after(askHurry, patient)
	after(askUnlock, writer, patient|claimOverdue)
}
