package window

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Fetch is FetchAndOp or, if compare is not nil, CompareAndSwap with Replace as its op. It returns once that
// has taken effect. Value and compare are each the memory of one Go value of type elem, and value gets the target's old one.
func (w *Window) Fetch(rank, disp int, elem *datatype.Type, op reduce.Op, value, compare []byte) error {
	if w.FetchWord(rank, disp, elem, op, value, compare, value) {
		return nil
	}
	return w.fetchStaged(rank, disp, elem, op, value, compare)
}

// FetchWord is Fetch for one word of mapped memory, and puts the old one in result. If it returns false, it has done nothing.
func (w *Window) FetchWord(rank, disp int, elem *datatype.Type, op reduce.Op, value, compare, result []byte) bool {
	t := w.reachable(rank)
	if t == nil || len(value) != 8 && len(value) != 4 {
		return false
	}
	kind, uniform := elem.Uniform()
	word, mem := op.Word(kind), t.bytes(disp, len(value))
	if !uniform || word == 0 || kind.Size() != len(value) || mem == nil || !t.gate.latch.try(w.rank) {
		return false
	}
	old := loadWord(mem)
	if updated := word.Apply(loadWord(value), old); updated != old && (compare == nil || loadWord(compare) == old) {
		storeWord(mem, updated)
	}
	t.gate.latch.release()
	storeWord(result, old)
	return true
}

// stages lend memory to accesses whose own is on a stack.
var stages = sync.Pool{New: func() any { return new([]byte) }}

func (w *Window) fetchStaged(rank, disp int, elem *datatype.Type, op reduce.Op, value, compare []byte) error {
	stage, n := stages.Get().(*[]byte), len(value)
	defer stages.Put(stage)
	*stage = slices.Grow((*stage)[:0], 3*n)[:3*n]
	origin, result := (*stage)[:n], (*stage)[n:2*n]
	one := func(mem []byte) datatype.Buffer {
		return datatype.Buffer{Base: datatype.Bytes(mem).Base, Count: 1, Type: elem}
	}
	var a plan
	a.Call, a.Verb, a.Op, a.Result = "FetchAndOp", GetAccumulate, op, one(result)
	a.Target, a.Disp, a.Layout = rank, disp, option.Layout{Type: elem, Count: 1}
	if compare != nil {
		a.Call, a.Verb, a.Compare = "CompareAndSwap", CompareAndSwap, (*stage)[2*n:][:a.Result.Size()]
		copy(origin, compare)
		one(origin).Pack(a.Compare, 0)
	}
	if op != reduce.NoOp {
		a.Origin = one(origin)
	}
	copy(origin, value)
	clear(result)
	h, err := w.start(&a, true)
	if h != (engine.Handle{}) {
		err = h.Wait().Err
	} else {
		err = w.Explain(a.Call, err)
	}
	copy(value, result)
	return err
}

// loadWord reads 4 or 8 bytes.
func loadWord(mem []byte) uint64 {
	if len(mem) == 8 {
		return binary.NativeEndian.Uint64(mem)
	}
	return uint64(binary.NativeEndian.Uint32(mem))
}

func storeWord(mem []byte, bits uint64) {
	if len(mem) == 8 {
		binary.NativeEndian.PutUint64(mem, bits)
	} else {
		binary.NativeEndian.PutUint32(mem, uint32(bits))
	}
}
