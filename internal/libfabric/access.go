//go:build linux && (amd64 || arm64)

package libfabric

import "unsafe"

// Remote is a place in a peer's registered memory.
type Remote struct {
	Peer         Address
	Address, Key uint64
}

// Read starts to fill local memory.
func (e *Endpoint) Read(into []byte, d Descriptor, from Remote, c *Context) Status {
	return statusOf(e.call(e.endpoint.rma.read, addressOf(e.endpoint), startOf(into), uintptr(len(into)), uintptr(d),
		uintptr(from.Peer), uintptr(from.Address), uintptr(from.Key), addressOf(c)))
}

// visibly asks for a completion only once the peer's program can see the effect.
const visibly = flagCompletion | flagDeliveryComplete

// Write starts to fill the peer's memory. Its completion says that the peer's program can see the bytes.
func (e *Endpoint) Write(data []byte, d Descriptor, to Remote, c *Context) Status {
	c.write = writeMessage{ranges: c.describe(data, len(data), d, to), context: addressOf(c)}
	return statusOf(e.call(e.endpoint.rma.write, addressOf(e.endpoint), addressOf(&c.write), visibly))
}

func (c *Context) describe(data []byte, count int, d Descriptor, at Remote) ranges {
	c.local[0], c.descriptors = localRange{startOf(data), uintptr(count)}, [...]Descriptor{d, d, d}
	c.remote = remoteRange{at.Address, uintptr(count), at.Key}
	return ranges{&c.local[0], &c.descriptors[0], 1, at.Peer, &c.remote, 1}
}

// Number is the type of an atomic's elements.
type Number uint32

// The numbers.
const (
	Int32 Number = 4 + iota
	Uint32
	Int64
	Uint64
)

// Op is what an atomic does to each element.
type Op uint32

// The ops.
const (
	Min         Op = 0
	Max         Op = 1
	Sum         Op = 2
	Or          Op = 6
	And         Op = 7
	Xor         Op = 9
	Fetch       Op = 10
	Store       Op = 11
	CompareSwap Op = 12
)

// Atomic describes an operation on Count aligned elements. Its memory lies in one region. Result may
// be nil, but for Fetch and CompareSwap. Compare is only for the latter, and even Fetch needs an Operand.
type Atomic struct {
	Op                       Op
	Number                   Number
	Count                    int
	Operand, Result, Compare []byte
}

// Atomic starts one. It is atomic towards the provider's others, but not towards processors, and completes as a Write does.
func (e *Endpoint) Atomic(a *Atomic, d Descriptor, at Remote, c *Context) Status {
	c.atomic = atomicMessage{ranges: c.describe(a.Operand, a.Count, d, at), number: a.Number, op: a.Op, context: addressOf(c)}
	c.local[1], c.local[2] = localRange{startOf(a.Result), uintptr(a.Count)}, localRange{startOf(a.Compare), uintptr(a.Count)}
	calls, endpoint, message := e.endpoint.atomic, addressOf(e.endpoint), addressOf(&c.atomic)
	result, resultDescriptor := addressOf(&c.local[1]), addressOf(&c.descriptors[1])
	switch {
	case a.Op == CompareSwap:
		return statusOf(e.call(calls.swap, endpoint, message, addressOf(&c.local[2]), addressOf(&c.descriptors[2]), 1, result, resultDescriptor, 1, flagCompletion))
	case a.Result != nil:
		return statusOf(e.call(calls.fetch, endpoint, message, result, resultDescriptor, 1, flagCompletion))
	}
	return statusOf(e.call(calls.update, endpoint, message, visibly))
}

// MaxAtomic returns how many elements one Atomic may have whatever its op, or 0 if the provider lacks any op for them.
func (e *Endpoint) MaxAtomic(n Number) int {
	if e.info.caps&capAtomic == 0 {
		return 0
	}
	calls, least := e.endpoint.atomic, ^uintptr(0)
	check := func(valid uintptr, op Op) {
		var count uintptr
		if callRarely(valid, addressOf(e.endpoint), uintptr(n), uintptr(op), uintptr(unsafe.Pointer(&count))) != OK {
			count = 0
		}
		least = min(least, count)
	}
	for _, op := range [...]Op{Min, Max, Sum, Or, And, Xor, Store} {
		check(calls.canUpdate, op)
		check(calls.canFetch, op)
	}
	check(calls.canFetch, Fetch)
	check(calls.canCompare, CompareSwap)
	return bounded(least)
}
