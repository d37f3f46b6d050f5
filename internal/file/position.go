package file

import (
	"errors"
	"io"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// SetView is collective, and sets both pointers to zero.
func (f *File) SetView(call string, given View, info map[string]string, refusal error) error {
	var h hints
	var old *view
	check := func() error {
		old, h = f.view, f.hints.with(info, f.comm.Size())
		return errors.Join(refusal, f.checkNoSplit())
	}
	return f.collective(call, kindSetView, check, func() error {
		// All ranks are here, so the shared pointer is at rest.
		v, err := f.resolve(given, old)
		var alike comm.Same
		if err == nil {
			alike = comm.Same{Name: "the data representation, or the size of the etype,", Value: v.fingerprint()}
		}
		reset := func() error { return f.setShared(0) }
		if err := f.onFirstRank(err, reset, append(h.same(), alike)...); err != nil {
			return err
		}
		same, err := sameOnAll(f.comm, v)
		v.differs = !same
		return f.commit(err, func() {
			f.view, f.position = v, 0
			f.adopt(h, info)
		})
	})
}

func (f *File) resolve(given View, old *view) (*view, error) {
	if sequential := f.mode&Sequential != 0; sequential != (given.Disp == DisplacementCurrent) {
		return nil, errs.New(errs.Arg, "the displacement is %d; DisplacementCurrent goes with Sequential, and only with it", given.Disp)
	} else if sequential {
		offset, err := f.words.apply(sharedPointer, add, 0)
		if err == nil {
			given.Disp, err = old.byteOffset(offset)
		}
		if err != nil {
			return nil, err
		}
	}
	return newView(given, f.mode)
}

func (f *File) setShared(offset int64) error {
	_, err := f.words.apply(sharedPointer, store, offset)
	return err
}

// seek resolves an offset in etypes. Whence is as for io.Seeker.
func (f *File) seek(v *view, offset int64, whence int, current int64) (int64, error) {
	var base int64
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		base = current
	case io.SeekEnd:
		size, err := f.storage.size()
		if err != nil {
			return 0, err
		}
		base = v.end(size)
	default:
		return 0, errs.New(errs.Arg, "whence is %d", whence)
	}
	if offset < -base || offset > maxOffset-base {
		return 0, errs.New(errs.Arg, "the offset %d from %d is outside the view", offset, base)
	}
	return base + offset, nil
}

// SeekIndividual moves the individual pointer, and returns it.
func (f *File) SeekIndividual(call string, offset int64, whence int) (int64, error) {
	if err := f.lock(); err != nil {
		return 0, f.explain(call, err)
	}
	if whence == io.SeekEnd {
		defer f.looked()
	}
	defer f.mu.Unlock()
	position, err := f.seek(f.view, offset, whence, f.position)
	if err = errors.Join(f.mode.checkSeekable(), err); err != nil {
		return 0, f.explain(call, err)
	}
	f.position = position
	return position, nil
}

// SeekShared moves the shared pointer. It is collective.
func (f *File) SeekShared(call string, offset int64, whence int) error {
	var v *view
	check := func() error { return f.mode.checkSeekable() }
	move := func() error {
		current, err := f.words.apply(sharedPointer, add, 0)
		if err == nil {
			current, err = f.seek(v, offset, whence, current)
		}
		if err != nil {
			return err
		}
		return f.setShared(current)
	}
	return f.collective(call, kindSeekShared, check, func() error {
		v = f.view // only a collective changes it
		if v.differs {
			return errViewsDiffer
		}
		return f.onFirstRank(nil, move, comm.Same{Name: "the offset", Value: offset}, comm.Same{Name: "whence", Value: int64(whence)})
	})
}

// PositionShared returns the shared pointer, after this rank's earlier calls have moved it.
func (f *File) PositionShared(call string) (int64, error) {
	if err := f.lock(); err != nil {
		return 0, f.explain(call, err)
	}
	turn, _ := f.claims.take()
	defer f.running.begin().Done()
	f.mu.Unlock()
	f.claims.await(turn, f.comm.Engine())
	defer f.claims.leave()
	offset, err := f.words.apply(sharedPointer, add, 0)
	f.looked()
	return offset, f.explain(call, err)
}

// ByteOffset returns where in the file an offset of the view is.
func (f *File) ByteOffset(call string, offset int64) (int64, error) {
	if err := f.lock(); err != nil {
		return 0, f.explain(call, err)
	}
	defer f.mu.Unlock()
	at, err := f.view.byteOffset(offset)
	return at, f.explain(call, err)
}
