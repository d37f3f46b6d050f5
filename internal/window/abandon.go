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
		w.targets[w.rank].gate.leaving.Store(leaving)
	}
}

// abandon gives up a window whose ranks could not agree to free it, and which others may thus still be using.
func (w *Window) abandon() error {
	if w.server != nil || !w.flavor.allocates() {
		w.withdraw()
	}
	if w.server != nil {
		return w.release()
	}
	w.stopHandler()
	if w.rank > 0 { // it has only a mapping of rank 0's block
		return w.release()
	}
	w.releaseWhenUnused(firstLook)
	return nil
}

// withdraw gives the program its memory back while other ranks may still ask for it. They are refused, and so do not wait.
func (w *Window) withdraw() {
	_ = w.changeRegions(func() (bool, error) { // it fails only in a rank that has ended
		w.regions = regions{}
		return true, nil
	})
	if w.server != nil {
		w.retireDevice()
		w.comm.Engine().Drain(w.comm.Context())
	}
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
		if !w.targets[rank].gate.leaving.Load() && !w.isLost(rank) {
			return false
		}
	}
	return true
}
