package engine

// Service is a Handler that runs under the lock.
type Service func(e *Held, from int, request []byte)

// Serve is Handle.
func (e *Engine) Serve(context uint64, s Service) {
	if s == nil {
		e.Handle(context, nil)
		return
	}
	e.Handle(context, func(from int, request []byte) {
		defer e.Lock().Unlock()
		s(e.Held(), from, request)
	})
}

// Ask is Engine.Ask.
func (e *Held) Ask(peer int, context uint64, request []byte) {
	(*Engine)(e).ask(peer, context, request)
}

// Isend is SendThen.
func (e *Held) Isend(op *Op, done func(e *Held, err error)) {
	(*Engine)(e).startSend((*Engine)(e).requestThen(op, e.locking(done)), false)
}

// Irecv is RecvThen.
func (e *Held) Irecv(op *Op, done func(e *Held, err error)) {
	(*Engine)(e).startReceive((*Engine)(e).requestThen(op, e.locking(done)))
}

func (e *Held) locking(done func(*Held, error)) func(error) {
	if done == nil {
		return nil
	}
	return func(err error) {
		defer (*Engine)(e).Lock().Unlock()
		done(e, err)
	}
}

// IsLost is Engine.IsLost.
func (e *Held) IsLost(peer int) bool { return (*Engine)(e).IsLost(peer) }

// Bereaved is AnyLost.
func (e *Held) Bereaved() bool { return (*Engine)(e).AnyLost() }

// Spoiled is Engine.Spoiled.
func (e *Held) Spoiled(context uint64) bool { return (*Engine)(e).Spoiled(context) }

// Revoked is Engine.Revoked.
func (e *Held) Revoked(context uint64) bool { return (*Engine)(e).isRevoked(context) }

// Attend is Engine.Attend.
func (e *Held) Attend() bool {
	e.Unlock()
	defer (*Engine)(e).Lock()
	return (*Engine)(e).Attend()
}
