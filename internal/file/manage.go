package file

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// collective runs a blocking collective in its turn, once this rank's earlier accesses have
// finished. Check, unless nil, runs at once and under the lock. Body runs if it passed on all ranks.
func (f *File) collective(call string, k kind, check, body func() error) error {
	if err := f.lock(); err != nil {
		return f.explain(call, err)
	}
	defer f.comm.Enter(call, comm.Usage{Shared: k == kindSeekShared})()
	var own error
	if check != nil {
		own = check()
	}
	awaitEarlier := f.running.mark()
	turn, _ := f.collectives.take()
	claims := k == kindSetView || k == kindSeekShared
	var claimTurn ticket
	if claims {
		claimTurn, _ = f.claims.take()
		f.orderedPending.Add(1)
	}
	f.mu.Unlock()
	f.collectives.await(turn, f.comm.Engine())
	defer f.collectives.leave()
	if claims {
		f.claims.await(claimTurn, nil)
		defer f.leaveOrdered()
	}
	awaitEarlier()
	_, err := f.meet(k, own, nil)
	if err == nil {
		err = body()
	}
	return f.explain(call, err)
}

// onFirstRank runs act on rank 0 once all ranks agree, and returns when that is done.
func (f *File) onFirstRank(own error, act func() error, values ...comm.Same) error {
	err := f.comm.Agree(own, values...)
	if err != nil {
		return err
	}
	if f.comm.Rank() == 0 {
		err = classify(act())
	}
	return f.comm.Agree(err)
}

// Sync moves the writes that the ranks have started to storage. It is collective.
func (f *File) Sync(call string) error {
	return f.collective(call, kindSync, nil, func() error {
		if f.mode&ReadOnly != 0 {
			return nil
		}
		return f.comm.Agree(f.storage.sync())
	})
}

// SetSize truncates or extends the file. It is collective.
func (f *File) SetSize(call string, size int64) error {
	return f.resize(call, kindSetSize, size, func() error { return f.storage.truncate(size) })
}

// Preallocate reserves storage for the first size bytes. It is collective.
func (f *File) Preallocate(call string, size int64) error {
	return f.resize(call, kindPreallocate, size, func() error { return f.storage.preallocate(size) })
}

func (f *File) resize(call string, k kind, size int64, act func() error) error {
	check := func() error {
		if size < 0 {
			return errs.New(errs.Arg, "the size %d is negative", size)
		}
		return errors.Join(f.mode.checkAccess(true), f.mode.checkSeekable(), f.checkIdle())
	}
	return f.collective(call, k, check, func() error {
		return f.onFirstRank(nil, act, comm.Same{Name: "the size", Value: size})
	})
}

// Size returns the file's length in bytes.
func (f *File) Size(call string) (int64, error) {
	if err := f.lock(); err != nil {
		return 0, f.explain(call, err)
	}
	f.mu.Unlock()
	size, err := f.storage.size()
	f.looked()
	return size, f.explain(call, err)
}

// SetAtomicity is collective, and applies to the accesses that start after it.
func (f *File) SetAtomicity(call string, atomic bool) error {
	return f.collective(call, kindSetAtomicity, nil, func() error {
		same := comm.Same{Name: "the atomicity", Value: bit(atomic)}
		return f.commit(f.comm.Agree(nil, same), func() { f.atomic = atomic })
	})
}

// commit changes the file's state, unless the ranks have failed to agree.
func (f *File) commit(err error, change func()) error {
	if err == nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		change()
	}
	return err
}

// SetInfo changes hints. It is collective.
func (f *File) SetInfo(call string, info map[string]string) error {
	var h hints
	check := func() error {
		h = f.hints.with(info, f.comm.Size())
		return nil
	}
	return f.collective(call, kindSetInfo, check, func() error {
		return f.commit(f.comm.Agree(nil, h.same()...), func() { f.adopt(h, info) })
	})
}
