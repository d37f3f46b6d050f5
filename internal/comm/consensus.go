package comm

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Same is an argument that must be equal on all ranks.
type Same struct {
	Name  string
	Value int64
}

// maxSame is fixed, so that ranks in different calls still exchange equal amounts.
const maxSame = 4

// Agree makes a failure on any rank one on all: each returns its own error, or
// else that of the lowest rank that has one. It also fails where the values differ.
func (p Private) Agree(own error, values ...Same) error {
	var words [1 + 2*maxSame]int64
	words[0] = math.MaxInt64
	if own != nil {
		words[0] = int64(p.Rank())
	}
	for i, v := range values {
		words[1+2*i], words[2+2*i] = v.Value, ^v.Value
	}
	if err := p.Allreduce(words[:], reduce.Min); err != nil {
		return err
	}
	if words[0] != math.MaxInt64 {
		return p.Spread(own, int(words[0]))
	}
	for i, v := range values {
		if lowest, highest := words[1+2*i], ^words[2+2*i]; lowest != highest {
			return errs.New(errs.NotSame, "%s is not the same on all ranks", v.Name)
		}
	}
	return nil
}

// Spread is the end of Agree, for ranks that already know which of them has failed.
func (p Private) Spread(own error, failed int) error {
	encoded := make([]byte, errs.MaxEncoded)
	if p.Rank() == failed {
		errs.Append(encoded[:0], own)
	}
	if err := p.Bcast(datatype.Bytes(encoded), failed); err != nil {
		return err
	}
	if own != nil {
		return own
	}
	return errs.Decode(encoded, failed)
}
