package engine

// What a rank needs whose callers are the threads of a C program.

// ServeThreads says that the callers are such threads. Letting another
// goroutine run would cost one of them two trips through the kernel, so they leave that to it.
func (e *Engine) ServeThreads() { e.threads.Store(true) }

// deferral is the tasks whose next step only a caller may take.
type deferral struct {
	tasks    []*Request
	onCaller func() bool
}

// Defer has Step, which must return false at once, called again on a goroutine for which onCaller holds.
func (r *Request) Defer(onCaller func() bool) {
	e := r.engine
	r.left++
	e.deferred.tasks, e.deferred.onCaller = append(e.deferred.tasks, r), onCaller
	for _, s := range e.inSleep {
		e.rouse(s)
	}
}

func (d *deferral) due() bool { return len(d.tasks) > 0 && d.onCaller() }

func (e *Engine) runDeferred() {
	tasks := e.deferred.tasks
	e.deferred.tasks = nil
	for _, r := range tasks {
		e.stepHeld(r)
	}
}

// Refusal takes the result of an operation that has failed to start, and returns nil for any other.
// Only the goroutine that got h from its call may ask.
func (h Handle) Refusal() error {
	if h.request == nil || !h.request.refused {
		return nil
	}
	return h.Wait().Err
}
