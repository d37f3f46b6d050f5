// Package window is one-sided communication, untyped (MPI 5.0, chapter 12).
//
// A window on one host is direct. Its ranks synchronize through shared words, and
// reach each other's parts by themselves: with loads and stores where they can map
// them, and otherwise through rings and the kernel. Any other window is served: an access
// is a request that the target's progress answers. Either way the target's program takes no part.
package window

import (
	"cmp"
	"errors"
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// Flavor says where a window's memory comes from. The numbers are those of the standard ABI.
type Flavor int

// The flavors.
const (
	Created Flavor = iota + 311
	Allocated
	Dynamic
	Shared
)

// Window is one rank's handle on a window.
type Window struct {
	comm    comm.Private
	flavor  Flavor
	watched bool // the rank has observers
	local   []byte
	targets []target
	rank    int   // this one
	ranks   []int // all, in order
	release func() error
	loans   loans
	queried atomic.Bool // the program has asked for the memory of another rank, so others may have asked for its own
	regions regions     // changed only within changeRegions

	// Of a served window.
	server *server // nil if it is direct
	device *device // nil unless it is on a fabric
	tags   atomic.Uint32

	// Of a direct window.
	control control
	inbox   inbox
	lends   bool          // the kernel lets each rank read any other's memory
	fenced  atomic.Uint32 // how many fences this rank has seen all ranks enter

	mu spinlock.Mutex // guards changes of epoch, and is never held while waiting
	epochs
}

// target is what a rank knows of another's part.
type target struct {
	mem        []byte  // if direct, and Tutti's
	remote     *remote // if direct, and its program's
	size, unit int     // in bytes
	gate       *gate   // if direct
	epoch      atomic.Uint32
	locking    sync.Mutex // held while taking a lock that LockAll put off
	line       line       // if served
}

// bytes returns size bytes of a mapped part, from a displacement on, or nil if it has no such bytes.
func (t *target) bytes(disp, size int) []byte {
	overflow, at := bits.Mul(uint(disp), uint(t.unit))
	if overflow != 0 || at > uint(len(t.mem)) || uint(size) > uint(len(t.mem))-at {
		return nil
	}
	return t.mem[at:][:size]
}

// Spec describes a rank's part of a new window.
type Spec struct {
	Flavor Flavor
	Mem    []byte // of a Created window
	Size   int    // in bytes, of an Allocated or Shared one
	Unit   int    // the bytes of one displacement
	Info   map[string]string
	// Refusal is what is wrong with the arguments. The call then fails on all ranks.
	Refusal error
}

// New is collective over c. The context of c bounds the wait for the other ranks to arrive.
func New(call string, c *comm.Comm, spec Spec) (*Window, error) {
	defer c.Measure(call).End()
	private, err := c.Private()
	if err != nil {
		return nil, c.Explain(call, err)
	}
	private.MarkWindow()
	w := &Window{comm: private, rank: private.Rank(), watched: private.Observed(), flavor: spec.Flavor, release: func() error { return nil }}
	w.show(call, comm.Opening, 0)
	if err := w.open(c, &spec); err != nil {
		return nil, c.Explain(call, err)
	}
	private.OwnedBy("an unnamed window")
	w.show(call, comm.Open, 0)
	return w, private.SetInfo(call, spec.Info)
}

func (w *Window) check(spec *Spec) error {
	switch {
	case spec.Refusal != nil:
		return spec.Refusal
	case spec.Size < 0:
		return errs.New(errs.Size, "the size is negative")
	case spec.Unit <= 0:
		return errs.New(errs.Disp, "the unit of displacement is %d bytes", spec.Unit)
	case spec.Flavor == Shared && !w.comm.OneHost():
		return errs.New(errs.RMAShared, "the ranks do not share memory; SplitType gives those that do")
	}
	return nil
}

func (w *Window) open(c *comm.Comm, spec *Spec) error {
	alignment, err := spec.alignment()
	if err := w.comm.Arrive(c, cmp.Or(w.check(spec), err), comm.Same{Name: "the kind of window", Value: int64(spec.Flavor)}); err != nil {
		return err
	}
	switch spec.Flavor {
	case Created:
		spec.Size = len(spec.Mem)
	case Dynamic:
		spec.Size = math.MaxInt
	}
	l, err := w.exchangeParts(spec, alignment)
	if err != nil {
		return err
	}
	w.comm.UseHints(hints, l.fixedHints(spec.Flavor, w.rank))
	if spec.Flavor.allocates() && w.comm.OneHost() {
		return w.share(l)
	}
	if w.comm.OneHost() {
		if direct, err := w.connect(spec); direct || err != nil {
			return err
		}
	}
	return w.serve(spec, alignment)
}

func (w *Window) serve(spec *Spec, alignment int) (err error) {
	w.local = spec.Mem
	if spec.Flavor == Allocated && spec.Size > 0 {
		block, failure := w.comm.Process().Arena.AllocAligned(spec.Size, max(alignment, cacheLine), nil)
		err = failure
		if err == nil {
			w.local, w.release = block.Mem, block.Free
		}
	}
	w.server = newServer(w.comm, &w.regions)
	w.regions.add(0, w.local)
	w.comm.Engine().Handle(w.comm.ServiceContext(), w.server.answer)
	if err = w.comm.Agree(cmp.Or(err, w.openDevice())); err != nil {
		w.retireDevice()
		return errors.Join(err, w.close())
	}
	return nil
}

func (w *Window) close() error {
	w.stopHandler()
	w.closeDevice()
	return w.release()
}

func (w *Window) stopHandler() {
	w.comm.Engine().Handle(w.comm.ServiceContext(), nil)
	w.inbox.close()
}

// Free is collective. If a rank is in an epoch it fails on all, and the window stays.
func (w *Window) Free(call string) error {
	if err := w.usable(); err != nil {
		return w.Explain(call, err)
	}
	defer w.comm.Enter(call, comm.Usage{})()
	w.mu.Lock()
	open := cmp.Or(w.accessEpoch(), w.exposureEpoch())
	w.mu.Unlock()
	if open != nil {
		w.comm.Refused(call, comm.OutOfTurn, open) // before the other ranks get the same error
	}
	w.setLeaving(open == nil)
	err := w.comm.Agree(open)
	if errors.Is(err, errs.RMASync) {
		w.setLeaving(false)
		return w.Explain(call, err)
	}
	if open != nil {
		w.setLeaving(true)
	}
	w.closeAll()
	w.show(call, comm.Freed, 0)
	if err == nil {
		err = w.close()
	} else {
		err = cmp.Or(err, w.abandon())
	}
	return cmp.Or(w.Explain(call, err), w.comm.Free(call))
}

func (w *Window) usable() error {
	if w == nil {
		return errs.New(errs.Win, "the window is nil")
	}
	err := w.comm.Check()
	if err != nil && errors.Is(err, errs.Comm) {
		return errs.New(errs.Win, "the window has been freed")
	}
	return err
}

// Explain names the call and this rank in err, unless it is nil. Observers hear of a call that is out of turn.
func (w *Window) Explain(call string, err error) error {
	if err == nil {
		return nil
	}
	return w.explain(call, err)
}

func (w *Window) explain(call string, err error) error {
	if w == nil {
		return errs.In(call, comm.Undefined, err)
	}
	if errors.Is(err, errs.RMASync) {
		w.comm.Refused(call, comm.OutOfTurn, err)
	}
	return w.comm.Explain(call, err)
}

// Comm returns the window's own communicator, which holds its group, name, hints and attributes.
func (w *Window) Comm(call string) (*comm.Comm, error) {
	if err := w.usable(); err != nil {
		return nil, w.Explain(call, err)
	}
	return w.comm.Comm, nil
}

// Flavor returns 0 for a nil window.
func (w *Window) Flavor() Flavor {
	if w == nil {
		return 0
	}
	return w.flavor
}

// Local returns this rank's part, or nil if the window is dynamic or cannot be used.
func (w *Window) Local() []byte {
	if w.usable() != nil {
		return nil
	}
	return w.local
}

// SharedQuery returns a rank's part and its unit. The part is nil if loads and
// stores cannot reach it. ProcNull stands for the first rank that has any memory.
func (w *Window) SharedQuery(call string, rank int) (mem []byte, unit int, err error) {
	if err := w.usable(); err != nil {
		return nil, 0, w.Explain(call, err)
	}
	if w.flavor == Dynamic {
		return nil, 0, w.Explain(call, errs.New(errs.RMAFlavor, "a dynamic window has no fixed parts"))
	}
	if rank == comm.ProcNull {
		for rank = 0; rank < len(w.targets)-1 && w.targets[rank].size == 0; rank++ {
		}
	}
	t, err := w.target(rank)
	switch {
	case err != nil:
		return nil, 0, w.Explain(call, err)
	case rank == w.rank:
		return w.local, t.unit, nil
	}
	w.queried.Store(true)
	return t.mem, t.unit, nil
}

func (w *Window) target(rank int) (*target, error) {
	if uint(rank) >= uint(len(w.targets)) {
		return nil, errs.New(errs.Rank, "target %d is not from 0 to %d", rank, len(w.targets)-1)
	}
	return &w.targets[rank], nil
}
