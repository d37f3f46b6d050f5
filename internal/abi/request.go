package abi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

type request struct {
	slot       *slot[request]
	round      engine.Handle // null if it is persistent and inactive
	persistent *comm.Persistent
	on         *object // whose handler gets its error; may be nil
	// after, unless nil, runs on the program's thread once the result has been taken.
	after       func(*engine.Status)
	generalized *generalized
	watcher     *watcher // only with after
}

// sentHandle stands for every send that was complete when it started. So a program that
// drops such requests, as other libraries let it, loses no memory.
const sentHandle = mpiRequestNull + 1

var (
	sent     request // its round is set when the process joins its job
	requests = table[request]{kind: requestKind, predefined: [maxPredefined]*request{sentHandle: &sent}}
)

func (*Call) request(h handle) *request { return requests.get(h) }

// newRequest reuses the memory of an earlier one, and stores its handle for the program.
func (c *Call) newRequest(on *object) *request {
	requests.mu.Lock()
	s := requests.occupy()
	if s.value == nil {
		s.value = &request{slot: s}
	}
	requests.mu.Unlock()
	s.value.on = on
	c.made.set(s.handle)
	return s.value
}

func (r *request) release() {
	if r == &sent {
		return
	}
	if r.watcher != nil {
		r.watcher.tell(requestReleased)
		r.watcher = nil
	}
	r.round, r.persistent, r.on, r.after, r.generalized = engine.Handle{}, nil, nil, nil, nil
	requests.mu.Lock()
	requests.vacate(r.slot)
	requests.mu.Unlock()
}

// deliver ends a call that has started an operation: it waits, or returns a request.
func (c *Call) deliver(on *object, h engine.Handle) *request {
	if c.form == blocking {
		var s engine.Status
		h.WaitInto(&s)
		c.conclude(&s)
		return nil
	}
	if err := h.Refusal(); err != nil {
		c.made.set(mpiRequestNull)
		panic(failure{err, on})
	}
	r := c.newRequest(on)
	r.round = h
	return r
}

func (c *Call) deliverPersistent(on *object, p *comm.Persistent) { c.newRequest(on).persistent = p }

// activeRequest returns nil for a null or inactive one.
func activeRequest(h handle) *request {
	if h == mpiRequestNull {
		return nil
	}
	if r := requests.get(h); r.round != (engine.Handle{}) {
		return r
	}
	return nil
}

// manner is how a call asks for results.
type manner uint8

const (
	waiting manner = iota
	taking
	looking
)

// settle waits for the request at p, and reports it in a status. Unless looking, it consumes the result.
func (c *Call) settle(p *handle, how manner, into address) failure {
	r := activeRequest(*p)
	var s engine.Status
	switch {
	case r == nil:
		s.Clear()
	case how == waiting:
		r.round.WaitInto(&s)
	case how == taking:
		r.round.TakeInto(&s)
	default:
		s, _ = r.round.Look(true, false)
	}
	return c.report(r, p, &s, how, into)
}

// report is the part of settle that follows the wait for r, which may be nil.
func (c *Call) report(r *request, p *handle, s *engine.Status, how manner, into address) failure {
	if r == nil {
		into.report(s)
		into.reportError(nil)
		return failure{}
	}
	if r.after != nil {
		changed := *s // so that s stays on the stack
		r.after(&changed)
		*s = changed
	}
	into.report(s)
	if r.generalized != nil {
		s.Err = r.generalized.conclude(c, into, how)
	}
	f := failure{on: r.on}
	if s.Err != nil {
		f.err = withoutEOF(s.Err)
		if engine.Stalled(s.Err) {
			return f
		}
	}
	switch {
	case how == looking:
	case r.persistent != nil:
		r.round = engine.Handle{}
	default:
		r.release()
		*p = mpiRequestNull
	}
	return f
}

func (f failure) check() {
	if f.err != nil {
		panic(f)
	}
}

// checkDone is check for a call that has set a flag, which a receive that stays pending takes back.
func (f failure) checkDone(done ints) {
	if f.err != nil {
		done.setFlag(!engine.Stalled(f.err))
		panic(f)
	}
}

func (c *Call) wait(p address) { c.settle(at[handle](p), waiting, c.status).check() }

func (c *Call) test(p address, done ints) { c.testOne(at[handle](p), taking, done) }

func (c *Call) getStatus(h handle, done ints) { c.testOne(&h, looking, done) }

func (c *Call) testOne(p *handle, how manner, done ints) {
	r := activeRequest(*p)
	complete := r == nil || engine.AllComplete([]engine.Handle{r.round})
	if done.setFlag(complete); complete {
		c.settle(p, how, c.status).checkDone(done)
	}
}

// fewRequests fit on the stack.
const fewRequests = 64

func appendRounds(rounds []engine.Handle, handles []handle) []engine.Handle {
	for _, h := range handles {
		var round engine.Handle
		if h != mpiRequestNull {
			round = requests.get(h).round
		}
		rounds = append(rounds, round)
	}
	return rounds
}

// outcomes has the first failure among several requests. Their statuses get errors only if there is one.
type outcomes struct {
	first failure
	done  ints // is cleared if a receive stays pending
}

// add takes the outcome of the ith status.
func (o *outcomes) add(statuses address, i int, f failure) {
	if f.err != nil || o.first.err != nil {
		o.addAmongFailures(statuses, i, f)
	}
}

func (o *outcomes) addAmongFailures(statuses address, i int, f failure) {
	if o.first.err == nil {
		o.first = f
		for earlier := range i {
			statuses.nth(earlier).reportError(nil)
		}
	}
	statuses.nth(i).reportError(f.err)
	if engine.Stalled(f.err) {
		o.done.setFlag(false)
	}
}

func (o *outcomes) check() {
	if o.first.err != nil {
		panic(failure{errs.New(errs.InStatus, "%v", o.first.err), o.first.on})
	}
}

// batchSize results are taken in one hold of the engine's lock.
const batchSize = 8

// batch is the requests of some handles of a list.
type batch struct {
	first, n int
	requests [batchSize]*request // nil if null or inactive
	rounds   [batchSize]engine.Handle
}

// fill takes the handles from first on.
func (b *batch) fill(handles []handle, first int) {
	b.first, b.n = first, min(len(handles)-first, batchSize)
	for i := range b.n {
		b.requests[i], b.rounds[i] = nil, engine.Handle{}
		switch h := handles[first+i]; h {
		case mpiRequestNull:
		case sentHandle:
			b.requests[i] = &sent
		default:
			if r := requests.get(h); r.round != (engine.Handle{}) {
				b.requests[i], b.rounds[i] = r, r.round
			}
		}
	}
}

// settleAll is settle for each of the handles. B holds the first of them.
func (c *Call) settleAll(b *batch, handles []handle, how manner, done ints) {
	var results [batchSize]engine.Status
	all := outcomes{done: done}
	for ; b.n > 0; b.fill(handles, b.first+b.n) {
		switch rounds := b.rounds[:b.n]; how {
		case waiting:
			engine.WaitAll(rounds, results[:], func(error) {})
		case taking:
			engine.TakeAll(rounds, results[:], func(error) {})
		default:
			for i, round := range rounds {
				results[i], _ = round.Look(true, false)
			}
		}
		for i, r := range b.requests[:b.n] {
			p := &handles[b.first+i]
			if r != nil && r != &sent && r.round != b.rounds[i] { // the list has it twice
				r = activeRequest(*p)
			}
			all.add(c.status, b.first+i, c.report(r, p, &results[i], how, c.status.nth(b.first+i)))
		}
	}
	all.check()
}

func (c *Call) waitall(n int, list address) {
	var b batch
	handles := array[handle](list, n)
	b.fill(handles, 0)
	c.settleAll(&b, handles, waiting, ints{})
	// The standard leaves the errors as they were, but programs read the success that MPICH and Open MPI store.
	for i := 0; i < n && c.status != mpiStatusesIgnore; i++ {
		c.status.nth(i).reportError(nil)
	}
}

func (c *Call) testall(how manner, n int, list address, done ints) {
	var b batch
	handles := array[handle](list, n)
	for first := 0; first < n; first += batchSize {
		b.fill(handles, first)
		if !engine.AllComplete(b.rounds[:b.n]) {
			done.set(0)
			return
		}
	}
	if b.first > 0 {
		b.fill(handles, 0)
	}
	done.set(1)
	c.settleAll(&b, handles, how, done)
}

func (c *Call) waitany(n int, list address, index ints) { c.testany(waiting, n, list, index, ints{}) }

func (c *Call) testany(how manner, n int, list address, index, done ints) {
	var room [fewRequests]engine.Handle
	handles, found := array[handle](list, n), mpiUndefined
	active := engine.Collect(appendRounds(room[:0], handles), engine.Some{Block: how == waiting, Limit: 1}, func(i int, _ engine.Status) { found = i })
	index.set(found)
	done.setFlag(found != mpiUndefined || !active)
	if found != mpiUndefined {
		c.settle(&handles[found], max(how, taking), c.status).checkDone(done)
	} else if !active {
		c.settle(new(handle(mpiRequestNull)), how, c.status)
	}
}

func (c *Call) some(how manner, n int, list address, count, indices ints) {
	var room [fewRequests]engine.Handle
	handles, found := array[handle](list, n), make([]int, 0, fewRequests)
	if !engine.Collect(appendRounds(room[:0], handles), engine.Some{Block: how == waiting}, func(i int, _ engine.Status) { found = append(found, i) }) {
		count.set(mpiUndefined)
		return
	}
	count.set(len(found))
	indices.write(found, n)
	var all outcomes
	for i, index := range found {
		all.add(c.status, i, c.settle(&handles[index], max(how, taking), c.status.nth(i)))
	}
	all.check()
}

func (*Call) cancel(p address) {
	r := requests.get(p.handle())
	if r.generalized != nil {
		check(r.generalized.cancel())
		return
	}
	failure{r.round.Cancel(), r.on}.check()
}

func (c *Call) freeRequest(p address) {
	r := requests.get(p.handle())
	if r.after != nil { // which must run here, on the program's thread
		c.wait(p)
		if p.handle() == mpiRequestNull {
			return
		}
	}
	p.set(mpiRequestNull)
	r.round.Free()
	if r.persistent != nil {
		_ = r.persistent.Free(c.name()) // it has not been freed before
	}
	if r.generalized != nil {
		check(r.generalized.letGo(r))
	} else {
		r.release()
	}
}

func (c *Call) startall(n int, list address) {
	for _, h := range array[handle](list, n) {
		r := requests.get(h)
		if r.persistent == nil || r.round != (engine.Handle{}) {
			panic(failure{errs.New(errs.Request, "the request is not persistent, or is active already"), r.on})
		}
		if r.watcher != nil {
			r.watcher.tell(requestStarts)
		}
		round := r.persistent.Start(c.name())
		failure{round.Refusal(), r.on}.check()
		r.round = round
	}
}
