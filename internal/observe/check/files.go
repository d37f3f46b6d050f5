package check

import (
	"container/list"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// fileState is the nonblocking calls on one file that later ones must reckon with. The checker's mutex guards it.
type fileState struct {
	split                *operation
	ordered, independent list.List               // of the operations on the shared pointer
	writes               map[*operation]struct{} // those whose accesses have not ended
}

func (f *fileState) listOf(o *operation) *list.List {
	if o.event.Place > 0 {
		return &f.ordered
	}
	return &f.independent
}

// startOnFile judges a call by those that are pending on its file. Any other event passes.
func (c *checker) startOnFile(o *operation) {
	e := o.event
	if !e.Shared && !e.Lasts && e.Way == 0 {
		return
	}
	split, mixed := c.joinFile(o)
	switch {
	case split != nil && (e.Split || !e.Shared || !split.event.Shared): // Tutti defines the order on the shared pointer
		c.failOn(e.Comm, finding{duringSplit, "on " + e.Comm.Title(), []string{split.side("has had no End"), o.side("starts meanwhile")}})
	case mixed != nil:
		c.note(o.site, finding{sharedMix, "on " + e.Comm.Title(), []string{mixed.side("has not been completed"), o.side("starts meanwhile")}})
	}
}

// joinFile returns the pending split collective if o is a collective, and a
// pending call whose order with o on the shared pointer the standard leaves open.
func (c *checker) joinFile(o *operation) (split, mixed *operation) {
	e := o.event
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.files[e.Comm.Context()]
	if f == nil {
		return nil, nil
	}
	if e.Lasts { // it waits for the earlier accesses
		for write := range f.writes {
			c.endWriteLocked(write)
		}
	}
	first := f.ordered.Front()
	if e.Place > 0 {
		split = f.split
		if first == nil {
			first = f.independent.Front()
		}
	}
	if e.Shared && first != nil {
		mixed, _ = first.Value.(*operation)
	}
	o.file = f
	if e.Split && split == nil {
		f.split = o
	}
	if e.Shared && !e.Blocking {
		o.onPointer = f.listOf(o).PushBack(o)
	}
	return split, mixed
}

// leaveFileLocked needs the checker's mutex.
func (o *operation) leaveFileLocked() {
	if o.file != nil && o.file.split == o {
		o.file.split = nil
	}
	if o.onPointer != nil {
		o.file.listOf(o).Remove(o.onPointer)
	}
	if o.access != nil && !o.event.OneSided {
		o.checker.endWriteLocked(o)
	}
}

// startWrite keeps a write until it completes.
func (c *checker) startWrite(o *operation) {
	e, a := o.event, newAccess(o, "writes")
	if a.data = digest(e); e.Place > 0 {
		a.epoch, a.lasts = epochID{collective, e.Place}, true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.files[e.Comm.Context()]; f != nil && !e.Comm.Spans() {
		a.period = c.beginLocked()
		o.file, o.access, f.writes[o] = f, a, struct{}{}
	}
}

func (c *checker) endWriteLocked(o *operation) {
	if _, open := o.file.writes[o]; !open {
		return
	}
	delete(o.file.writes, o)
	a, end := o.access, c.order.end()
	if a.end.passed != nil {
		end.passed = a.end.passed
	}
	a.end = end
	c.sendAccesses(partners(o.event.Comm)[0], o.event.Comm, []*access{a})
}

// pendingSplit returns the side of a file's Begin that has had no End, if there is one.
func (c *checker) pendingSplit(file *comm.Comm) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if f := c.files[file.Context()]; f != nil && f.split != nil {
		return []string{f.split.side("has had no End")}
	}
	return nil
}
