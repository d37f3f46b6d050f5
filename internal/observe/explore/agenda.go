package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// seed decides every choice of a job.
type seed uint64

// What a number is drawn for.
const (
	forSlowness = iota
	forDelay
	forList
	forBuffering
	forSend
)

// draw is a function of its arguments alone, so one choice more or less leaves all others as they were.
func (s seed) draw(purpose, from, to int, count uint64) uint64 {
	mixed := uint64(s)
	for _, word := range [...]uint64{uint64(purpose), uint64(from), uint64(to), count} {
		var source rand.PCG
		source.Seed(mixed, word)
		source.Uint64()
		mixed = source.Uint64()
	}
	return mixed
}

// event is a frame on its way, or else a goroutine that waits for its turn.
type event struct {
	header  transport.Header
	payload []byte
	resume  chan struct{}
	latest  uint64 // the step from which nothing but another late event may pass it, or 0 if that is not set yet
}

// line holds events that happen in order: the frames from one rank to another, or one rank's turns.
type line struct {
	from, to int
	events   []event
	count    uint64 // of those that have happened
	due      uint64 // of the first event, or 0 if that is not drawn yet
	backoff  uint   // of a rank that polls while nothing arrives
}

const (
	// A line's delays are scaled by one of so many powers of 2 for the whole job. With
	// equal speeds, a long chain of messages would hardly ever overtake a short one.
	slownesses = 8
	maxBackoff = 8
	// An event is late after so many steps, and so many more for each line that had events when it came.
	patience, patiencePerLine = 512, 4
)

// agenda orders events by a clock of its own. Finite delays alone would not be fair: a
// slow line may fill faster than it empties, without end. So late events go first.
type agenda struct {
	seed  seed
	now   uint64
	steps uint64  // how many events have happened
	lines []*line // those with events
}

func (a *agenda) add(l *line, e event) {
	l.events = append(l.events, e)
	if len(l.events) == 1 {
		a.lines = append(a.lines, l)
	}
}

// next removes the earliest event, of which there must be one. The order in which lines were added has no say.
func (a *agenda) next() (*line, event) {
	for _, l := range a.lines {
		for i := len(l.events) - 1; i >= 0 && l.events[i].latest == 0; i-- {
			l.events[i].latest = a.steps + patience + patiencePerLine*uint64(len(a.lines))
		}
		if l.due == 0 {
			slowness := uint(a.seed.draw(forSlowness, l.from, l.to, 0) % slownesses)
			l.due = a.now + (1+a.seed.draw(forDelay, l.from, l.to, l.count)%1024)<<(slowness+l.backoff)
		}
	}
	l := slices.MinFunc(a.lines, func(x, y *line) int {
		late := cmp.Compare(min(x.events[0].latest, a.steps+1), min(y.events[0].latest, a.steps+1))
		return cmp.Or(late, cmp.Compare(x.due, y.due), cmp.Compare(x.from, y.from), cmp.Compare(x.to, y.to))
	})
	e := l.events[0]
	l.events[0] = event{}
	if e.latest > a.steps {
		a.now = l.due
	}
	a.steps++
	l.due, l.count, l.events = 0, l.count+1, l.events[1:]
	if e.resume != nil {
		l.backoff = min(l.backoff+1, maxBackoff)
	}
	if len(l.events) == 0 {
		a.lines = slices.DeleteFunc(a.lines, func(other *line) bool { return other == l })
	}
	return l, e
}
