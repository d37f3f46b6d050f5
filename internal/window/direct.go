package window

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// Every step of an accumulate, of whichever rank, holds its target's latch. So any mix of
// them is atomic, and a long one can use the vector kernels.

// scratch is the working memory of one step.
type scratch struct {
	operand, old, held, sieve [maxPiece]byte
	spans                     []span
	batch                     shmem.Batch
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// apply carries out an access whose p.at is memory of this process.
func (w *Window) apply(t *target, p *plan) error {
	switch p.Verb {
	case Put:
		datatype.Copy(p.at, p.Origin)
		return nil
	case Get:
		datatype.Copy(p.Result, p.at)
		return nil
	}
	mem, dense := p.at.Contiguous()
	operand, denseOperand := p.Origin.Contiguous()
	var s *scratch
	if !dense || !denseOperand {
		s = scratches.Get().(*scratch)
		defer scratches.Put(s)
	}
	for offset, n := 0, 0; offset < p.size; offset += n {
		n = p.piece(offset, maxPiece)
		var in, held []byte
		switch {
		case !p.writes():
		case denseOperand:
			in = operand[offset:][:n]
		default:
			in = s.operand[:n]
			p.Origin.Pack(in, offset)
		}
		if err := w.take(&t.gate.latch); err != nil {
			return err
		}
		if dense {
			held = mem[offset:][:n]
		} else {
			held = s.held[:n]
			p.at.Pack(held, offset)
		}
		if p.fetch {
			p.Result.Unpack(held, offset)
		}
		if p.change(held, in) && !dense {
			p.at.Unpack(held, offset)
		}
		t.gate.latch.release()
	}
	return nil
}
