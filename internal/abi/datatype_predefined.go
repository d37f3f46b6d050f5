package abi

import (
	"runtime"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// family is a set of the groups into which the standard sorts the types for its ops.
type family uint8

const (
	cInteger family = 1 << iota
	otherInteger
	floating
	complexNumber
	logical
	rawByte
	pair
	opaque
)

func init() {
	const onX86 = runtime.GOARCH == "amd64"
	longDouble, longComplex, char := datatype.KindFloat128, datatype.KindComplex256, datatype.KindUint8
	if onX86 {
		longDouble, longComplex, char = datatype.KindFloat80, datatype.KindComplex160, datatype.KindInt8
	}
	for _, row := range []struct {
		kind    datatype.Kind
		family  family
		handles []handle
	}{
		{char, cInteger, []handle{mpiChar}},
		{datatype.KindInt8, cInteger, []handle{mpiSignedChar, mpiInt8T}},
		{datatype.KindInt16, cInteger, []handle{mpiShort, mpiInt16T}},
		{datatype.KindInt32, cInteger, []handle{mpiInt, mpiInt32T, mpiWchar}},
		{datatype.KindInt64, cInteger, []handle{mpiLong, mpiLongLong, mpiInt64T, mpiAint, mpiCount, mpiOffset}},
		{datatype.KindUint8, cInteger, []handle{mpiUnsignedChar, mpiUint8T}},
		{datatype.KindUint16, cInteger, []handle{mpiUnsignedShort, mpiUint16T}},
		{datatype.KindUint32, cInteger, []handle{mpiUnsigned, mpiUint32T}},
		{datatype.KindUint64, cInteger, []handle{mpiUnsignedLong, mpiUnsignedLongLong, mpiUint64T}},
		{datatype.KindInt8, otherInteger, []handle{mpiInteger1, mpiCharacter}},
		{datatype.KindInt16, otherInteger, []handle{mpiInteger2}},
		{datatype.KindInt32, otherInteger, []handle{mpiInteger4, mpiInteger}},
		{datatype.KindInt64, otherInteger, []handle{mpiInteger8}},
		{datatype.KindInt128, otherInteger, []handle{mpiInteger16}},
		{datatype.KindFloat16, floating, []handle{mpiReal2, mpixCFloat16}},
		{datatype.KindBFloat16, floating, []handle{mpixBfloat16}},
		{datatype.KindFloat32, floating, []handle{mpiFloat, mpiReal, mpiReal4}},
		{datatype.KindFloat64, floating, []handle{mpiDouble, mpiDoublePrecision, mpiReal8}},
		{datatype.KindFloat128, floating, []handle{mpiReal16}},
		{longDouble, floating, []handle{mpiLongDouble}},
		{datatype.KindComplex32, complexNumber, []handle{mpiComplex4}},
		{datatype.KindComplex64, complexNumber, []handle{mpiCFloatComplex, mpiCxxFloatComplex, mpiComplex, mpiComplex8}},
		{datatype.KindComplex128, complexNumber, []handle{mpiCDoubleComplex, mpiCxxDoubleComplex, mpiDoubleComplex, mpiComplex16}},
		{datatype.KindComplex256, complexNumber, []handle{mpiComplex32}},
		{longComplex, complexNumber, []handle{mpiCLongDoubleComplex, mpiCxxLongDoubleComplex}},
		{datatype.KindBool, logical, []handle{mpiCBool, mpiCxxBool, mpiLogical1}},
		{datatype.KindInt16, logical, []handle{mpiLogical2}},
		{datatype.KindInt32, logical, []handle{mpiLogical4, mpiLogical}},
		{datatype.KindInt64, logical, []handle{mpiLogical8}},
		{datatype.KindInt128, logical, []handle{mpiLogical16}},
		{datatype.KindUint8, rawByte, []handle{mpiByte}},
		{datatype.KindUint8, opaque, []handle{mpiPacked}},
	} {
		for _, h := range row.handles {
			predefine(h, datatype.Basic(row.kind).Called(handleNames[h]), row.family)
		}
	}
	// MPI 5.0, table 13 in section 14.5.2.
	for h, kind := range map[handle]datatype.Kind{
		mpiLong: datatype.KindInt32, mpiUnsignedLong: datatype.KindUint32, mpiWchar: datatype.KindUint16,
		mpiLongDouble: datatype.KindFloat128, mpiCLongDoubleComplex: datatype.KindComplex256, mpiCxxLongDoubleComplex: datatype.KindComplex256,
	} {
		datatypes.predefined[h].external = datatype.Basic(kind)
	}
	for fields, h := range namedPairs {
		t := pairOf(datatypes.predefined[fields[0]], datatypes.predefined[fields[1]])
		t.handle, t.core = h, t.core.Called(handleNames[h])
		datatypes.predefined[h] = t
	}
}

func permanent(core *datatype.Type, f family) *dtype {
	return &dtype{object: object{kind: typeKind}, core: core, families: f, committed: true, permanent: true, recipe: recipe{combiner: mpiCombinerNamed}}
}

func predefine(h handle, core *datatype.Type, f family) {
	datatypes.predefined[h] = permanent(core, f)
	datatypes.predefined[h].handle = h
}

var namedPairs = map[[2]handle]handle{
	{mpiFloat, mpiInt}: mpiFloatInt, {mpiDouble, mpiInt}: mpiDoubleInt, {mpiLong, mpiInt}: mpiLongInt, {mpiInt, mpiInt}: mpi2int,
	{mpiShort, mpiInt}: mpiShortInt, {mpiLongDouble, mpiInt}: mpiLongDoubleInt,
	{mpiReal, mpiReal}: mpi2real, {mpiDoublePrecision, mpiDoublePrecision}: mpi2doublePrecision, {mpiInteger, mpiInteger}: mpi2integer,
}

func pairOf(value, index *dtype) *dtype {
	kindOf := func(t *datatype.Type) datatype.Kind {
		kind, _ := t.Uniform()
		return kind
	}
	t := permanent(datatype.PairOf(value.core, index.core), pair)
	if value.external != nil || index.external != nil {
		t.external = datatype.Pair(kindOf(external32(value)), kindOf(external32(index))).Dense()
	}
	return t
}

// unnamed holds the types that count as predefined, by the call that returns each, so that it always returns the same.
var unnamed struct {
	sync.Mutex
	made map[[3]int]*dtype
}

func unnamedType(key [3]int, build func() *dtype) handle {
	unnamed.Lock()
	defer unnamed.Unlock()
	if unnamed.made == nil {
		unnamed.made = map[[3]int]*dtype{}
	}
	if unnamed.made[key] == nil {
		t := build()
		t.recipe.combiner, unnamed.made[key] = key[0], t
	}
	return unnamed.made[key].lend()
}

func (*Call) valueIndex(value, index *dtype, result address) {
	key := [2]handle{value.handle, index.handle}
	switch integer := cInteger | otherInteger; {
	case namedPairs[key] != 0:
		result.set(namedPairs[key])
	case !value.permanent || !index.permanent || value.families&ordered == 0 || index.families&integer == 0:
		result.set(mpiDatatypeNull)
	default:
		t := pairOf(value, index)
		if _, err := ops.get(mpiMinloc).core.Bind(t.core); err != nil {
			result.set(mpiDatatypeNull)
			return
		}
		t.recipe.parts = []*dtype{value, index}
		result.set(unnamedType([3]int{mpiCombinerValueIndex, int(key[0]), int(key[1])}, func() *dtype { return t }))
	}
}

func fortranType(like handle, combiner int, arguments ...int) handle {
	return unnamedType([3]int{combiner, arguments[0], arguments[len(arguments)-1]}, func() *dtype {
		t := permanent(datatypes.get(like).core, datatypes.get(like).families)
		t.recipe.args, t.external = arguments, datatypes.get(like).external
		return t
	})
}

func (*Call) fortranFloat(combiner, precision, exponent int, result address) {
	for _, f := range []struct {
		precision, exponent int
		real, complex       handle
	}{
		{6, 37, mpiReal4, mpiComplex8}, {15, 307, mpiReal8, mpiComplex16},
		{18, 4931, mpiLongDouble, mpiCLongDoubleComplex}, // REAL(10) on amd64, and REAL(16) on arm64
		{33, 4931, mpiReal16, mpiComplex32},
	} {
		if precision <= f.precision && exponent <= f.exponent && (precision != mpiUndefined || exponent != mpiUndefined) {
			if combiner == mpiCombinerF90Complex {
				f.real = f.complex
			}
			result.set(fortranType(f.real, combiner, precision, exponent))
			return
		}
	}
	fail(errs.Arg, "no REAL has %d digits and a range of %d", precision, exponent)
}

func (*Call) fortranInteger(digits int, result address) {
	for i, most := range []int{2, 4, 9, 18, 38} {
		if digits <= most {
			result.set(fortranType(sizedTypes[mpiTypeclassInteger][1<<i], mpiCombinerF90Integer, digits))
			return
		}
	}
	fail(errs.Arg, "no INTEGER has %d digits", digits)
}

var sizedTypes = map[int]map[int]handle{
	mpixTypeclassLogical: {1: mpiLogical1, 2: mpiLogical2, 4: mpiLogical4, 8: mpiLogical8, 16: mpiLogical16},
	mpiTypeclassInteger:  {1: mpiInteger1, 2: mpiInteger2, 4: mpiInteger4, 8: mpiInteger8, 16: mpiInteger16},
	mpiTypeclassReal:     {2: mpiReal2, 4: mpiReal4, 8: mpiReal8, 16: mpiReal16},
	mpiTypeclassComplex:  {4: mpiComplex4, 8: mpiComplex8, 16: mpiComplex16, 32: mpiComplex32},
}

func (*Call) matchSize(class, size int, result address) {
	if sizedTypes[class][size] == 0 {
		fail(errs.Arg, "no type of class %d has %d bytes", class, size)
	}
	result.set(sizedTypes[class][size])
}
