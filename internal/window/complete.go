package window

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/engine"
)

// reach says how far accesses must have got.
type reach uint8

const (
	locally    reach = iota // their buffers are free
	handedOver              // and they take effect before the target's Fence or Wait returns
	remotely                // and they have taken effect
)

func reachOf(local bool) reach {
	if local {
		return locally
	}
	return remotely
}

// complete waits for the accesses so far to some targets.
func (w *Window) complete(how reach, ranks ...int) (err error) {
	if w.watched {
		defer w.copyBack(w.recalledFrom(ranks))
	}
	if w.server != nil {
		var handles []engine.Handle
		for _, rank := range ranks {
			handles = w.requestCompletion(handles, how, rank)
		}
		return waitAll(handles)
	}
	if !w.flavor.allocates() {
		for i := 1; i < len(ranks); i++ { // so that the targets work at the same time
			w.targets[ranks[i]].remote.prompt(how)
		}
		for _, rank := range ranks {
			if failure := w.targets[rank].remote.complete(how); err == nil {
				err = failure
			}
		}
	}
	memoryFence()
	w.showOrder()
	return err
}

func (w *Window) completeAll(how reach) error { return w.complete(how, w.ranks...) }

func waitAll(handles []engine.Handle) (err error) {
	if len(handles) > 0 {
		engine.WaitAll(handles, nil, func(failure error) { err = cmp.Or(err, failure) })
	}
	return err
}
