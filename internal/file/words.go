package file

import (
	"encoding/binary"
	"math"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// word names one of the counters that a file's ranks share.
type word uint8

const (
	sharedPointer word = iota // in etypes
	lockNext                  // a ticket lock, for atomic mode
	lockReadable              // the ticket that may read: all before it are reading, or done
	lockWritable              // the ticket that may write: all before it are done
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

// leave gives up the words after a collective that has ended with cause. If they are split up, the other
// ranks may not have come so far, and may yet use the pointer, so rank 0 keeps it for good.
func (w *words) leave(cause error) error {
	if w.comm.Rank() == 0 && isSplitUp(cause) {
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

// locked runs f while no other rank or goroutine runs its own, unless neither writes. All get their turn in the order of arrival.
func (w *words) locked(write bool, f func()) error {
	mine, err := w.apply(lockNext, add, 1)
	if err != nil {
		return err
	}
	turn := lockReadable
	if write {
		turn = lockWritable
	}
	if err := w.await(turn, mine); err != nil {
		return err
	}
	if write {
		f()
	}
	if _, err := w.apply(lockReadable, add, 1); err != nil {
		return err
	}
	if !write {
		f()
	}
	_, err = w.apply(lockWritable, add, 1)
	return err
}

// lockSpin is how long a word is polled before the first sleep, which takes longer than most accesses.
const lockSpin = 200 * time.Microsecond

// await returns when a word has a value.
func (w *words) await(which word, value int64) error {
	var began time.Time
	for pause := 10 * time.Microsecond; ; {
		now, err := w.apply(which, add, 0)
		if err != nil || now == value {
			return err
		}
		if began.IsZero() {
			began = time.Now()
		}
		if time.Since(began) < lockSpin {
			runtime.Gosched()
			continue
		}
		members, _ := w.comm.Members()
		if err := w.comm.Engine().Trouble(w.comm.Context(), members); err != nil { // the holder may have died
			return err
		}
		time.Sleep(pause)
		pause = min(2*pause, 10*time.Millisecond)
	}
}
