package coll

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// simulator runs the schedules of all ranks with no transport. Every send is synchronous.
type simulator struct {
	ranks   []*simRank
	ready   []*simRank
	draft   []byte // where each tape is written first
	hazards bool   // look for memory that is written while a pending step uses it
}

type simRank struct {
	id       int
	op       reduce.Kernel
	tape     []byte // the steps left, as varints: 4,096 lists of Steps would not fit in memory
	shapes   []datatype.Buffer
	readOnly unsafe.Pointer

	unmatched, started   []message // started holds all since the last fence, if hazards are sought
	waiting              bool
	round, reached       int // of the last fence, and of the latest message
	sent, received       int
	pending, mostPending int
}

type message struct {
	buf      datatype.Buffer
	peer     int
	stamp    int
	round    int
	outgoing bool
}

func operands(step *sched.Step) ([3]datatype.Buffer, int) {
	return [3]datatype.Buffer{step.Buf, step.Left, step.Right},
		[...]int{sched.Send: 1, sched.Recv: 1, sched.Copy: 2, sched.Reduce: 3, sched.Fence: 0, sched.Set: 1, sched.Verify: 1}[step.Action]
}

// add records a schedule. Its scratch moves to memory of the rank's own, filled with rubbish.
func (sim *simulator) add(s *sched.Builder, readOnly, writable unsafe.Pointer, global func(peer int) int) {
	r := &simRank{id: len(sim.ranks), op: s.Op, readOnly: readOnly}
	var reach []int // the greatest offset of each shape
	r.tape = sim.draft[:0]
	steps := s.Steps()
	for i := range steps {
		r.tape = append(r.tape, byte(steps[i].Action))
		if steps[i].Action <= sched.Recv {
			r.tape = binary.AppendUvarint(r.tape, uint64(global(steps[i].Peer)))
		}
		if steps[i].Action <= sched.Recv || steps[i].Action == sched.Set {
			r.tape = binary.AppendUvarint(r.tape, uint64(steps[i].Word&math.MaxInt32))
		}
		bufs, n := operands(&steps[i])
		for _, buf := range bufs[:n] {
			shape := datatype.Buffer{Base: buf.Base, Count: buf.Count, Type: buf.Type}
			k := slices.Index(r.shapes, shape)
			if k < 0 {
				k, r.shapes, reach = len(r.shapes), append(r.shapes, shape), append(reach, 0)
			}
			reach[k] = max(reach[k], buf.Offset)
			r.tape = binary.AppendUvarint(binary.AppendUvarint(r.tape, uint64(k)), uint64(buf.Offset))
		}
	}
	needed := map[unsafe.Pointer]int{}
	for k, shape := range r.shapes {
		shape.Offset = reach[k]
		_, hi := bounds(shape)
		needed[shape.Base] = max(needed[shape.Base], hi)
	}
	moved := map[unsafe.Pointer]unsafe.Pointer{readOnly: readOnly, writable: writable}
	for k, shape := range r.shapes {
		if _, ok := moved[shape.Base]; !ok {
			moved[shape.Base] = datatype.Bytes(bytes.Repeat([]byte{0xdb}, needed[shape.Base]+16)).Base
		}
		r.shapes[k].Base = moved[shape.Base]
	}
	r.tape = append(r.tape, byte(sched.Fence))
	sim.draft, r.tape = r.tape, slices.Clone(r.tape)
	sim.ranks = append(sim.ranks, r)
}

func bounds(buf datatype.Buffer) (lo, hi int) {
	if buf.Size() == 0 {
		return 0, 0
	}
	lo, hi = buf.Type.Span(buf.Count)
	return buf.Offset + lo, buf.Offset + hi
}

func overlap(a, b datatype.Buffer) bool {
	alo, ahi := bounds(a)
	blo, bhi := bounds(b)
	return a.Base == b.Base && alo < bhi && blo < ahi
}

func (r *simRank) number() int {
	if v := r.tape[0]; v < 0x80 {
		r.tape = r.tape[1:]
		return int(v)
	}
	v, n := binary.Uvarint(r.tape)
	r.tape = r.tape[n:]
	return int(v)
}

func (r *simRank) operand() datatype.Buffer {
	buf := r.shapes[r.number()]
	buf.Offset = r.number()
	return buf
}

func (sim *simulator) run() error {
	sim.ready = slices.Clone(sim.ranks)
	for len(sim.ready) > 0 {
		r := sim.ready[len(sim.ready)-1]
		sim.ready = sim.ready[:len(sim.ready)-1]
		for len(r.tape) > 0 && !r.waiting {
			if err := sim.step(r); err != nil {
				return fmt.Errorf("rank %d: %w", r.id, err)
			}
		}
	}
	for _, r := range sim.ranks {
		if r.waiting {
			return fmt.Errorf("deadlock: rank %d waits for %+v", r.id, r.unmatched[0])
		}
	}
	return nil
}

func (sim *simulator) step(r *simRank) error {
	action := sched.Action(r.tape[0])
	if action == sched.Fence {
		if r.waiting = len(r.unmatched) > 0; !r.waiting {
			r.tape, r.started, r.pending, r.round = r.tape[1:], r.started[:0], 0, r.reached
		}
		return nil
	}
	r.tape = r.tape[1:]
	if action <= sched.Recv {
		m := message{peer: r.number(), stamp: r.number(), round: r.round, outgoing: action == sched.Send}
		m.buf = r.operand()
		if err := sim.touch(r, m.buf, !m.outgoing); err != nil {
			return err
		}
		return sim.post(r, m)
	}
	switch action {
	case sched.Set:
		word := uint32(r.number())
		r.operand().Unpack(binary.NativeEndian.AppendUint32(nil, word), 0)
		return nil
	case sched.Verify:
		if mem, _ := r.operand().Contiguous(); slices.Max(mem) != 0 {
			return fmt.Errorf("the audit finds %x", mem)
		}
		return nil
	}
	dst, left := r.operand(), r.operand()
	right := left
	if action == sched.Reduce {
		right = r.operand()
	}
	for _, src := range [...]datatype.Buffer{left, right} {
		if src.Size() != dst.Size() || overlap(dst, src) && (action == sched.Copy || dst != src) {
			return fmt.Errorf("operand %+v does not go with %+v", src, dst)
		}
		if err := sim.touch(r, src, false); err != nil {
			return err
		}
	}
	if action == sched.Copy {
		datatype.Copy(dst, left)
	} else {
		r.op.Apply(dst, left, right)
	}
	return sim.touch(r, dst, true)
}

func (sim *simulator) touch(r *simRank, buf datatype.Buffer, writes bool) error {
	if writes && buf.Base == r.readOnly && buf.Size() > 0 {
		return fmt.Errorf("the send buffer is written at %d", buf.Offset)
	}
	if !sim.hazards {
		return nil
	}
	for _, m := range r.started {
		if (writes || !m.outgoing) && overlap(buf, m.buf) {
			return fmt.Errorf("%+v is used while %+v is pending", buf, m)
		}
	}
	return nil
}

func (sim *simulator) post(r *simRank, m message) error {
	if sim.hazards {
		r.started = append(r.started, m)
	}
	r.pending++
	r.mostPending = max(r.mostPending, r.pending)
	peer := sim.ranks[m.peer]
	i := slices.IndexFunc(peer.unmatched, func(o message) bool { return o.peer == r.id && o.outgoing != m.outgoing })
	if i < 0 {
		r.unmatched = append(r.unmatched, m)
		return nil
	}
	o := peer.unmatched[i]
	peer.unmatched = slices.Delete(peer.unmatched, i, i+1)
	size := m.buf.Size()
	if size != o.buf.Size() || m.stamp != o.stamp {
		return fmt.Errorf("%d bytes stamped %d meet %d stamped %d on rank %d", size, m.stamp, o.buf.Size(), o.stamp, peer.id)
	}
	from, to, src, dst := r, peer, m.buf, o.buf
	if o.outgoing {
		from, to, src, dst = to, from, dst, src
	}
	datatype.Copy(dst, src)
	from.sent += size
	to.received += size
	round := max(m.round, o.round) + 1
	r.reached, peer.reached = max(r.reached, round), max(peer.reached, round)
	if peer.waiting && len(peer.unmatched) == 0 {
		peer.waiting = false
		sim.ready = append(sim.ready, peer)
	}
	return nil
}

// cost returns the rounds, and the most bytes that a rank sent or received.
func (sim *simulator) cost() (rounds, bytes int) {
	for _, r := range sim.ranks {
		rounds, bytes = max(rounds, r.reached), max(bytes, r.sent, r.received)
	}
	return rounds, bytes
}
