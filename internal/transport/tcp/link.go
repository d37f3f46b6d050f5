package tcp

import (
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

const (
	bufferSize = 32 << 10
	// A contiguous payload of minVectored bytes or more is not copied on either side.
	minVectored = 8 << 10
	eagerLimit  = 128 << 10
	batchLimit  = 2 << 10
	// readsPerPoll bounds how long one peer can keep the others waiting.
	readsPerPoll = 8
)

var errClosed = errors.New("it closed its connection")

// stream is an authenticated connection. No method blocks: a count of 0 with no error means "later".
type stream interface {
	// read also reports whether it is known to have left nothing behind.
	read(p []byte) (n int, drained bool, err error)
	// write sends a prefix of head and then body.
	write(head, body []byte) (n int, err error)
	// flush reports whether all that write took has left this process.
	flush() (bool, error)
	socket() *socket
	close()
}

// link is the frames to and from one peer.
type link struct {
	transport *Transport
	peer      int
	dialed    bool
	stream    stream // nil before the connection is made, and after it is lost

	out      []byte // staged bytes that have yet to be written, from outAt on
	outAt    int
	blocked  bool  // the poller watches for room
	writeErr error // reported once the peer's last frames have been read

	in      []byte // bytes that were read, from inAt on
	inAt    int
	reader  transport.Reader
	isReady bool
}

// EagerLimit implements transport.Link.
func (*link) EagerLimit() int { return eagerLimit }

// BatchLimit implements transport.Batching.
func (*link) BatchLimit() int { return batchLimit }

// Push implements transport.Link.
func (l *link) Push(f *transport.Frame) bool {
	if l.stream == nil || l.writeErr != nil {
		if !l.dialed {
			l.dialed = true
			l.transport.dial(l.peer)
		}
		return false
	}
	done, err := l.push(f)
	if err != nil {
		l.writeErr = err
		l.transport.wake()
		l.transport.markReady(l)
	} else if l.blocked == done {
		l.blocked = !done
		l.transport.poller.watchRoom(l, l.blocked)
	}
	return done
}

func (l *link) push(f *transport.Frame) (done bool, err error) {
	if !f.Begun {
		f.Begun = true
		if l.outAt == len(l.out) {
			l.out, l.outAt = l.out[:0], 0
		}
		if l.out = transport.AppendHeader(l.out, &f.Header); f.Followed && f.Size <= batchLimit && len(l.out) < bufferSize {
			l.stage(f)
			return true, nil
		}
	}
	mem, vectored := f.Body.Contiguous()
	vectored = vectored && f.Size >= minVectored
	for l.outAt < len(l.out) || f.Sent < f.Size {
		var body []byte
		if vectored {
			body = mem[f.Offset+f.Sent : f.Offset+f.Size]
		} else {
			l.stage(f)
		}
		head := l.out[l.outAt:]
		n, err := l.stream.write(head, body)
		l.outAt += min(n, len(head))
		f.Sent += max(n-len(head), 0)
		if n == 0 || err != nil {
			return false, err
		}
	}
	return l.stream.flush()
}

// stage packs as much more of f as the buffer takes.
func (l *link) stage(f *transport.Frame) {
	if l.outAt == len(l.out) {
		l.out, l.outAt = l.out[:0], 0
	}
	at, n := len(l.out), min(f.Size-f.Sent, 2*bufferSize-len(l.out))
	l.out = slices.Grow(l.out, n)[:at+n]
	f.Body.Pack(l.out[at:], f.Offset+f.Sent)
	f.Sent += n
}

// receive reads and delivers. It reports whether it got anywhere, and whether
// there may be more that the poller would not announce.
func (l *link) receive() (got, more bool) {
	drained := false
	for reads := 0; l.stream != nil; reads++ {
		before := l.inAt
		goOn, err := l.deliver()
		got = got || l.inAt != before
		switch {
		case err != nil:
		case !goOn || reads == readsPerPoll:
			return true, true
		case drained && l.writeErr == nil:
			return got, false
		case drained:
			err = l.writeErr
		default:
			var n int
			n, drained, goOn, err = l.read()
			if got = got || n > 0; !goOn {
				return true, true
			}
		}
		if err != nil {
			l.fail(err)
			return true, false
		}
	}
	return got, false
}

// read fills the buffer, or the landing itself if that is long and contiguous.
func (l *link) read() (n int, drained, goOn bool, err error) {
	landing := &l.reader.Landing
	if mem, ok := landing.Buf.Contiguous(); ok && landing.Room >= minVectored {
		n, drained, err = l.stream.read(mem[landing.Offset:][:landing.Room])
		landing.Offset += n
		landing.Room -= n
		return n, drained, l.reader.Landed(l.transport.sink, l.peer, n), err
	}
	l.in, l.inAt = l.in[:copy(l.in, l.in[l.inAt:])], 0
	n, drained, err = l.stream.read(l.in[len(l.in):cap(l.in)])
	l.in = l.in[:len(l.in)+n]
	return n, drained, true, err
}

// deliver empties the buffer of all but part of a header, unless the sink asks for a pause.
func (l *link) deliver() (goOn bool, err error) {
	rest, goOn, err := l.reader.Deliver(l.transport.sink, l.peer, l.in[l.inAt:])
	l.inAt = len(l.in) - len(rest)
	return goOn, err
}

// Bury implements transport.Mortal.
func (l *link) Bury(cause error) {
	if l.stream != nil {
		l.fail(cause)
	}
}

func (l *link) fail(cause error) {
	t := l.transport
	cause = t.poller.remove(l, cause)
	l.stream.close()
	l.stream, l.in, l.out, l.reader = nil, nil, nil, transport.Reader{}
	if t.open--; t.latest == l {
		t.latest = nil
	}
	t.sink.Lost(l.peer, cause)
}
