//go:build linux && (amd64 || arm64)

package ofi

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/libfabric"
	"github.com/tutti-mpi/tutti/internal/transport"
)

const (
	// maxPiece bounds how long frames wait behind an access, where a provider sends both over one connection.
	maxPiece = 4 << 20
	// Below minRegistered bytes a copy costs less than a registration.
	minRegistered = 16 << 10
)

var (
	numbers = map[datatype.Kind]libfabric.Number{
		datatype.KindInt32: libfabric.Int32, datatype.KindUint32: libfabric.Uint32,
		datatype.KindInt64: libfabric.Int64, datatype.KindUint64: libfabric.Uint64,
	}
	atomics = [...]libfabric.Op{
		transport.Fetch: libfabric.Fetch, transport.Replace: libfabric.Store, transport.CompareAndSwap: libfabric.CompareSwap,
		transport.Sum: libfabric.Sum, transport.Min: libfabric.Min, transport.Max: libfabric.Max,
		transport.And: libfabric.And, transport.Or: libfabric.Or, transport.Xor: libfabric.Xor,
	}
)

// access is a transport.Access that is under way.
type access struct {
	*transport.Access
	ordered   bool // it is an atomic whose order the provider keeps
	begun     bool
	staged    bool          // its bytes go through buffers
	local     *registration // if they do not, and the provider needs one
	issued    int           // bytes
	pending   int           // pieces
	abandoned bool          // Done has been called, though pieces are pending
}

// piece is the part of an access that one operation has.
type piece struct {
	access   *access
	at, size int
}

// HasAtomics implements transport.Fabric.
func (t *Transport) HasAtomics(kind datatype.Kind) bool {
	return int(kind) < len(t.maxAtomic) && t.maxAtomic[kind] > 0
}

// Start implements transport.Fabric.
func (t *Transport) Start(a *transport.Access) {
	l := t.link(a.Peer)
	started := t.spareAccesses.take()
	*started = access{Access: a, ordered: a.Verb >= transport.Fetch && a.Size() <= t.endpoint.MaxOrdered}
	l.accesses = append(l.accesses, started)
	t.markBusy(l)
	l.needInspection()
	l.issueAccesses()
}

// advanceAccesses ends accesses in their order, and goes on with the others.
func (l *link) advanceAccesses() (worked bool) {
	for len(l.accesses) > 0 {
		a := l.accesses[0]
		a.abandoned = a.pending > 0 && l.lost && l.quietTicks > lingerTicks // a provider may never complete what it had begun with the dead
		if a.pending > 0 && !a.abandoned || (a.issued < a.Size() || l.failure != nil) && !l.lost {
			break
		}
		if l.accesses[0] = nil; len(l.accesses) > 1 {
			l.accesses = l.accesses[1:]
		} else {
			l.accesses = l.accesses[:0] // which keeps its room
		}
		a.local.release()
		a.Done(a.Access, l.failure)
		if !a.abandoned {
			l.transport.spareAccesses.put(a)
		}
		worked = true
	}
	l.issueAccesses()
	return worked
}

// issueAccesses looks only at as many as can be pending at once.
func (l *link) issueAccesses() {
	for i, a := range l.accesses[:min(len(l.accesses), maxPending)] {
		if a.issued < a.Size() && !a.begun && slices.ContainsFunc(l.accesses[:i], a.mustFollow) {
			return
		}
		for a.issued < a.Size() {
			if l.failure != nil || !l.meet() || !l.inserted && !l.introduce() || !l.issuePiece(a) {
				return
			}
		}
	}
}

// mustFollow reports whether a has to wait for an earlier access.
func (a *access) mustFollow(earlier *access) bool {
	commute := a.Verb == earlier.Verb && a.Kind == earlier.Kind && (a.Data == nil || a.Verb >= transport.Sum && a.Result == nil && earlier.Result == nil)
	return earlier.pending > 0 && !commute && (!a.ordered || !earlier.ordered) && a.Region == earlier.Region &&
		a.Offset < earlier.Offset+earlier.Size() && earlier.Offset < a.Offset+a.Size()
}

// begin decides how the provider gets at the local memory.
func (t *Transport) begin(a *access) {
	a.begun, a.staged = true, a.Verb >= transport.Fetch || t.endpoint.NeedsDescriptors
	if a.Verb >= transport.Fetch || !a.staged || a.Size() < minRegistered {
		return
	}
	if a.Verb == transport.Read {
		a.local = t.register(a.Result, libfabric.Destination)
	} else {
		a.local = t.register(a.Data, libfabric.Source)
	}
	a.staged = a.local == nil
}

// issuePiece reports whether the provider has taken one.
func (l *link) issuePiece(a *access) bool {
	t := l.transport
	op := l.nextOperation()
	if op == nil {
		return false
	}
	if !a.begun {
		t.begin(a)
	}
	if a.staged {
		if op.buffer = t.buffers.take(); op.buffer.mem == nil {
			t.refuse()
			return false
		}
	}
	remote := libfabric.Remote{Peer: l.address, Address: uint64(a.Offset + a.issued), Key: a.Region.Shared}
	if t.endpoint.VirtualAddresses {
		remote.Address += a.Region.Address
	}
	issue := t.issueCopy
	if a.Verb >= transport.Fetch {
		issue = t.issueAtomic
	}
	size, status := issue(a, op, remote)
	if !l.accepted(status) {
		t.buffers.put(&op.buffer)
		return false
	}
	l.commit(op)
	op.piece = piece{a, a.issued, size}
	a.issued += size
	a.pending++
	return true
}

func (t *Transport) issueCopy(a *access, op *operation, remote libfabric.Remote) (size int, _ libfabric.Status) {
	size = min(a.Size()-a.issued, t.endpoint.MaxAccess, maxPiece, cmp.Or(len(op.buffer.mem), maxPiece))
	own, start := a.Data, t.endpoint.Write
	if a.Verb == transport.Read {
		own, start = a.Result, t.endpoint.Read
	}
	mem, descriptor := own[a.issued:][:size], op.buffer.descriptor
	switch {
	case a.staged && a.Verb == transport.Write:
		mem = op.buffer.mem[:copy(op.buffer.mem, mem)]
	case a.staged:
		mem = op.buffer.mem[:size]
	case a.local != nil:
		descriptor = a.local.Descriptor
	}
	return size, start(mem, descriptor, remote, &op.context)
}

// issueAtomic lays out the result, the operand and what to compare in the operation's buffer.
func (t *Transport) issueAtomic(a *access, op *operation, remote libfabric.Remote) (size int, _ libfabric.Status) {
	unit, mem := a.Kind.Size(), op.buffer.mem
	count := min((a.Size()-a.issued)/unit, t.maxAtomic[a.Kind], len(mem)/3/unit)
	size = count * unit
	atomic := libfabric.Atomic{Op: atomics[a.Verb], Number: numbers[a.Kind], Count: count, Operand: mem[size : 2*size]}
	if a.Data != nil {
		copy(atomic.Operand, a.Data[a.issued:])
	}
	if a.Result != nil {
		atomic.Result = mem[:size]
	}
	if a.Compare != nil {
		atomic.Compare = mem[2*size : 3*size]
		copy(atomic.Compare, a.Compare[a.issued:])
	}
	return size, t.endpoint.Atomic(&atomic, op.buffer.descriptor, remote, &op.context)
}

func (a *access) finishPiece(op *operation, status libfabric.Status) {
	a.pending--
	if a.staged && a.Result != nil && status == libfabric.OK && !a.abandoned {
		copy(a.Result[op.at:], op.buffer.mem[:op.size])
	}
}
