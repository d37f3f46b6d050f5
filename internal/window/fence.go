package window

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// Fence ends and begins an epoch on all ranks.
func (w *Window) Fence(call string, promise Assert) error {
	if w.observed() {
		w.recall(everyTarget)
		w.show(call, comm.Fencing, promise)
		defer w.comm.Enter(call, comm.Usage{Promise: promise})()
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
	w.showOrder()
	err = cmp.Or(w.completeAll(handedOver), w.barrier())
	w.show(call, comm.Fenced, promise)
	if promise&NoSucceed != 0 {
		w.all.Store(closed)
	} else {
		w.all.Store(fenceIdle)
	}
	return w.Explain(call, err)
}

// barrier returns when all ranks have entered the fence, and what they have handed over to this one has taken effect.
func (w *Window) barrier() error {
	if w.server != nil {
		return w.comm.Barrier()
	}
	if err := w.trouble(); err != nil {
		return err
	}
	gates := w.control.gates
	count := gates[w.rank].fences.Add(1) // which publishes this rank's stores, and its rings' tails
	for rank := range gates {
		w.wake(rank, tagFenced)
	}
	var err error
	for rank := 0; rank < len(gates) && err == nil; rank++ {
		err = w.await(&gates[rank].fences, count, rank, tagFenced)
	}
	if w.inbox.cursors == nil {
		return err
	}
	if err == nil {
		w.fenced.Store(count)
	}
	err = cmp.Or(err, w.drainInbox())
	gates[w.rank].settled.Store(count) // also after a failure, which others may not have had
	return err
}
