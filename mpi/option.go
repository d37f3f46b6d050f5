package mpi

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Option is an optional argument. A call refuses one that does not apply to it, with [ErrArg].
type Option option.Option

// As makes a call's buffers count items of t, laid out from the start of each
// slice. Where a collective has a block for each rank, count is that of one block.
func As(t *Datatype, count int) Option {
	return Option(option.NewLayout(option.As, (*datatype.Type)(t), count))
}

// SendAs is [As] for the send buffer alone.
func SendAs(t *Datatype, count int) Option {
	return Option(option.NewLayout(option.SendAs, (*datatype.Type)(t), count))
}

// RecvAs is [As] for the receive buffer alone.
func RecvAs(t *Datatype, count int) Option {
	return Option(option.NewLayout(option.RecvAs, (*datatype.Type)(t), count))
}

// Info is a set of hints (MPI 5.0, chapter 10). A call ignores the keys that it does not know.
type Info map[string]string

// WithInfo passes hints to a call that creates something. [Main], [Init] and
// [Local] take each TUTTI_* variable as a key, in lower case.
func WithInfo(info Info) Option { return Option(option.NewInfo(info)) }

// infoIn returns the hints of options that have been checked.
func infoIn(opts []Option) Info {
	set, _ := option.Parse(opts, option.WithInfo)
	return set.Info
}
