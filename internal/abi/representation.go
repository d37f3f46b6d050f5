package abi

import (
	"cmp"
	"math"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// representation is how data lies in a file. Where its elements have other sizes
// than in memory, the data passes through a stage, and the core sees only that.
type representation struct {
	name, inCore string
	// Of one that the program has registered.
	read, write, extent, data address
	large                     bool
}

var (
	builtInRepresentations = map[string]*representation{
		"native": {name: "native", inCore: "native"}, "internal": {name: "internal", inCore: "internal"},
		"external32": {name: "external32", inCore: "external32"},
	}
	registeredRepresentations sync.Map
)

func (c *Call) registerDatarep(name string, read, write, extent, data address) {
	if name == "" || len(name) >= mpiMaxDatarepString {
		fail(errs.Arg, "the name has %d bytes, and must have from 1 to %d", len(name), mpiMaxDatarepString-1)
	}
	r := &representation{name, "native", read, write, need(uintptr(extent)), data, c.large()}
	if _, taken := registeredRepresentations.LoadOrStore(name, r); taken || builtInRepresentations[name] != nil {
		fail(errs.DupDatarep, "%q", name)
	}
}

func representationOf(name string) *representation {
	if r := builtInRepresentations[name]; r != nil {
		return r
	}
	r, found := registeredRepresentations.Load(name)
	if !found {
		fail(errs.UnsupportedDatarep, "%q is not native, internal, external32 or registered", name)
	}
	return r.(*representation)
}

func external32(t *dtype) *datatype.Type { return cmp.Or(t.external, t.core) }

// inFile returns t with the sizes that its elements have in r.
func (r *representation) inFile(c *Call, t *dtype) *datatype.Type {
	switch {
	case r.inCore == "external32":
		return t.remade(external32)
	case r.extent == 0:
		return t.core
	}
	return t.remade(func(leaf *dtype) *datatype.Type {
		check(conversionError(invoke(r.extent, uintptr(leaf.handle), addressOf(&c.scratch[0]), uintptr(r.data))))
		return must(datatype.Byte.Contiguous(int(c.scratch[0])))
	})
}

func conversionError(err error) error {
	if err != nil {
		return errs.New(errs.Conversion, "%v", err)
	}
	return nil
}

// stage is the program's buffer and, as outer, what the core is to move. They are the same if it needs no conversion.
type stage struct {
	*representation
	of           *dtype
	inner, outer datatype.Buffer
}

func (r *representation) stage(c *Call, d data) stage {
	b := d.buffer()
	s := stage{representation: r, inner: b, outer: b}
	if b.Size() == 0 {
		return s
	}
	s.of = committed(d.of)
	if t := r.inFile(c, s.of); t != b.Type {
		s.outer = datatype.Bytes(make([]byte, packedSize(b.Count, t)))
		s.outer.Count, s.outer.Type = b.Count, t.Dense()
	}
	return s
}

func (s *stage) converts() bool { return s.inner != s.outer }

// fill converts the program's data for a write.
func (s *stage) fill() error {
	switch {
	case !s.converts():
	case s.extent == 0:
		datatype.Recast(s.outer, s.inner, s.inner.Size())
	case s.write == mpiConversionFnNull:
		datatype.Copy(s.outer, s.inner)
	default:
		return s.convert(s.write, s.inner.Size())
	}
	return nil
}

// drain converts what a read has put in the first n bytes of outer.
func (s *stage) drain(n int) error {
	switch {
	case !s.converts():
	case s.extent == 0:
		datatype.Recast(s.inner, s.outer, n)
	case s.read == mpiConversionFnNull:
		datatype.Copy(s.inner, s.outer.Slice(0, n/s.outer.Type.Size()))
	default:
		return s.convert(s.read, s.innerBytes(n))
	}
	return nil
}

// innerBytes returns how much of the program's data the first n bytes of outer stand for.
func (s *stage) innerBytes(n int) int {
	switch {
	case !s.converts():
		return n
	case s.extent != 0:
		return n / s.outer.Type.Size() * s.inner.Type.Size()
	}
	elements, _ := s.outer.Type.Elements(n)
	return must(s.inner.Type.ElementBytes(elements))
}

// convert calls one of the program's functions, once, for the first n bytes of inner.
func (s *stage) convert(function address, n int) error {
	elements, _ := s.inner.Type.Elements(n)
	if elements > math.MaxInt32 && !s.large {
		return errs.New(errs.ValueTooLarge, "%d elements need the functions of MPI_Register_datarep_c", elements)
	}
	h := s.of.lend()
	defer datatypes.release(&s.of.handle)
	return conversionError(invoke(function, s.inner.Address(), uintptr(h), uintptr(elements), s.outer.Address(), 0, uintptr(s.data)))
}
