package window

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Post exposes this rank's part to the origins, until Wait.
func (w *Window) Post(call string, origins comm.Group, promise Assert) error {
	defer w.releasing(call, comm.ProcNull)()
	if err := w.usable(); err != nil {
		return w.Explain(call, err)
	}
	ranks, err := w.ranksOf(origins, &w.lastOrigins)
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
		w.show(call, comm.Posting, promise, ranks...)
		err = w.tell(ranks, tagPosted)
	}
	return w.Explain(call, err)
}

// Wait ends the exposure once all origins have called Complete. Unless block is set, it may return before.
func (w *Window) Wait(call string, block bool) (ended bool, err error) {
	if block {
		defer w.synchronizing(call, comm.ProcNull)()
	}
	var origins expectation
	err = w.begin(0, 0, func() error {
		origins = w.origins
		if !w.posted {
			return outOfTurn("no Post has exposed the window")
		}
		return nil
	})
	if err != nil || !block && !w.isMet(&origins) {
		return false, w.Explain(call, err)
	}
	err = cmp.Or(w.awaitAll(&origins), w.drainInbox())
	w.show(call, comm.Waited, 0)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.posted, w.origins = false, expectation{}
	w.comm.Closed(comm.HoldExposure)
	return true, w.Explain(call, err)
}

// StartEpoch opens an epoch to the targets, once they have all called Post.
func (w *Window) StartEpoch(call string, targets comm.Group, promise Assert) error {
	defer w.synchronizing(call, comm.ProcNull)()
	if err := w.usable(); err != nil {
		return w.Explain(call, err)
	}
	ranks, err := w.ranksOf(targets, &w.lastTargets)
	if err == nil {
		err = w.begin(promise, NoCheck, w.openAll)
	}
	if err != nil {
		return w.Explain(call, err)
	}
	posts := w.expect(ranks, tagPosted)
	if err := w.awaitAll(&posts); err != nil {
		w.all.Store(closed)
		return w.Explain(call, err)
	}
	w.show(call, comm.Started, promise, ranks...)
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
	defer w.releasing(call, everyTarget)()
	var ranks []int
	err := w.begin(0, 0, func() error {
		ranks = w.group
		if !w.all.CompareAndSwap(starting, changing) {
			return outOfTurn("no Start has opened an epoch")
		}
		for _, rank := range ranks {
			w.targets[rank].epoch.Store(untouched)
		}
		return nil
	})
	if err == nil {
		w.comm.Closed(comm.HoldAccess)
		w.show(call, comm.Completing, 0, ranks...)
		err = errors.Join(w.complete(handedOver, ranks...), w.tell(ranks, tagCompleted))
		w.all.Store(closed)
	}
	return w.Explain(call, err)
}

// translation is a group, and its ranks in the window. It never changes.
type translation struct {
	group comm.Group
	ranks []int
}

// ranksOf remembers its answer in last, since programs use the same groups again and again.
func (w *Window) ranksOf(g comm.Group, last *atomic.Pointer[translation]) ([]int, error) {
	if known := last.Load(); known != nil && known.group.SameValue(g) {
		return known.ranks, nil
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
	if err == nil {
		last.Store(&translation{g, ranks})
	}
	return ranks, err
}

// countedIn is the row that counts the messages with a tag, which a direct window need not send.
var countedIn = [...]row{tagPosted: rowPosts, tagCompleted: rowCompletes}

// tell announces a Post or a Complete.
func (w *Window) tell(ranks []int, tag int) (err error) {
	if w.server != nil {
		for _, rank := range ranks {
			err = cmp.Or(err, w.comm.SendBytes(nil, rank, tag))
		}
		return err
	}
	if err := w.trouble(); err != nil {
		return err
	}
	for _, rank := range ranks {
		w.control.word(w.rank, countedIn[tag], rank).Add(1) // which publishes what this rank has stored
		w.wake(rank, tag)
	}
	return nil
}

// due returns the word in which a rank of a direct window announces what this one expects, and the count that says so.
// Between two ranks, Posts and Completes take turns.
func (w *Window) due(rank, tag int) (word *atomic.Uint32, count uint32) {
	if tag == tagPosted {
		return w.control.word(rank, rowPosts, w.rank), w.control.word(w.rank, rowCompletes, rank).Load() + 1
	}
	return w.control.word(rank, rowCompletes, w.rank), w.control.word(w.rank, rowPosts, rank).Load()
}

// expectation is an announcement from each of some ranks.
type expectation struct {
	ranks   []int
	tag     int
	handles []engine.Handle // of a served window
}

func (w *Window) expect(ranks []int, tag int) expectation {
	x := expectation{ranks: ranks, tag: tag}
	if w.server != nil {
		for _, rank := range ranks {
			x.handles = append(x.handles, w.comm.Irecv(comm.NewTransfer("", datatype.Buffer{}, rank, tag)))
		}
	}
	return x
}

// isMet polls, and reports whether awaitAll would return at once.
func (w *Window) isMet(x *expectation) bool {
	if w.server != nil {
		return engine.AllComplete(x.handles)
	}
	w.attend()
	return w.progress() != nil || w.trouble() != nil || !slices.ContainsFunc(x.ranks, func(rank int) bool {
		word, count := w.due(rank, x.tag)
		return !reached(word.Load(), count)
	})
}

func (w *Window) awaitAll(x *expectation) error {
	if w.server != nil || len(x.ranks) == 0 {
		return waitAll(x.handles)
	}
	err := w.trouble()
	for i := 0; i < len(x.ranks) && err == nil; i++ {
		word, count := w.due(x.ranks[i], x.tag)
		err = w.await(word, count, x.ranks[i], x.tag)
	}
	return err
}
