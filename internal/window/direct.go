package window

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// An element of 4 or 8 aligned bytes changes by one atomic instruction, and any
// other under its target's latch. Which it is depends on the element's type and
// address alone, so all ranks that update it go the same way.

// scratch holds one piece of an update in packed form.
type scratch struct {
	operand, old, updated [maxPiece]byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// apply carries out an access to a direct window.
func (w *Window) apply(t *target, p *plan) error {
	switch p.Verb {
	case Put:
		datatype.Copy(p.at, p.Origin)
		return nil
	case Get:
		datatype.Copy(p.Result, p.at)
		return nil
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	leaf := p.at.Type.Leaf()
	words := leaf.Extent() == p.unit && (p.unit == 4 || p.unit == 8)
	for offset, n := 0, 0; offset < p.size; offset += n {
		n = p.piece(offset)
		p.Origin.Pack(s.operand[:n], offset)
		var err error
		if words {
			err = w.updateWords(t, p, s, offset, n)
		} else {
			err = w.updateLatched(t, p, s, offset, 0, n)
		}
		if err != nil {
			return err
		}
		if p.fetch {
			p.Result.Unpack(s.old[:n], offset)
		}
	}
	return nil
}

// updateLatched updates n bytes, from byte done on, of the piece at offset.
func (w *Window) updateLatched(t *target, p *plan, s *scratch, offset, done, n int) error {
	if err := w.retry(func(bool) (bool, error) { return t.gate.latch.CompareAndSwap(0, 1), nil }); err != nil {
		return err
	}
	defer t.gate.latch.Store(0)
	held := s.updated[:n]
	p.at.Pack(held, offset+done)
	if copy(s.old[done:], held); p.change(held, s.operand[done:]) {
		p.at.Unpack(held, offset+done)
	}
	return nil
}

func (w *Window) updateWords(t *target, p *plan, s *scratch, offset, n int) error {
	done := 0
	for disp, length := range p.at.Type.Runs(offset, n) {
		run := t.mem[p.at.Offset+disp:][:length]
		if !aligned(run, p.unit) {
			if err := w.updateLatched(t, p, s, offset, done, length); err != nil {
				return err
			}
			done += length
			continue
		}
		for ; len(run) > 0; run, done = run[p.unit:], done+p.unit {
			word, operand := wordAt(run, p.unit), s.operand[done:][:p.unit]
			old, ok := word.native(&p.update, toBits(operand))
			for held := s.updated[:p.unit]; !ok; {
				old = word.load()
				fromBits(held, old)
				ok = !p.change(held, operand) || word.compareAndSwap(old, toBits(held))
			}
			fromBits(s.old[done:][:p.unit], old)
		}
	}
	return nil
}

func aligned(mem []byte, size int) bool {
	return uintptr(unsafe.Pointer(unsafe.SliceData(mem)))&uintptr(size-1) == 0
}

// word is an aligned element of 8 bytes or, if wide is nil, of 4.
type word struct {
	wide   *atomic.Uint64
	narrow *atomic.Uint32
}

// wordAt is sound because mem is aligned, and at least size long.
func wordAt(mem []byte, size int) word {
	if size == 8 {
		return word{wide: (*atomic.Uint64)(unsafe.Pointer(&mem[0]))}
	}
	return word{narrow: (*atomic.Uint32)(unsafe.Pointer(&mem[0]))}
}

func (w word) load() uint64 {
	if w.wide != nil {
		return w.wide.Load()
	}
	return uint64(w.narrow.Load())
}

func (w word) compareAndSwap(old, updated uint64) bool {
	if w.wide != nil {
		return w.wide.CompareAndSwap(old, updated)
	}
	return w.narrow.CompareAndSwap(uint32(old), uint32(updated))
}

// native does an update for which the processor has an instruction.
func (w word) native(u *update, operand uint64) (old uint64, ok bool) {
	switch wide := w.wide != nil; {
	case u.compare != nil:
	case wide && u.op.AddsIntegers(8):
		return w.wide.Add(operand) - operand, true
	case wide && u.op == reduce.PackedReplace:
		return w.wide.Swap(operand), true
	case u.op == reduce.PackedNoOp:
		return w.load(), true
	case wide:
	case u.op.AddsIntegers(4):
		return uint64(w.narrow.Add(uint32(operand)) - uint32(operand)), true
	case u.op == reduce.PackedReplace:
		return uint64(w.narrow.Swap(uint32(operand))), true
	}
	return 0, false
}

func toBits(element []byte) uint64 {
	if len(element) == 8 {
		return binary.NativeEndian.Uint64(element)
	}
	return uint64(binary.NativeEndian.Uint32(element))
}

func fromBits(element []byte, bits uint64) {
	if len(element) == 8 {
		binary.NativeEndian.PutUint64(element, bits)
	} else {
		binary.NativeEndian.PutUint32(element, uint32(bits))
	}
}
