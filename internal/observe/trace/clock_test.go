package trace

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// SetClock lets the tests of whole jobs stand in for hosts whose clocks differ, and let time pass.
func (t *Tracer) SetClock(ahead time.Duration) { t.clock.unix.Add(int64(ahead)) }

func TestEstimateIsWithinTheQuickestTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, ahead := range []int64{0, 3, -40_000, 7e6, -3600e9} {
		b, now, quickest := bounds{math.MinInt64, math.MaxInt64}, int64(1.7e18), int64(math.MaxInt64)
		for range pings {
			out, back := 5000+random.Int64N(50_000), 5000+random.Int64N(50_000)
			b.narrow(now, now+out+ahead, now+out+back)
			now, quickest = now+out+back, min(quickest, out+back)
		}
		if miss := b.estimate() - ahead; max(miss, -miss) > quickest/2 || ahead == 0 && miss != 0 {
			t.Errorf("a clock %d ns ahead is taken to be %d, with a trip of %d", ahead, b.estimate(), quickest)
		}
	}
}

func TestTimelineFollowsDrift(t *testing.T) {
	const origin = int64(1.7e18)
	local := func(at int64) int64 { return origin + at + 5e9 + at/10_000 } // gains 100 µs a second
	fixAt := func(at int64) fix { return fix{local(at), local(at) - origin - at, origin} }
	times := between(fixAt(0), fixAt(3600e9))
	for _, at := range []int64{0, 1e6, 1234e9, 3600e9} {
		if miss := times.convert(local(at)) - at; miss < -2 || miss > 2 {
			t.Errorf("time %d is off by %d ns", at, miss)
		}
	}
}
