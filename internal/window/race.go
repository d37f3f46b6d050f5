//go:build race

package window

// showOrder is for the race detector, which sees no order that passes through shared memory. The engine's lock stands
// in for it. Messages take that anyway, and this takes it around a peer's accesses and at each step of synchronization.
func (w *Window) showOrder() { w.comm.Engine().Halted() }
