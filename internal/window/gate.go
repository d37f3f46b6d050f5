package window

import (
	"sync/atomic"
	"time"
)

// gate is the locks of one rank's part, in shared memory or in its server. It
// has no queue, so a rank that dies while it waits holds nobody up.
type gate struct {
	holders atomic.Uint32 // the number of shared ones, and the two flags
	_       [cacheLine - 4]byte
	latch   atomic.Uint32 // held for one piece of an update that is no single instruction
	// leaving says that the part's rank has called Free, and touches the window no more.
	leaving atomic.Bool
	_       [cacheLine - 8]byte
}

const (
	heldExclusively = 1 << 31
	// wanted makes polite readers leave the lock to a writer. They do so only for
	// a while: the readers that hold it may be waiting for them.
	wanted = 1 << 30
)

func (g *gate) try(exclusive, polite bool) bool {
	for {
		old := g.holders.Load()
		next := old + 1
		switch {
		case exclusive && old&^wanted != 0:
			g.holders.Or(wanted)
			return false
		case exclusive:
			next = heldExclusively
		case old&heldExclusively != 0 || polite && old&wanted != 0:
			return false
		}
		if g.holders.CompareAndSwap(old, next) {
			return true
		}
	}
}

func (g *gate) leave(exclusive bool) {
	if exclusive {
		g.holders.And(^uint32(heldExclusively))
	} else {
		g.holders.Add(^uint32(0))
	}
}

const (
	spinTime   = 100 * time.Microsecond
	maxPause   = 4 * time.Millisecond
	politeTime = 5 * maxPause
)

// retry repeats try until it succeeds: at once for a moment, and then with
// growing pauses. It gives up if a rank of the window, which may be the holder, has died.
func (w *Window) retry(try func(polite bool) (bool, error)) error {
	var began time.Time
	for waited := time.Duration(0); ; waited = time.Since(began) {
		if ok, err := try(waited < politeTime); ok || err != nil {
			return err
		}
		members, _ := w.comm.Members()
		if err := w.comm.Engine().Trouble(w.comm.Context(), members); err != nil {
			return err
		}
		if began.IsZero() {
			began = time.Now()
		} else if waited > spinTime {
			time.Sleep(min(waited/2, maxPause))
		}
	}
}
