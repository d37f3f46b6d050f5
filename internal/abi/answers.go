package abi

import (
	"math"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// question is one about a handle whose answer never changes, as in enum question.
type question int

const (
	commRank question = iota
	commSize
	typeSize
	blockSize // of a committed datatype whose items are plain bytes from the buffer's address on
	questions
)

// answers lets C repeat an answer without a crossing. Each has its handle in the high half.
type answers [questions][256]atomic.Uint64

// give stores a call's result, and keeps it for C.
func (a *answers) give(q question, about handle, answer int, result ints) {
	result.set(answer)
	a.keep(q, about, answer)
}

func (a *answers) keep(q question, about handle, answer int) {
	if answer <= math.MaxInt32 {
		a[q][about%handle(len(a[q]))].Store(uint64(about)<<32 | uint64(answer))
	}
}

// forget comes before a handle stops being valid.
func (a *answers) forget(h handle) {
	for q := range a {
		if word := &a[q][h%handle(len(a[q]))]; word.Load()>>32 == uint64(h) {
			word.Store(0)
		}
	}
}

// sign is struct sign: a transport.Sign in C's memory. The engine keeps its word alive.
type sign struct {
	word  uintptr
	value uint32
}

// giveSigns lets C repeat the answer of a poll that finds nothing. An observer is to see every call.
func (t *thread) giveSigns() {
	var room [len(t.signs)]transport.Sign
	t.signCount = 0
	if p := joined.process.Load(); p != nil && len(p.Observers) == 0 {
		for _, s := range p.Engine.Signs(room[:]) {
			t.signs[t.signCount] = sign{addressOf(s.Word), s.Value}
			t.signCount++
		}
	}
}
