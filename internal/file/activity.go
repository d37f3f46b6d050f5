package file

import "sync"

// activity counts the accesses that have begun. Its methods need the file's lock.
type activity struct{ current *sync.WaitGroup }

// begin returns the group whose Done ends the access.
func (a *activity) begin() *sync.WaitGroup {
	if a.current == nil {
		a.current = new(sync.WaitGroup)
	}
	a.current.Add(1)
	return a.current
}

// mark returns a wait for the accesses since the last mark. Later ones do not
// count, as they may be queued behind the waiter.
func (a *activity) mark() (wait func()) {
	earlier := a.current
	if a.current = nil; earlier == nil {
		return func() {}
	}
	return earlier.Wait
}
