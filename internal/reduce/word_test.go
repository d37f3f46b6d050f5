package reduce

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

func TestWordsAgreeWithKernels(t *testing.T) {
	r, tried := rand.New(rand.NewPCG(1, 2)), 0
	number := func(kind datatype.Kind) uint64 {
		switch kind {
		case datatype.KindFloat32:
			return uint64(math.Float32bits(r.Float32()))
		case datatype.KindFloat64:
			return math.Float64bits(r.Float64())
		}
		return r.Uint64()
	}
	for _, op := range []Op{Sum, Prod, Min, Max, MinLoc, Land, Band, Bor, Bxor, Replace, NoOp} {
		for kind := range kinds {
			if op.Word(kind) == 0 || kind.Size() != 4 && kind.Size() != 8 {
				continue
			}
			packed, err := op.Packed(datatype.Basic(kind))
			if err != nil {
				t.Fatal(err)
			}
			memory := func(bits uint64) []byte { return binary.LittleEndian.AppendUint64(nil, bits)[:kind.Size()] }
			left, right := number(kind), number(kind)
			want := memory(right)
			packed.Apply(want, memory(left))
			if got := memory(op.Word(kind).Apply(left, right)); !bytes.Equal(got, want) {
				t.Errorf("%v of %v: got %x, want %x", op, kind, got, want)
			}
			tried++
		}
	}
	if tried == 0 {
		t.Error("no operation has a word")
	}
}
