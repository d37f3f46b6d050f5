package window

import (
	"errors"
	"os"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// card tells the other ranks of the host how to reach a part that is its program's memory.
type card struct {
	pid, namespace int64
	address        int64 // of the part or, if that has no memory yet, of any byte of the process
	offset         int64 // of the part in the arena, if it is from Alloc
}

const cardWords = int(unsafe.Sizeof(card{}) / 8)

// connect makes a Created or Dynamic window on one host direct, if all ranks can reach all parts. It reports whether they can.
func (w *Window) connect(spec *Spec) (direct bool, err error) {
	cards, err := w.exchangeCards(spec.Mem)
	if err != nil {
		return false, err
	}
	remotes := make([]remote, len(cards))
	var unmaps []func() error
	unmap := func() (err error) {
		for _, f := range unmaps {
			err = errors.Join(err, f())
		}
		return err
	}
	// Whether this rank reaches all parts, whether it needs no rings, and whether it can read all processes.
	votes := []int64{1, 1, 1}
	for rank := range remotes {
		r := &remotes[rank]
		r.window, r.rank = w, rank
		if w.flavor == Created {
			r.last = extent{size: w.targets[rank].size, address: uintptr(cards[rank].address)}
		}
		if rank != w.rank && !w.probe(r, &cards[rank], cards[w.rank].namespace) {
			votes[2] = 0
		}
		f, ok := w.findWay(r, &cards[rank])
		if f != nil {
			unmaps = append(unmaps, f)
		}
		if r.pid != 0 {
			votes[1] = 0
		}
		if !ok {
			votes[0] = 0
			break
		}
	}
	if err := w.comm.Allreduce(votes, reduce.Min); err != nil || votes[0] == 0 {
		return false, errors.Join(err, unmap())
	}
	if err := w.shareRings(spec, remotes, votes[1] == 0); err != nil {
		return false, errors.Join(w.trouble(), unmap()) // a served window needs no shared memory
	}
	w.lends = votes[2] == 1
	unshare := w.release
	w.release = func() error { return errors.Join(unshare(), unmap()) }
	// No rank has the window before all have a handler, and can take their memory back.
	if err := w.comm.Agree(nil); err != nil {
		w.setLeaving(true)
		return false, errors.Join(err, w.abandon())
	}
	return true, nil
}

func (w *Window) exchangeCards(mem []byte) ([]card, error) {
	pid, namespace := shmem.Identity()
	address, offset := uintptr(unsafe.Pointer(w)), uint64(0)
	if len(mem) > 0 {
		address, offset = addressOf(mem), w.comm.Process().Arena.Locate(mem)
	}
	words, err := w.comm.Allgather(int64(pid), int64(namespace), int64(address), int64(offset))
	cards := make([]card, len(w.targets))
	for rank := range cards {
		c := words[rank*cardWords:]
		cards[rank] = card{c[0], c[1], c[2], c[3]}
	}
	return cards, err
}

// findWay decides how this rank reaches a part. Unmap is nil unless it has mapped the part.
func (w *Window) findWay(r *remote, c *card) (unmap func() error, ok bool) {
	p := w.comm.Process()
	switch {
	case p.Directed: // the order of accesses is to be the director's choice
		return nil, false
	case r.rank == w.rank || w.flavor == Created && r.last.size == 0:
		return nil, true
	case p.Arena == nil: // the ranks share a process
		return nil, p.CrossCopies
	case c.offset != 0:
		skip := int(c.offset) % os.Getpagesize()
		mem, unmap, err := p.Arena.Attach(uint64(c.offset)-uint64(skip), skip+r.last.size)
		if err != nil {
			return nil, false
		}
		r.last.address = addressOf(mem[skip:])
		return unmap, true
	}
	r.pid = r.lender
	return nil, r.pid != 0
}

// probe sets r.lender if the kernel copies from that rank's process, and reports whether it does.
func (w *Window) probe(r *remote, c *card, namespace int64) bool {
	p := w.comm.Process()
	if p.Arena == nil || !p.CrossCopies || namespace == 0 || c.namespace != namespace { // in another, the id would name a stranger
		return false
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if s.batch.Add(int(c.pid), s.held[:1], uintptr(c.address), false) != nil || s.batch.Flush() != nil {
		return false
	}
	r.lender = int(c.pid)
	return true
}

// shareRings lays out one block: the control words and, if there are to be rings, their cursors and data, each by target.
func (w *Window) shareRings(spec *Spec, remotes []remote, rings bool) error {
	n := len(remotes)
	cursorsAt, dataAt, end := controlSize(n), controlSize(n), controlSize(n)
	if rings {
		dataAt += n * n * cacheLine
		end = dataAt + n*n*ringSize(n)
	}
	mem, release, err := w.comm.Share(end)
	if err != nil {
		return err
	}
	w.control, w.local, w.release = controlIn(mem, n), spec.Mem, release
	for rank := range remotes {
		t, r := &w.targets[rank], &remotes[rank]
		t.gate, t.remote = &w.control.gates[rank], r
		r.gate, r.visits = t.gate, w.control.word(w.rank, rowVisits, rank)
		if r.last.size > 0 {
			r.known = r.known.with(0, r.last)
		}
		if !rings {
			continue
		}
		in := inbox{cursors: view[cursors](mem[cursorsAt+rank*n*cacheLine:], n), data: mem[dataAt+rank*n*ringSize(n):][:n*ringSize(n)], size: ringSize(n)}
		if rank == w.rank {
			w.inbox.cursors, w.inbox.data, w.inbox.size = in.cursors, in.data, in.size
		} else if r.pid != 0 {
			r.queue.ring = in.ring(w.rank)
		}
	}
	w.regions.add(0, w.local) // the tree is not published: all know this region, and after a withdrawal there is none
	// The handler also keeps the window, and so its memory, from the collector.
	w.comm.Engine().Handle(w.comm.ServiceContext(), w.answerCall)
	return nil
}
