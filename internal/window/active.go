package window

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// The tags of the empty messages between Post and Start, and between Complete and Wait.
const (
	tagPosted = iota
	tagCompleted
)

// Fence ends and begins an epoch on all ranks.
func (w *Window) Fence(call string, promise Assert) error {
	if w.observed() {
		w.recall(everyTarget)
		defer w.comm.Enter(call, comm.Usage{})()
	}
	err := w.begin(promise, NoStore|NoPut|NoPrecede|NoSucceed, func() error {
		if err := w.exposureEpoch(); err != nil {
			return err
		}
		w.all.CompareAndSwap(fenceInUse, fenceIdle)
		return w.openAll()
	})
	if err != nil {
		return w.Explain(call, err)
	}
	err = cmp.Or(w.completeAll(remotely), w.comm.Barrier())
	if promise&NoSucceed != 0 {
		w.all.Store(closed)
	} else {
		w.all.Store(fenceIdle)
	}
	return w.Explain(call, err)
}

func (w *Window) ranksOf(g comm.Group) ([]int, error) {
	if err := w.usable(); err != nil {
		return nil, err
	}
	ranks := make([]int, g.Size())
	for i := range ranks {
		ranks[i] = i
	}
	own, err := w.comm.Group("")
	if err == nil {
		ranks, err = g.TranslateRanks("", ranks, own)
	}
	if i := slices.Index(ranks, comm.Undefined); i >= 0 {
		return nil, errs.New(errs.Group, "rank %d of the group is not in the window", i)
	}
	return ranks, err
}

func (w *Window) tell(ranks []int, tag int) (err error) {
	for _, rank := range ranks {
		err = cmp.Or(err, w.comm.SendBytes(nil, rank, tag))
	}
	return err
}

func (w *Window) expect(ranks []int, tag int) []engine.Handle {
	handles := make([]engine.Handle, len(ranks))
	for i, rank := range ranks {
		handles[i] = w.comm.Irecv(comm.NewTransfer("", datatype.Buffer{}, rank, tag))
	}
	return handles
}

func waitAll(handles []engine.Handle) (err error) {
	engine.WaitAll(handles, nil, func(failure error) { err = cmp.Or(err, failure) })
	return err
}

// Post exposes this rank's part to the origins, until Wait.
func (w *Window) Post(call string, origins comm.Group, promise Assert) error {
	defer w.synchronizing(call, comm.ProcNull)()
	ranks, err := w.ranksOf(origins)
	if err == nil {
		err = w.begin(promise, NoCheck|NoStore|NoPut, func() error {
			if err := w.exposureEpoch(); err != nil {
				return err
			}
			w.all.CompareAndSwap(fenceIdle, closed)
			w.posted, w.origins = true, w.expect(ranks, tagCompleted)
			w.comm.Opened(call, comm.HoldExposure)
			return nil
		})
	}
	if err == nil {
		err = w.tell(ranks, tagPosted)
	}
	return w.Explain(call, err)
}

// Wait ends the exposure once all origins have called Complete. Unless block is set, it may return before.
func (w *Window) Wait(call string, block bool) (ended bool, err error) {
	if block {
		defer w.synchronizing(call, comm.ProcNull)()
	}
	var origins []engine.Handle
	err = w.begin(0, 0, func() error {
		if origins = w.origins; !w.posted {
			return outOfTurn("no Post has exposed the window")
		}
		return nil
	})
	if err != nil || !block && !engine.AllComplete(origins) {
		return false, w.Explain(call, err)
	}
	err = waitAll(origins)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.posted, w.origins = false, nil
	w.comm.Closed(comm.HoldExposure)
	return true, w.Explain(call, err)
}

// StartEpoch opens an epoch to the targets, once they have all called Post.
func (w *Window) StartEpoch(call string, targets comm.Group, promise Assert) error {
	defer w.synchronizing(call, comm.ProcNull)()
	ranks, err := w.ranksOf(targets)
	if err == nil {
		err = w.begin(promise, NoCheck, w.openAll)
	}
	if err != nil {
		return w.Explain(call, err)
	}
	if err := waitAll(w.expect(ranks, tagPosted)); err != nil {
		w.all.Store(closed)
		return w.Explain(call, err)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, rank := range ranks {
		w.targets[rank].epoch.Store(started)
	}
	w.group = ranks
	w.comm.Opened(call, comm.HoldAccess)
	w.all.Store(starting)
	return nil
}

// Complete ends the epoch that StartEpoch opened.
func (w *Window) Complete(call string) error {
	defer w.synchronizing(call, everyTarget)()
	var ranks []int
	err := w.begin(0, 0, func() error {
		if ranks = w.group; !w.all.CompareAndSwap(starting, changing) {
			return outOfTurn("no Start has opened an epoch")
		}
		for _, rank := range ranks {
			w.targets[rank].epoch.Store(untouched)
		}
		return nil
	})
	if err == nil {
		w.comm.Closed(comm.HoldAccess)
		err = errors.Join(w.complete(remotely, ranks...), w.tell(ranks, tagCompleted))
		w.all.Store(closed)
	}
	return w.Explain(call, err)
}
