package file

import (
	"encoding/binary"
	"math"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// word names one of the counters that a file's ranks share.
type word uint8

const (
	sharedPointer word = iota // in etypes
	lockNext                  // a ticket lock, for atomic mode
	lockServing
	wordCount
)

type wordOp uint8

const (
	add wordOp = iota
	store
)

type wordArray [wordCount]atomic.Int64

func (a *wordArray) apply(w word, op wordOp, value int64) (old int64) {
	if op == store {
		return a[w].Swap(value)
	}
	return a[w].Add(value) - value
}

// words are in shared memory on one host. Across hosts rank 0 holds them, and its progress serves the others.
type words struct {
	comm    comm.Private
	here    *wordArray // nil if this rank must ask
	tags    *atomic.Uint32
	release func() error
}

// A request is the word, the op, the tag of the reply, and the value.
const wordRequestSize = 1 + 1 + 4 + 8

// newWords is collective. The ranks must synchronize once more before they use the words.
func newWords(c comm.Private) (w words, err error) {
	w = words{comm: c, tags: new(atomic.Uint32), release: func() error { return nil }}
	switch {
	case c.OneHost():
		var mem []byte
		if mem, w.release, err = c.Share(int(unsafe.Sizeof(wordArray{}))); err == nil {
			w.here = (*wordArray)(unsafe.Pointer(&mem[0])) // aligned, and free of pointers
		}
	case c.Rank() == 0:
		w.here = new(wordArray)
		c.Engine().Handle(c.ServiceContext(), w.serve)
		w.release = func() error {
			c.Engine().Handle(c.ServiceContext(), nil)
			return nil
		}
	}
	return w, err
}

// leave gives up the words after a collective that has ended with cause. After a death the other
// ranks may not have come so far, and may yet use the pointer, so rank 0 keeps it for good.
func (w *words) leave(cause error) error {
	if w.comm.Rank() == 0 && errs.ClassOf(cause) == errs.ProcFailed {
		return nil
	}
	return w.release()
}

// apply returns the word's old value.
func (w *words) apply(which word, op wordOp, value int64) (int64, error) {
	if w.here != nil {
		return w.here.apply(which, op, value), nil
	}
	tag := w.tags.Add(1) & math.MaxInt32
	request := append(make([]byte, 0, wordRequestSize), byte(which), byte(op))
	request = binary.LittleEndian.AppendUint32(request, tag)
	request = binary.LittleEndian.AppendUint64(request, uint64(value))
	e, old := w.comm.Engine(), make([]byte, 8)
	reply := e.Irecv(&engine.Op{Key: w.comm.ServiceKey(0, int32(tag)), Peer: w.comm.Peer(0), Buf: datatype.Bytes(old)})
	e.Ask(w.comm.Peer(0), w.comm.ServiceContext(), request)
	err := reply.Wait().Err
	return int64(binary.LittleEndian.Uint64(old)), err
}

func (w *words) serve(from int, request []byte) {
	if len(request) != wordRequestSize || word(request[0]) >= wordCount {
		return
	}
	tag, value := binary.LittleEndian.Uint32(request[2:]), int64(binary.LittleEndian.Uint64(request[6:]))
	old := binary.LittleEndian.AppendUint64(nil, uint64(w.here.apply(word(request[0]), wordOp(request[1]), value)))
	w.comm.Engine().SendThen(&engine.Op{Key: w.comm.ServiceKey(0, int32(tag)), Peer: from, Buf: datatype.Bytes(old)}, nil)
}

// exclusively runs f while no other rank or goroutine runs its own.
func (w *words) exclusively(f func()) error {
	mine, err := w.apply(lockNext, add, 1)
	for pause := 10 * time.Microsecond; err == nil; pause = min(2*pause, 10*time.Millisecond) {
		var serving int64
		if serving, err = w.apply(lockServing, add, 0); err == nil && serving == mine {
			f()
			_, err = w.apply(lockServing, add, 1)
			break
		}
		if members, _ := w.comm.Members(); err == nil { // the holder may have died
			err = w.comm.Engine().Trouble(w.comm.Context(), members)
		}
		time.Sleep(pause)
	}
	return err
}
