package window

import "time"

// The pauses between looks at whether the other ranks have given up a window too.
const (
	firstLook = time.Millisecond
	maxLook   = time.Second
)

// setLeaving must come while rank 0 cannot yet have freed the block: before this rank has agreed to that.
func (w *Window) setLeaving(leaving bool) {
	if w.server == nil {
		w.targets[w.comm.Rank()].gate.leaving.Store(leaving)
	}
}

// abandon gives up a window whose ranks could not agree to free it, and which others may thus still be using.
func (w *Window) abandon() error {
	if w.server != nil {
		w.withdraw()
		return w.release()
	}
	if w.comm.Rank() > 0 { // it has only a mapping of rank 0's block
		return w.release()
	}
	w.releaseWhenUnused(firstLook)
	return nil
}

// withdraw gives the program its memory back while other ranks may still ask for it. They are refused, and so do not wait.
func (w *Window) withdraw() {
	w.server.mu.Lock()
	w.server.regions = regions{}
	w.server.mu.Unlock()
	w.comm.Engine().Drain(w.comm.Context())
}

// releaseWhenUnused frees the block of a direct window once each rank has left it or died.
func (w *Window) releaseWhenUnused(pause time.Duration) {
	switch {
	case w.unused():
		_ = w.release() // Free has returned its error already
	case !w.comm.Engine().Halted():
		time.AfterFunc(pause, func() { w.releaseWhenUnused(min(2*pause, maxLook)) })
	}
}

func (w *Window) unused() bool {
	for rank := range w.targets {
		if !w.targets[rank].gate.leaving.Load() && !w.comm.Engine().IsLost(w.comm.Peer(rank)) {
			return false
		}
	}
	return true
}
