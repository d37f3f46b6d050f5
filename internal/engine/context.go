package engine

import (
	"slices"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/match"
)

// A context's low bits are its lane: traffic that belongs to one communicator,
// yet never matches across lanes.
const (
	Lanes = 64
	// MessageLane carries the program's own sends and receives.
	MessageLane = 0
	// RecoveryLane goes on working when its communicator is revoked.
	RecoveryLane = Lanes - 1
)

func baseContext(context uint64) uint64 { return context &^ (Lanes - 1) }

// Context is the record of all lanes of one communicator. The engine's lock guards it.
//
// A peer may use a context before this rank has opened it, or after it has let go. So a record
// exists while it has a holder, a pending operation, or anything that waits for its opening.
type Context struct {
	engine *Engine
	id     uint64 // of lane 0

	posted     match.Posted[*Request]
	unexpected match.Unexpected[arrival]
	probes     []*Request

	usual    bool        // it has holders, it is not troubled, and the engine has not halted; see review
	troubled bool        // it is revoked, or a member is dead
	revoked  atomic.Bool // written under the lock
	opened   bool
	holders  int32
	filed    roster // pending operations; those that started while it had holders may be missing until Engine.file

	revocation *revocation // set once, before revoked
	lineage    *lineage    // nil unless it has led or followed another

	title *title // nil until it has a name or an owner

	scope *Scope // nil once the scope has closed
	place int    // in the scope

	*membership // nil unless the job outlives its ranks
}

func (c *Context) review() { c.usual = c.holders > 0 && !c.troubled && c.engine.halted == nil }

// Scope is the contexts of one session. Its zero value is empty, and the engine's lock guards it.
type Scope struct{ contexts []*Context }

// contextTable is a rank's records.
type contextTable struct {
	cache        contextCache
	contexts     map[uint64]*Context // by lane 0
	retired      retiredSet
	revokedEarly contextSet // before their opening; they have no record
	earlyCauses  earlyRevocations
	own          *Context // of the operations that belong to no communicator
	keepsRecords bool     // see KeepRecords
}

// contextCache spares a message the look-up in the map.
type contextCache [64]*Context

func (cache *contextCache) slot(context uint64) **Context {
	return &cache[context/Lanes%uint64(len(cache))]
}

// cached returns the record of a context if that is at hand, and else nil.
func (e *Engine) cached(context uint64) *Context {
	if c := *e.cache.slot(context); c != nil && c.id == baseContext(context) {
		return c
	}
	return nil
}

// find returns the record of a context, or nil.
func (e *Engine) find(context uint64) *Context {
	if c := e.cached(context); c != nil {
		return c
	}
	c := e.contexts[baseContext(context)]
	if c != nil {
		*e.cache.slot(context) = c
	}
	return c
}

// record is find that makes a missing record. The caller must put something in it, or call tidy.
func (e *Engine) record(context uint64) *Context {
	c := e.find(context)
	if c == nil {
		id := baseContext(context)
		c = &Context{engine: e, id: id, opened: e.retired.has(id)}
		c.troubled = e.revokedEarly.take(id)
		if c.troubled {
			c.revocation = e.earlyCauses.of(id)
			c.revoked.Store(true)
		}
		e.contexts[id] = c
	}
	return c
}

// recordOf is record for an operation. The one that it names may have been deleted since.
func (e *Engine) recordOf(op *Op) *Context {
	if op.Context != nil && op.Context.holders > 0 {
		return op.Context
	}
	return e.record(op.Key.Context)
}

// Open returns the record of a new communicator, with one holder. The scope may be nil.
func (e *Engine) Open(context uint64, scope *Scope) *Context {
	e.mu.Lock()
	defer e.mu.Unlock()
	c := e.record(context)
	c.opened = true
	c.holders++
	c.review()
	if scope != nil && c.scope == nil {
		c.scope, c.place = scope, len(scope.contexts)
		scope.contexts = append(scope.contexts, c)
	}
	return c
}

// Unopen undoes the Open of a context that has never been used. What peers have sent on it waits for the next.
func (c *Context) Unopen() {
	e := c.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	c.leaveScope()
	c.opened, c.holders, c.membership = false, 0, nil
	c.review()
	e.tidy(c)
}

// Hold adds a holder, which may start operations until its Release.
func (c *Context) Hold() {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	if c.holders > 0 {
		c.holders++
	}
}

// Release ends one hold. After the last, messages that no receive takes are dropped.
func (c *Context) Release() {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.engine.letGo(c, 1)
}

// Close ends every hold.
func (c *Context) Close() {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.engine.letGo(c, c.holders)
}

// CloseScope closes its contexts. Their unmatched operations are withdrawn with cause as
// their error, except that sends which were freed or buffered go on.
func (e *Engine) CloseScope(scope *Scope, cause error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	contexts := scope.contexts
	scope.contexts = nil
	for _, c := range contexts {
		c.scope = nil
	}
	for _, c := range contexts {
		for h := range e.pendingOn(c) {
			if r := h.request; r.isMessage() && !r.detached {
				e.withdraw(r, cause)
			}
		}
		e.letGo(c, c.holders)
	}
}

func (e *Engine) letGo(c *Context, holds int32) {
	if c.holders == 0 || e.keepsRecords {
		return
	}
	c.holders -= holds
	c.review()
	if c.holders > 0 {
		return
	}
	e.file()
	e.dropWhere(c, c.isAbandoned)
	e.tidy(c)
}

// isAbandoned reports whether no receive will ever be posted on a lane. A pending task may still post some on its own.
func (c *Context) isAbandoned(context uint64) bool {
	return c.opened && c.holders == 0 && (context%Lanes == MessageLane || len(c.filed) == 0)
}

// dropWhere discards the unexpected messages on some of c's lanes.
func (e *Engine) dropWhere(c *Context, lane func(context uint64) bool) {
	if c.unexpected.Empty() {
		return
	}
	dropped := slices.DeleteFunc(slices.Collect(c.unexpected.All()), func(m *message) bool { return !lane(m.Key.Context) })
	for _, m := range dropped {
		e.dequeue(c, m)
	}
	for _, m := range dropped { // only now, as ending a send to self may lead here again
		e.drop(c, m)
	}
}

// tidy deletes a record that nothing needs any more.
func (e *Engine) tidy(c *Context) {
	needed := c.holders > 0 || len(c.filed) > 0 || !c.opened && !c.unexpected.Empty()
	if needed || e.contexts[c.id] != c {
		return
	}
	delete(e.contexts, c.id)
	c.unfollow()
	if slot := e.cache.slot(c.id); *slot == c {
		*slot = nil
	}
	if !c.opened {
		if c.revoked.Load() {
			e.revokedEarly.add(c.id)
			e.earlyCauses.add(c)
		}
		return
	}
	e.retired.add(c.id)
	e.dropWhere(c, c.isAbandoned)
	e.relayRevocation(c) // it is too late for that when the rank that began it dies
	c.leaveScope()
}

func (c *Context) leaveScope() {
	if s := c.scope; s != nil {
		last := takeLast(&s.contexts)
		if last != c {
			s.contexts[c.place], last.place = last, c.place
		}
		c.scope = nil
	}
}
