package datatype

import (
	"bytes"
	"testing"
	"unsafe"
)

func TestPairsHaveCsLayout(t *testing.T) {
	for _, c := range []struct {
		value               Kind
		size, index, extent int
	}{{KindInt16, 6, 4, 8}, {KindFloat64, 12, 8, 16}, {KindFloat80, 20, 16, 32}} {
		if p := Pair(c.value, KindInt32); p.Size() != c.size || p.Fields()[1].Offset != c.index || p.Extent() != c.extent {
			t.Errorf("%v: %d bytes, the index at %d, extent %d", p, p.Size(), p.Fields()[1].Offset, p.Extent())
		}
	}
}

func TestRecastKeepsSignsAndStopsAtWholeElements(t *testing.T) {
	type wide struct {
		A int64
		B uint64
	}
	type narrow struct {
		A int32
		B uint16
	}
	wideType, _ := Of[wide]()
	narrowType, _ := Of[narrow]()
	in, out, packed := []wide{{-2, 0xffff}, {3, 4}}, []wide{{9, 9}, {9, 9}}, make([]byte, 12)
	dense := Buffer{Base: unsafe.Pointer(&packed[0]), Count: 2, Type: narrowType.Dense()}
	n := Recast(dense, Buffer{Base: unsafe.Pointer(&in[0]), Count: 2, Type: wideType}, 32)
	if want := []byte{0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 3, 0, 0, 0, 4, 0}; n != 12 || !bytes.Equal(packed, want) {
		t.Errorf("narrowed to %d bytes, %v", n, packed)
	}
	n = Recast(Buffer{Base: unsafe.Pointer(&out[0]), Count: 2, Type: wideType}, dense, 11)
	if n != 24 || out[0] != in[0] || out[1] != (wide{3, 9}) {
		t.Errorf("widened to %d bytes, %v", n, out)
	}
}
