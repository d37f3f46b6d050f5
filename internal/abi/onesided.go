package abi

import (
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/window"
)

// target is the arguments that say where in a window an access goes.
type target struct {
	rank, disp, count int
	of                handle
}

func (t target) layout() option.Layout {
	b := data{at: firstPage, count: t.count, of: t.of}.buffer()
	return option.Layout{Type: b.Type, Count: b.Count}
}

func (c *Call) oneSided(w *win, t target, a *window.Access) {
	a.Call, a.Target, a.Disp, a.Layout = c.name(), t.rank, t.disp, t.layout()
	if c.form == blocking {
		check(w.core.Do(a))
	} else {
		c.deliver(&w.object, w.core.Start(a))
	}
}

func (c *Call) put(d data, t target, w *win) {
	if c.form == blocking {
		c.copy(window.Put, d, t, w)
	} else {
		c.oneSided(w, t, &window.Access{Verb: window.Put, Origin: d.buffer()})
	}
}

func (c *Call) get(d data, t target, w *win) {
	if c.form == blocking {
		c.copy(window.Get, d, t, w)
	} else {
		c.oneSided(w, t, &window.Access{Verb: window.Get, Result: d.buffer()})
	}
}

func (c *Call) copy(verb window.Verb, d data, t target, w *win) {
	own := d.buffer()
	check(w.core.Copy(own, t.rank, t.disp, t.layout(), verb, c.name()))
	// With no items, the datatype may be null.
	if w.open(t.rank) && own.Count > 0 && own.Type.IsBlock() {
		guest.answers.keep(blockSize, d.of, own.Type.Size())
	}
}

func (c *Call) accumulate(d data, t target, o *op, w *win) {
	c.oneSided(w, t, &window.Access{Verb: window.Accumulate, Origin: d.buffer(), Op: o.bindRemote(committed(t.of))})
}

func (c *Call) getAccumulate(origin, result data, t target, o *op, w *win) {
	a := window.Access{Verb: window.GetAccumulate, Result: result.buffer(), Op: o.bindRemote(committed(t.of))}
	if a.Op != reduce.NoOp {
		a.Origin = origin.buffer()
	}
	c.oneSided(w, t, &a)
}

func (t *dtype) one(at address) data { return data{at: at, count: 1, of: t.handle} }

func (c *Call) fetchAndOp(origin, result address, t *dtype, rank, disp int, o *op, w *win) {
	if !t.permanent {
		fail(errs.Type, "%v is not predefined", t)
	}
	if !w.fetchWord(origin, 0, result, t, rank, disp, o.bindRemote(t)) {
		c.getAccumulate(t.one(origin), t.one(result), target{rank, disp, 1, t.handle}, o, w)
	}
}

// fetchWord reports whether an atomic access was one that the core can finish at once. Compare may be 0.
func (w *win) fetchWord(origin, compare, result address, t *dtype, rank, disp int, o reduce.Op) bool {
	if o == reduce.NoOp {
		origin = result
	}
	if origin < firstPage || result < firstPage {
		return false
	}
	var expected []byte
	size := t.core.Size()
	if compare != 0 {
		expected = array[byte](compare, size)
	}
	return w.core.FetchWord(rank, disp, t.core, o, array[byte](origin, size), expected, array[byte](result, size))
}

func (c *Call) compareAndSwap(origin, compare, result address, t *dtype, rank, disp int, w *win) {
	if !t.permanent || t.families&(bitwise|logical) == 0 {
		fail(errs.Type, "%v is no predefined integer, logical or byte", t)
	}
	if w.fetchWord(origin, need(uintptr(compare)), result, t, rank, disp, reduce.Replace) {
		return
	}
	a := window.Access{Verb: window.CompareAndSwap, Origin: t.one(origin).buffer(), Result: t.one(result).buffer()}
	a.Compare = append(a.Compare, array[byte](compare, t.core.Size())...)
	c.oneSided(w, target{rank, disp, 1, t.handle}, &a)
}
