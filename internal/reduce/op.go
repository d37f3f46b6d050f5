// Package reduce holds MPI's reduction operations and the loops that apply them.
//
// An [Op] is bound to a datatype once, which checks that the two suit each other
// and gives a [Kernel]. The kernel then combines buffers of that datatype, and
// cannot fail.
package reduce

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Op is an immutable, comparable reduction operation. The zero Op is invalid.
type Op struct{ def *definition }

type definition struct {
	name        string
	code        opcode
	commutative bool
	suits       string   // the types that it takes, for error messages
	user        userFunc // set only for opUser
}

type opcode uint8

const (
	opSum opcode = iota
	opProd
	opMin
	opMax
	opLand
	opLor
	opLxor
	opBand
	opBor
	opBxor
	opMinLoc
	opMaxLoc
	opReplace
	opNoOp
	opUser
	opAvg
	opcodes

	// elementwiseOps counts the leading codes, which combine single numbers.
	elementwiseOps = opMinLoc
)

const (
	suitsNumbers  = "integers, floats or complex numbers"
	suitsFloats   = "floats or complex numbers; for integers, divide their Sum"
	suitsOrdered  = "integers or floats"
	suitsLogical  = "bools or integers"
	suitsIntegers = "integers"
	suitsPairs    = "structs of two fields: an integer or float value, then an integer index"
)

// The predefined operations of MPI 5.0, sections 6.9.2 and 6.9.4.
var (
	Sum    = predefined("Sum", opSum, suitsNumbers)
	Prod   = predefined("Prod", opProd, suitsNumbers)
	Min    = predefined("Min", opMin, suitsOrdered)
	Max    = predefined("Max", opMax, suitsOrdered)
	MinLoc = predefined("MinLoc", opMinLoc, suitsPairs)
	MaxLoc = predefined("MaxLoc", opMaxLoc, suitsPairs)
	Land   = predefined("Land", opLand, suitsLogical)
	Lor    = predefined("Lor", opLor, suitsLogical)
	Lxor   = predefined("Lxor", opLxor, suitsLogical)
	Band   = predefined("Band", opBand, suitsIntegers)
	Bor    = predefined("Bor", opBor, suitsIntegers)
	Bxor   = predefined("Bxor", opBxor, suitsIntegers)
)

// Avg is Sum in a kernel. The collective then divides by the number of terms, which only it knows.
var Avg = predefined("Avg", opAvg, suitsFloats)

// The operations that only one-sided calls take. There the left operand is the
// origin's and the right one the target's: Replace gives the left, NoOp the right.
var (
	Replace = Op{&definition{name: "Replace", code: opReplace}}
	NoOp    = Op{&definition{name: "NoOp", code: opNoOp}}
)

func predefined(name string, code opcode, suits string) Op {
	return Op{&definition{name: name, code: code, commutative: true, suits: suits}}
}

// String names the operation. It is the same on every rank.
func (o Op) String() string {
	if o.def == nil {
		return "null Op"
	}
	return o.def.name
}

// Commutative reports whether the operands may be swapped.
func (o Op) Commutative() bool { return o.def != nil && o.def.commutative }

// Bind returns the kernel that applies o to buffers of type t in a collective call.
func (o Op) Bind(t *datatype.Type) (Kernel, error) {
	if o == Replace || o == NoOp {
		return Kernel{}, errs.New(errs.Op, "%v is only for one-sided calls", errs.Say(o.String()))
	}
	return o.bind(t)
}

// BindAccumulate is Bind for one-sided calls. It takes Replace and NoOp, on any
// type, and refuses user operations, which the target would not know.
func (o Op) BindAccumulate(t *datatype.Type) (Kernel, error) {
	if o.def != nil && o.def.code == opUser {
		return Kernel{}, errs.New(errs.Op, "one-sided calls take only predefined operations, not %v", o)
	}
	if o == Avg {
		return Kernel{}, errNoAverage
	}
	return o.bind(t)
}

var errNoAverage = errs.New(errs.Op, "Avg is only for collectives, which know the number of terms: use Sum, and divide")

// loops returns the routines with which an elementwise operation or Avg combines two operands.
func (d *definition) loops() *[kinds]routine {
	if d.code == opAvg {
		return &routines[opSum]
	}
	return &routines[d.code]
}

// takes reports whether an elementwise operation or Avg suits numbers of a kind.
func (d *definition) takes(kind datatype.Kind) bool {
	if d.code == opAvg {
		return dividers[kind].portable != nil
	}
	return routines[d.code][kind].portable != nil
}

func (o Op) bind(t *datatype.Type) (Kernel, error) {
	if o.def == nil {
		return Kernel{}, errs.New(errs.Op, "the Op is the zero value, or was made from a nil function")
	}
	if err := t.Err(); err != nil {
		return Kernel{}, err
	}
	k := Kernel{def: o.def}
	var suits bool
	switch o.def.code {
	case opReplace, opNoOp:
		suits = true
	case opUser:
		suits = o.def.user.suits(t)
	case opMinLoc, opMaxLoc:
		_, suits = pairOf(t)
	default:
		if kind, ok := t.Uniform(); ok {
			k.routine, suits = &o.def.loops()[kind], o.def.takes(kind)
			break
		}
		for kind := range t.Kinds() {
			if suits = o.def.takes(kind); !suits {
				return Kernel{}, errs.New(errs.Op, "%v does not suit the %v in %v: it takes %s", o, kind, t, o.def.suits)
			}
		}
	}
	// A derived type with no elements has none that could be unsuitable.
	if empty := t.Size() == 0 && t.GoType() == nil; !suits && !empty {
		return Kernel{}, errs.New(errs.Op, "%v does not suit %v: it takes %s", errs.Say(o.String()), t, o.def.suits)
	}
	return k, nil
}
