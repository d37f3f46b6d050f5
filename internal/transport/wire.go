package transport

import (
	"encoding/binary"
	"fmt"
)

const (
	// HeaderSize is that of a Header on a network: its kind, A, B and size, little-endian.
	HeaderSize = 1 + 8 + 8 + 4
	// MaxFrame is the largest payload there. A peer that sends a longer one is lost.
	MaxFrame = 16 << 20
)

// AppendHeader appends HeaderSize bytes.
func AppendHeader(b []byte, h *Header) []byte {
	b = binary.LittleEndian.AppendUint64(append(b, h.Kind), h.A)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(b, h.B), uint32(h.Size))
}

// ParseHeader reads HeaderSize bytes.
func ParseHeader(b []byte, h *Header) error {
	size := binary.LittleEndian.Uint32(b[17:])
	if b[0] > MaxKind || size > MaxFrame {
		return fmt.Errorf("it sent a frame of kind %d and %d bytes, and the limit is %d", b[0], size, MaxFrame)
	}
	h.Kind, h.A, h.B, h.Size = b[0], binary.LittleEndian.Uint64(b[1:]), binary.LittleEndian.Uint64(b[9:]), int(size)
	return nil
}

// Reader turns the bytes from one peer into frames.
type Reader struct {
	// Landing is where the Due bytes of a frame that has begun go.
	Landing Landing
	Due     int
	header  Header
}

// Deliver takes all of the bytes but part of a header, unless the sink asks for a pause. It returns those that it has left.
func (r *Reader) Deliver(sink Sink, peer int, bytes []byte) (rest []byte, goOn bool, err error) {
	for goOn = true; goOn; {
		if r.Due > 0 && len(bytes) > 0 {
			n := min(r.Due, len(bytes))
			r.Landing.Fill(bytes[:n])
			bytes, goOn = bytes[n:], r.Landed(sink, peer, n)
			continue
		}
		if len(bytes) < HeaderSize {
			break
		}
		h := &r.header
		if err := ParseHeader(bytes, h); err != nil {
			return bytes, false, err
		}
		if bytes = bytes[HeaderSize:]; len(bytes) < h.Size {
			r.Due = h.Size
			r.Landing = sink.Begin(peer, h)
			continue
		}
		payload := bytes[:h.Size]
		bytes, goOn = bytes[h.Size:], sink.Deliver(peer, h, payload)
	}
	return bytes, goOn, nil
}

// Landed counts bytes of the frame that has begun, and passes on the sink's wish for more.
func (r *Reader) Landed(sink Sink, peer, n int) bool {
	if r.Due -= n; r.Due > 0 {
		return true
	}
	r.Landing = Landing{}
	return sink.End(peer)
}
