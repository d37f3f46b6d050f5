// Package option holds the optional arguments that all public packages accept.
package option

import (
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Kind is a kind of option, or a set of them.
type Kind uint8

// The kinds, named after the functions that make them.
const (
	As Kind = 1 << iota
	SendAs
	RecvAs
	WithInfo
	TargetAs
	StayPending

	// Layouts is what a call with a send and a receive buffer accepts.
	Layouts = As | SendAs | RecvAs
)

func (k Kind) String() string {
	switch k {
	case As:
		return "As"
	case SendAs:
		return "SendAs"
	case RecvAs:
		return "RecvAs"
	case WithInfo:
		return "WithInfo"
	case TargetAs:
		return "TargetAs"
	case StayPending:
		return "StayPending"
	}
	return "the zero Option"
}

// Layout replaces what a slice says of itself. With no Type it says nothing.
type Layout struct {
	Type  *datatype.Type
	Count int
}

// Option is one optional argument.
type Option struct {
	kind   Kind
	layout Layout
	info   map[string]string
}

// NewLayout returns an option of one of the Layouts kinds, or TargetAs.
func NewLayout(kind Kind, t *datatype.Type, count int) Option {
	return Option{kind: kind, layout: Layout{t, count}}
}

// NewInfo returns a WithInfo option.
func NewInfo(info map[string]string) Option { return Option{kind: WithInfo, info: info} }

// NewFlag returns an option of a kind that has no value.
func NewFlag(kind Kind) Option { return Option{kind: kind} }

// Public is a type that is defined on Option.
type Public interface {
	~struct {
		kind   Kind
		layout Layout
		info   map[string]string
	}
}

// Set is what a call's options say together. Of two that disagree, the later wins.
type Set struct {
	Send, Recv Layout
	Target     Layout            // in another rank's window
	Info       map[string]string // the call's own copy; nil if there is none
}

// Parse checks that the options are of the allowed kinds.
func Parse[O Public](opts []O, allowed Kind) (Set, error) {
	var set Set
	for _, public := range opts {
		o := Option(public)
		if o.kind&allowed == 0 {
			return Set{}, errs.New(errs.Arg, "%v does not apply to this call", o.kind)
		}
		if o.kind == WithInfo {
			if set.Info == nil {
				set.Info = map[string]string{}
			}
			maps.Copy(set.Info, o.info)
			continue
		}
		if o.kind == StayPending {
			continue
		}
		if o.layout.Type == nil {
			return Set{}, errs.New(errs.Type, "%v was given a nil datatype", o.kind)
		}
		if err := o.layout.Type.Err(); err != nil {
			return Set{}, err
		}
		if err := o.layout.Type.CheckCount(o.layout.Count); err != nil {
			return Set{}, err
		}
		if o.kind == TargetAs {
			set.Target = o.layout
			continue
		}
		if o.kind != RecvAs {
			set.Send = o.layout
		}
		if o.kind != SendAs {
			set.Recv = o.layout
		}
	}
	return set, nil
}

// Has reports whether one of the options is of a kind.
func Has[O Public](opts []O, kind Kind) bool {
	return slices.ContainsFunc(opts, func(o O) bool { return KindOf(o) == kind })
}

// KindOf returns the kind of an option.
func KindOf[O Public](o O) Kind { return Option(o).kind }
