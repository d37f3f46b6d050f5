package window

import (
	"math"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// changeRegions calls change while no access looks at w.regions. If that has removed
// memory from a direct window, it returns once no rank is copying to or from there.
func (w *Window) changeRegions(change func() (removed bool, err error)) error {
	if w.server != nil {
		w.server.mu.Lock()
		defer w.server.mu.Unlock()
		_, err := change()
		return err
	}
	removed, err := w.publishRegions(change)
	if !removed {
		return err
	}
	for origin := range w.targets {
		visits := w.control.word(origin, rowVisits, w.rank)
		seen := visits.Load()
		for b := (backoff{}); seen%2 == 1 && visits.Load() == seen; b.pause() {
			if b.patient() && (w.isLost(origin) || w.halted() != nil) {
				break
			}
		}
	}
	return err
}

func (w *Window) publishRegions(change func() (bool, error)) (removed bool, err error) {
	r := w.targets[w.rank].remote
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.latch(); err != nil {
		return false, err
	}
	defer r.unlatch()
	removed, err = change()
	r.gate.root.Store(uint64(uintptr(unsafe.Pointer(w.regions.byStart)))) // w.regions keeps the tree alive
	if removed {
		r.gate.generation.Add(1)
	}
	return removed, err
}

func (w *Window) changeDynamic(call string, change func() (removed bool, err error)) error {
	if err := w.usable(); err != nil {
		return w.Explain(call, err)
	}
	if w.flavor != Dynamic {
		return w.Explain(call, errs.New(errs.RMAFlavor, "the window is not dynamic"))
	}
	return w.Explain(call, w.changeRegions(change))
}

// Attach adds memory to a dynamic window, and returns its displacement. Each
// is new, and leaves a gap, so an access never strays from one region into another.
func (w *Window) Attach(call string, mem []byte) (disp int, err error) {
	err = w.changeDynamic(call, func() (bool, error) {
		all, unit := &w.regions, w.targets[w.rank].unit
		if err := all.checkApart(mem, unit); err != nil {
			return false, err
		}
		disp = all.lastDisp + 1
		if disp > (math.MaxInt-len(mem))/unit-1 {
			return false, errs.New(errs.RMAAttach, "the window has run out of displacements")
		}
		all.lastDisp = disp + (len(mem)+unit-1)/unit
		all.add(disp*unit, mem)
		return false, nil
	})
	return disp, err
}

// AttachInPlace is Attach for a window of bytes whose displacements are addresses, as in C.
func (w *Window) AttachInPlace(call string, mem []byte) error {
	return w.changeDynamic(call, func() (bool, error) {
		err := w.regions.checkApart(mem, 1)
		if err == nil {
			w.regions.add(int(addressOf(mem)), mem)
		}
		return false, err
	})
}

// Detach removes the region that starts where mem does.
func (w *Window) Detach(call string, mem []byte) error {
	return w.changeDynamic(call, func() (bool, error) {
		removed := w.regions.remove(mem)
		if !removed && len(mem) > 0 {
			return false, errs.New(errs.RMAAttach, "the memory is not attached")
		}
		return removed, nil
	})
}
