package abi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/window"
)

type win struct {
	object
	core *window.Window
	// The predefined attributes, which C reads in place.
	start               uintptr
	size                int
	unit, flavor, model int32

	parts mappedParts

	// Only under the checker.
	created  *exposure
	attached exposures
}

var windows = table[win]{kind: winKind}

func (*Call) window(h handle) *win { return windows.get(h) }

func (w *win) members(call string) *comm.Comm     { return must(w.core.Comm(call)) }
func (w *win) name(call string) string            { return must(w.members(call).Name(call)) }
func (w *win) rename(call, name string)           { check(w.members(call).SetName(call, name)) }
func (w *win) info(call string) map[string]string { return must(w.members(call).Info(call)) }

func (w *win) addInfo(call string, hints map[string]string) {
	check(w.members(call).SetInfo(call, hints))
}

func (c *Call) newWindow(on *communicator, spec window.Spec, result address) *win {
	result.set(mpiWinNull)
	w := &win{object: object{kind: winKind}, core: must(window.New(c.name(), on.core, spec))}
	w.start, w.size = startOf(w.core.Local()), len(w.core.Local())
	w.unit, w.flavor, w.model = int32(spec.Unit), int32(spec.Flavor), mpiWinUnified
	result.set(windows.share(&w.handle, w))
	return w
}

// startOf is NULL for no memory.
func startOf(mem []byte) uintptr {
	if len(mem) == 0 {
		return 0
	}
	return addressOf(&mem[0])
}

func memoryAt(base address, size int) []byte {
	if size < 0 {
		fail(errs.Size, "the size %d is negative", size)
	}
	return array[byte](base, size)
}

func (c *Call) createWindow(base address, size, unit int, hints map[string]string, on *communicator, result address) {
	spec := window.Spec{Flavor: window.Created, Unit: unit, Info: hints}
	spec.Refusal = attempt(func() { spec.Mem = memoryAt(base, size) })
	created := newExposure(spec.Mem, on.core.Size() == 1)
	w := c.newWindow(on, spec, result)
	w.start, w.created = uintptr(base), created
}

func (c *Call) allocateWindow(flavor window.Flavor, size, unit int, hints map[string]string, on *communicator, base, result address) {
	base.setPointer(c.newWindow(on, window.Spec{Flavor: flavor, Size: size, Unit: unit, Info: hints}, result).start)
}

func (c *Call) createDynamicWindow(hints map[string]string, on *communicator, result address) {
	c.newWindow(on, window.Spec{Flavor: window.Dynamic, Unit: 1, Info: hints}, result)
}

func (c *Call) sharedQuery(w *win, rank int, size, unit ints, base address) {
	mem, n, err := w.core.SharedQuery(c.name(), rank)
	size.set(len(must(mem, err)))
	unit.set(n)
	base.setPointer(startOf(mem))
}

func (c *Call) attach(w *win, base address, size int) {
	mem := memoryAt(base, size)
	attached := newExposure(mem, false)
	check(w.core.AttachInPlace(c.name(), mem))
	w.attached.add(attached)
}

func (c *Call) detach(w *win, base address) {
	var mem []byte
	if base >= firstPage {
		mem = memoryAt(base, 1)[:0]
		w.attached.end(uintptr(base))
	}
	check(w.core.Detach(c.name(), mem))
}

func (c *Call) freeWindow(p address) {
	w := windows.get(p.handle())
	w.created.review(true) // before an attribute's callback can free it
	w.attached.endAll()
	check(w.deleteAttributes())
	check(w.closing().Free(c.name()))
	w.unpublish()
	windows.free(p, mpiWinNull)
}

func (c *Call) getWinAttr(w *win, number int, result address, found ints) {
	if number < mpiWinBase || number > mpiWinModel {
		c.getAttr(w, number, result, found)
		return
	}
	if number == mpiWinBase {
		result.setPointer(w.start)
	} else {
		c.giveAttribute(result, [...]ints{intAt(&w.unit), intAt(&w.size), intAt(&w.flavor), intAt(&w.model)}[number-mpiWinDispUnit])
	}
	found.set(1)
}

func (c *Call) fence(promise int, w *win) { check(w.closing().Fence(c.name(), window.Assert(promise))) }

func (c *Call) openEpoch(how func(*window.Window, string, comm.Group, window.Assert) error, g comm.Group, promise int, w *win) {
	check(how(w.closing(), c.name(), g, window.Assert(promise)))
}

func (c *Call) synchronize(how func(*window.Window, string) error, w *win) {
	check(how(w.closing(), c.name()))
}

func (c *Call) waitWindow(w *win) { must(w.core.Wait(c.name(), true)) }

func (c *Call) testWindow(w *win, result ints) { result.setFlag(must(w.core.Wait(c.name(), false))) }

func (c *Call) lock(how, rank, promise int, w *win) {
	if how != mpiLockExclusive && how != mpiLockShared {
		fail(errs.Locktype, "%d is neither MPI_LOCK_EXCLUSIVE nor MPI_LOCK_SHARED", how)
	}
	check(w.closing().Lock(c.name(), how == mpiLockExclusive, rank, window.Assert(promise)))
}

func (c *Call) unlock(rank int, w *win) { check(w.closing().Unlock(c.name(), rank)) }

func (c *Call) lockAll(promise int, w *win) {
	check(w.closing().LockAll(c.name(), window.Assert(promise)))
}

func (c *Call) flush(local bool, rank int, w *win) {
	check(w.core.Flush(c.name(), rank, local))
	w.open(rank)
}

func (c *Call) flushAll(local bool, w *win) { check(w.core.FlushAll(c.name(), local)) }
