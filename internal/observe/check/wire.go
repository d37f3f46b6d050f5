package check

import "encoding/binary"

// writer builds what one checker tells another. Ranks that talk have one version of the protocol, which covers this too.
type writer []byte

func (w writer) word(v uint64) writer { return binary.AppendUvarint(w, v) }
func (w writer) number(v int) writer  { return w.word(uint64(v)) }
func (w writer) text(s string) writer { return append(w.number(len(s)), s...) }

func (w writer) flag(set bool) writer {
	if set {
		return append(w, 1)
	}
	return append(w, 0)
}

// reader undoes writer. Past the end it gives zero values.
type reader struct{ rest string }

func (r *reader) word() (v uint64) {
	for shift := 0; r.rest != ""; shift += 7 {
		b := r.rest[0]
		r.rest = r.rest[1:]
		v |= uint64(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return v
}

func (r *reader) number() int { return int(r.word()) }
func (r *reader) flag() bool  { return r.word() != 0 }

// length reads a number of things that take at least a byte each.
func (r *reader) length() int {
	n := r.word()
	return int(min(n, uint64(len(r.rest))))
}

func (r *reader) text() (s string) {
	n := r.length()
	s, r.rest = r.rest[:n], r.rest[n:]
	return s
}
