package check

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// Without buffering, a blocking send waits for its receive, and so for every
// blocking send that the receiver's goroutine makes first. A program relies on
// buffering if such waits form a cycle. Each new wait starts a chase back along
// the others (Chandy, Misra and Haas, 1983), so the last of a cycle finds it.

// sampledCalls is how many calls of each line are followed, since it is slow to tell goroutines apart.
const sampledCalls = 32

// A turn places a send among those of its rank's goroutine.
type turn struct{ goroutine, serial uint64 }

func (w writer) turn(t turn) writer { return w.word(t.goroutine).word(t.serial) }
func (r *reader) turn() turn        { return turn{r.word(), r.word()} }

// notAfter reports whether the goroutine makes the other send only once t has returned, or it is t.
func (t turn) notAfter(other turn) bool {
	return t.goroutine == other.goroutine && t.serial <= other.serial
}

// blockingSend is a standard one.
type blockingSend struct {
	turn
	caller
	action string
}

// A wait says that a rank's send is received here only after a send of this rank.
type wait struct {
	sender   caller
	send     turn
	after    *blockingSend
	receiver caller
}

func (w *wait) side() string {
	return w.after.side(fmt.Sprintf("%s, and only then comes its %s at %s", w.after.action, w.receiver.call, w.receiver.site))
}

type chases struct {
	waits []wait
	open  int // started here, and not ended
}

// placeInGoroutine records which blocking send comes before a receive, or that o is one.
func (c *checker) placeInGoroutine(o *operation, anySend bool) {
	switch e := o.event; {
	case e.Activity == comm.Sending && e.Blocking && e.Mode == comm.Standard:
		o.send = &blockingSend{turn{goroutine(), o.serial}, o.caller, o.action()}
	case e.Activity == comm.Receiving && anySend:
		id := goroutine()
		c.mu.Lock()
		defer c.mu.Unlock()
		o.after = c.lastSend[id]
	}
}

// goroutine returns the number that stack traces give the caller's.
func goroutine() uint64 {
	var trace [40]byte
	digits, _, _ := bytes.Cut(bytes.TrimPrefix(trace[:runtime.Stack(trace[:], false)], []byte("goroutine ")), []byte(" "))
	id, _ := strconv.ParseUint(string(digits), 10, 64)
	return id
}

// A chase has followed waits back from a send of its first stop's rank.
type chase struct {
	first, next turn // the send at the start, and the one that the last stop delays
	stops       []stop
}

type stop struct {
	rank       int
	site, side string
}

func (h *chase) pass(self int, w *wait) {
	h.next, h.stops = w.send, append(h.stops, stop{self, w.after.site, w.side()})
}

func (h *chase) request() []byte {
	w := writer{}.number(askChase).turn(h.first).turn(h.next).number(len(h.stops))
	for _, s := range h.stops {
		w = w.number(s.rank).text(s.site).text(s.side)
	}
	return w
}

// addWait records a wait, and starts its chase.
func (c *checker) addWait(w wait) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if w.sender.rank == c.self {
		if w.send.notAfter(w.after.turn) {
			c.noteLocked(w.sender.site, finding{rule: sendToSelf, sides: []string{w.sender.side("sends to its own rank"), w.receiver.side("comes only after that send")}})
		}
		return
	}
	c.chases.waits = append(c.chases.waits, w)
	c.chases.open++
	h := chase{first: w.after.turn}
	h.pass(c.self, &w)
	c.askLater(w.sender.rank, h.request())
}

func (c *checker) onChaseLocked(r *reader) {
	h := chase{first: r.turn(), next: r.turn()}
	for range r.length() {
		h.stops = append(h.stops, stop{r.number(), r.text(), r.text()})
	}
	switch visited := slices.IndexFunc(h.stops, func(s stop) bool { return s.rank == c.self }); {
	case visited == 0 && h.next.notAfter(h.first):
		c.noteCycleLocked(h.stops)
	case visited < 0:
		if i := slices.IndexFunc(c.chases.waits, func(w wait) bool { return h.next.notAfter(w.after.turn) }); i >= 0 {
			w := &c.chases.waits[i]
			h.pass(c.self, w)
			c.askLater(w.sender.rank, h.request())
			return
		}
	}
	c.askLater(h.stops[0].rank, writer{}.number(askChased))
}

func (c *checker) noteCycleLocked(stops []stop) {
	stops = slices.SortedFunc(slices.Values(stops), func(a, b stop) int { return a.rank - b.rank }) // the chase needs its first
	f := finding{rule: headToHead}
	for _, s := range stops {
		f.sides = append(f.sides, s.side)
	}
	c.noteLocked(stops[0].site, f)
}

// chasePatience bounds the wait for a chase that has gone to a rank whose death is not yet known.
const chasePatience = 10 * time.Second

// finishChases returns when this rank's chases have ended, and its notes have left.
func (c *checker) finishChases() {
	for start := time.Now(); time.Since(start) < chasePatience; runtime.Gosched() {
		c.mu.Lock()
		over := c.chases.open == 0 || c.engine.AnyLost()
		c.mu.Unlock()
		running := c.engine.Attend() // second, so that it sends the note of the last chase
		if over || !running {
			return
		}
		c.engine.Echo()
	}
}
