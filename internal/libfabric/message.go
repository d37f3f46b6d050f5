//go:build linux && (amd64 || arm64)

package libfabric

// Context is the memory of one pending operation, which is the provider's until that completes. It must be on the heap.
type Context struct {
	_ [8]uintptr // the provider's scratch

	// Some providers read an operation's description late.
	local       [3]localRange // the data, the result and what to compare
	descriptors [3]Descriptor
	remote      remoteRange
	write       writeMessage
	atomic      atomicMessage
}

// Inject sends up to MaxInject bytes from any memory, which is free again at once. There is no completion.
func (e *Endpoint) Inject(message []byte, to Address) Status {
	return statusOf(e.call(e.endpoint.message.inject, addressOf(e.endpoint), startOf(message), uintptr(len(message)), uintptr(to)))
}

// Send starts to send a message. Messages can complete in any order.
func (e *Endpoint) Send(message []byte, d Descriptor, to Address, c *Context) Status {
	return statusOf(e.call(e.endpoint.message.send, addressOf(e.endpoint), startOf(message), uintptr(len(message)), uintptr(d), uintptr(to), addressOf(c)))
}

// Receive offers room for a message from any peer.
func (e *Endpoint) Receive(room []byte, d Descriptor, c *Context) Status {
	return statusOf(e.call(e.endpoint.message.receive, addressOf(e.endpoint), startOf(room), uintptr(len(room)), uintptr(d), anyAddress, addressOf(c)))
}

// Completions makes progress, and returns operations that have ended, until its next call. With a
// status other than OK it is one that has failed, whose Context is 0 if the provider does not say which,
// or none if the queue itself has failed.
func (e *Endpoint) Completions() ([]Completion, Status) {
	n := e.call(e.cq.calls.read, addressOf(e.cq), addressOf(&e.completions), uintptr(len(e.completions)))
	s := statusOf(n)
	if s == OK || s == Again || s == interrupted {
		return e.completions[:max(n, 0)], OK
	}
	if s != errorWaiting {
		return nil, s
	}
	e.failure = errorEntry{status: int32(s)}
	if e.call(e.cq.calls.readError, addressOf(e.cq), addressOf(&e.failure), 0) <= 0 {
		return nil, OK
	}
	e.completions[0] = Completion{Context: e.failure.context}
	return e.completions[:1], Status(max(e.failure.status, -e.failure.status, 1)) // providers differ on the sign
}

// MaySleep reports whether WaitFD will tell of the next event.
func (e *Endpoint) MaySleep() bool {
	return e.WaitFD >= 0 && e.call(e.fabric.calls.tryWait, addressOf(e.fabric), addressOf(&e.cq), 1) == 0
}
