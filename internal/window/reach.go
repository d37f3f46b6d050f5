package window

import (
	"cmp"
	"errors"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// A Put or Get that starts with a run this long is copied once, by the kernel, rather than twice through a queue.
const minKernelRun = 16 << 10

// access starts an access to a remote part. Unless a request is wanted, the call that completes it reports its error.
func (r *remote) access(t *target, p *plan, wantRequest bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	var err error
	if r.pid == 0 {
		err = r.accessHere(t, p)
	} else {
		err = r.accessThere(p)
	}
	switch {
	case !wantRequest:
		r.fail(err)
		return nil
	case err != nil:
		return err
	}
	return r.completeLocked(locally)
}

// check returns an error unless all of an access lies in the part's regions. If they are one range,
// whole is set, and the address is that of the access's lowest byte.
func (r *remote) check(p *plan) (address uintptr, whole bool, err error) {
	lo, hi := p.at.Type.Span(p.at.Count)
	address, err = r.find(p.at.Offset+lo, hi-lo)
	if err == nil || !errors.Is(err, errs.RMARange) {
		return address, true, err
	}
	for disp, length := range p.at.Type.Runs(0, p.size) {
		if _, err := r.find(p.at.Offset+disp, length); err != nil {
			return 0, false, err
		}
	}
	return 0, false, nil
}

func (r *remote) accessHere(t *target, p *plan) error {
	r.toggleVisit()
	defer r.toggleVisit()
	address, whole, err := r.check(p)
	switch {
	case err != nil:
		return err
	case whole:
		lo, _ := p.at.Type.Span(p.at.Count)
		p.at.Base, p.at.Offset = datatype.Bytes(memoryAt(address, 1)).Base, -lo
		return r.window.apply(t, p)
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for offset, n := 0, 0; offset < p.size && err == nil; offset += n {
		n = p.piece(offset, maxPiece)
		err = r.performNow(s, p, offset, n)
	}
	return err
}

func (r *remote) accessThere(p *plan) error {
	if _, _, err := r.check(p); err != nil {
		return err
	}
	flags, limit := flagIf(p.fetch, flagFetch)|flagIf(p.compare != nil, flagCompare), len(r.queue.data)/8
	switch {
	case p.Verb == Accumulate && p.size >= minLent && r.window.lends && p.writes() && p.Origin.Type.IsRun(p.Origin.Count):
		flags, limit = flagLent, maxPiece
	case p.unit > limit || p.Verb <= Get && p.size >= minKernelRun && p.firstRun() >= minKernelRun:
		return r.copyByKernel(p)
	}
	return r.enqueue(p, flags, limit)
}

// firstRun returns the length of an access's first run at its target.
func (p *plan) firstRun() int {
	for _, length := range p.at.Type.Runs(0, p.size) {
		return length
	}
	return 0
}

// copyByKernel carries out a whole access with no help from its target.
func (r *remote) copyByKernel(p *plan) (err error) {
	if err := r.overtake(); err != nil {
		return err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	r.toggleVisit()
	defer r.toggleVisit()
	mem, dense := p.Own().Contiguous()
	for offset, n := 0, 0; offset < p.size && err == nil; offset += n {
		if err := r.alive(); err != nil {
			return err
		}
		if dense && p.Verb <= Get {
			n = p.piece(offset, maxCopy)
			s.spans, _ = p.spansOf(s.spans, offset, n)
			err = r.move(s, s.spans, mem[offset:][:n], p.Verb == Put)
			err = cmp.Or(err, r.flush(s))
		} else {
			n = p.piece(offset, maxPiece)
			err = r.performNow(s, p, offset, n)
		}
	}
	return err
}

// maxCopy bounds a step that needs no scratch memory.
const maxCopy = 1 << 20

// overtake returns when an access may bypass the queue: nothing is in it, nor in any other from before the last fence.
func (r *remote) overtake() error {
	if err := r.awaitSettled(); err != nil {
		return err
	}
	return r.drainQueue()
}

// performNow carries out n packed bytes of an access, from offset on, during a visit.
func (r *remote) performNow(s *scratch, p *plan, offset, n int) error {
	s.spans, _ = p.spansOf(s.spans, offset, n)
	st := step{update: p.update, spans: s.spans, size: n}
	if p.writes() {
		st.operand = s.operand[:n]
		p.Origin.Pack(st.operand, offset)
	}
	if p.fetch {
		st.old = s.old[:n]
	}
	if p.Verb > Get {
		if err := r.latch(); err != nil {
			return err
		}
		defer r.unlatch()
	}
	err := r.perform(s, &st)
	err = cmp.Or(err, r.flush(s))
	if err == nil {
		p.Result.Unpack(st.old, offset)
	}
	return err
}

// prompt starts what complete will wait for.
func (r *remote) prompt(how reach) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if how == remotely || len(r.queue.fetches) > 0 {
		r.offer()
	}
}

// complete waits until the accesses so far have got some way, and returns the first error of theirs.
func (r *remote) complete(how reach) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fail(r.completeLocked(how))
	err := r.failure
	r.failure = nil
	return err
}

func (r *remote) fail(err error) {
	if r.failure == nil {
		r.failure = err
	}
}

func (r *remote) completeLocked(how reach) error {
	q := &r.queue
	switch {
	case q.collected == q.tail:
		return nil
	case how == remotely || len(q.fetches) > 0:
		return r.drainQueue()
	}
	if err := r.publish(); err != nil {
		return err
	}
	if how == locally { // the target may be watching its memory, and no further call need come here
		r.call()
	}
	q.cost = 0
	return nil
}
