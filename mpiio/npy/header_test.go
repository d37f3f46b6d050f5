package npy

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/tutti-mpi/tutti/internal/errs"
)

func TestAHeaderHasTheOldestVersionThatHoldsIt(t *testing.T) {
	named := func(n int, name string) header {
		h := header{element: dtype{class: structure, size: n}, shape: []int{0}}
		for i := range n {
			h.element.fields = append(h.element.fields, field{fmt.Sprint(name, i), i, dtype{class: signed, size: 1}})
		}
		return h
	}
	for version, h := range map[byte]header{1: named(3, "a'\\\n"), 2: named(5000, "a"), 3: named(3, "é温")} {
		encoded := h.encode()
		got, start, err := readHeader(bytes.NewReader(encoded), int64(len(encoded)))
		if err != nil || encoded[len(magic)] != version || start != int64(len(encoded)) || start%dataAlign != 0 || !reflect.DeepEqual(got, h) {
			t.Errorf("version %d: got %d, with data at %d: %v", version, encoded[len(magic)], start, err)
		}
	}
}

// Whatever the bytes, the result is a refusal with a class, or a header that survives being written and can be converted.
func FuzzHeader(f *testing.F) {
	for _, text := range []string{
		"{'descr': '<f8', 'fortran_order': False, 'shape': (3, 2L), }",
		`{"shape": (), 'fortran_order': True, 'descr': [('a', '>i2', (2, 1)), ('', '|V3'), (('t', u'\xe9'), [('b', ('|b1', 2))], (2,))]}`,
		"{'descr': [('a', '|O')], 'fortran_order': False, 'shape': (9223372036854775807, 0)}",
	} {
		f.Add(append([]byte(magic+"\x01\x00"), byte(len(text)), 0), text)
	}
	f.Fuzz(func(t *testing.T, lead []byte, text string) {
		const room = 1 << 12
		whole := bytes.Join([][]byte{lead, []byte(text), make([]byte, room)}, nil)
		if _, start, err := readHeader(bytes.NewReader(whole), int64(len(whole))); err == nil && start > int64(len(whole)) ||
			err != nil && !errors.Is(err, errs.BadFile) && !errors.Is(err, errs.Type) {
			t.Fatalf("the data is at %d: %v", start, err)
		}
		h, err := parseHeader(text)
		if err != nil {
			return
		}
		again, err := parseHeader(h.text())
		if err != nil || again.text() != h.text() || again.element.size != h.element.size {
			t.Fatalf("%s is read back as %s: %v", h.text(), again.text(), err)
		}
		if c, err := newConverter(h.element, h.element); err == nil && h.element.size <= room {
			c.convert(make([]byte, 2*h.element.size), make([]byte, 2*h.element.size), 2)
		}
	})
}
