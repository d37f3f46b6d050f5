package engine

// Delay keeps a short send or a task from completing after its work is done, as a library
// without buffers would. The zero value delays. The engine's lock guards it.
type Delay struct {
	over   bool
	parked Handle
}

// End lets the operation complete. Only the checker's handler may call it.
func (d *Delay) End() {
	d.over = true
	if r := d.parked.request; r != nil && d.parked.pending() {
		r.engine.finish(r)
	}
}

// finishUnlessDelayed leaves a delayed request in the stage of one that nothing more can happen to.
func (e *Engine) finishUnlessDelayed(r *Request) {
	if w := r.origin.Watch; w != nil && w.Delay != nil && !w.Delay.over && !r.detached && r.status.Err == nil {
		r.stage, w.Delay.parked = unwanted, r.handle()
		return
	}
	e.finish(r)
}

func (r *Request) isDelayed() bool {
	w := r.origin.Watch
	return w != nil && w.Delay != nil && w.Delay.parked == r.handle()
}
