package window

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// region is memory of a served window, with the byte displacement at which others find it.
type region struct {
	start int
	mem   []byte
}

// regions are in order, and do not overlap.
type regions []region

// after returns the index of the first region that starts after a displacement.
func (all regions) after(at int) int {
	i, exact := slices.BinarySearchFunc(all, at, func(r region, at int) int { return cmp.Compare(r.start, at) })
	if exact {
		i++
	}
	return i
}

// find returns the memory of a range that is not empty and lies within the regions, or nil.
func (all regions) find(start, length int) []byte {
	i := all.after(start) - 1
	if i < 0 || length <= 0 {
		return nil
	}
	mem, at := all[i].mem, start-all[i].start
	// Regions touch only where displacements are addresses, so their memory does too.
	for j := i + 1; length > len(mem)-at && j < len(all) && all[j].start == all[i].start+len(mem); j++ {
		mem = unsafe.Slice(&mem[0], len(mem)+len(all[j].mem))
	}
	if at >= len(mem) || length > len(mem)-at {
		return nil
	}
	return mem[at:][:length:length]
}

func (w *Window) changeRegions(call string, change func(s *server) error) error {
	if err := w.usable(); err != nil {
		return w.Explain(call, err)
	}
	if w.flavor != Dynamic {
		return w.Explain(call, errs.New(errs.RMAFlavor, "the window is not dynamic"))
	}
	held := w.comm.Engine().Lock()
	defer held.Unlock()
	return w.Explain(call, change(w.server))
}

// Attach adds memory to a dynamic window, and returns its displacement. Each
// is new, and leaves a gap, so an access never strays from one region into another.
func (w *Window) Attach(call string, mem []byte) (disp int, err error) {
	err = w.changeRegions(call, func(s *server) error {
		unit := w.targets[w.comm.Rank()].unit
		if err := s.regions.checkApart(mem, unit); err != nil {
			return err
		}
		if disp = s.lastDisp + 1; disp > (math.MaxInt-len(mem))/unit-1 {
			return errs.New(errs.RMAAttach, "the window has run out of displacements")
		}
		if s.lastDisp = disp + (len(mem)+unit-1)/unit; len(mem) > 0 {
			s.regions = append(s.regions, region{disp * unit, mem})
		}
		return nil
	})
	return disp, err
}

// AttachInPlace is Attach for a window of bytes whose displacements are addresses, as in C.
func (w *Window) AttachInPlace(call string, mem []byte) error {
	return w.changeRegions(call, func(s *server) error {
		start := int(datatype.Bytes(mem).Address())
		i := s.regions.after(start)
		err := s.regions[max(i-1, 0):min(i+1, len(s.regions))].checkApart(mem, 1)
		if err == nil && len(mem) > 0 {
			s.regions = slices.Insert(s.regions, i, region{start, mem})
		}
		return err
	})
}

func (all regions) checkApart(mem []byte, unit int) error {
	for _, r := range all {
		if engine.StartsIn(datatype.Bytes(mem), r.mem) || engine.StartsIn(datatype.Bytes(r.mem), mem) {
			return errs.New(errs.RMAAttach, "the memory overlaps what is attached at displacement %d", r.start/unit)
		}
	}
	return nil
}

// Detach removes the region that starts where mem does.
func (w *Window) Detach(call string, mem []byte) error {
	return w.changeRegions(call, func(s *server) error {
		i := slices.IndexFunc(s.regions, func(r region) bool { return unsafe.SliceData(r.mem) == unsafe.SliceData(mem) })
		switch {
		case i >= 0:
			s.regions = slices.Delete(s.regions, i, i+1)
		case len(mem) > 0:
			return errs.New(errs.RMAAttach, "the memory is not attached")
		}
		return nil
	})
}
