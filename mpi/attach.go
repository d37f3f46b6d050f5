package mpi

import "github.com/tutti-mpi/tutti/internal/engine"

const (
	// BsendOverhead is what each buffered message takes beyond its bytes.
	BsendOverhead = engine.BsendOverhead
	// BufferAutomatic attaches a buffer that is as large as needed.
	BufferAutomatic = engine.Automatic
)

// AttachBuffer lets [Bsend] hold so many bytes for the session's communicators
// (MPI 5.0, section 3.6). A message takes its size plus [BsendOverhead], until it has left.
func (s *Session) AttachBuffer(bytes int) error {
	return s.core().Buffers().Attach("AttachBuffer", bytes)
}

// DetachBuffer removes the buffer, and waits until its messages have left.
func (s *Session) DetachBuffer() error { return s.core().Buffers().Detach("DetachBuffer") }

// FlushBuffer waits until the messages now in the buffer have left.
func (s *Session) FlushBuffer() error { return s.core().Buffers().Flush("FlushBuffer").Wait().Err }

// IflushBuffer starts a [Session.FlushBuffer].
func (s *Session) IflushBuffer() Request { return Request(s.core().Buffers().Flush("IflushBuffer")) }

// AttachBuffer is [Session.AttachBuffer] for c alone, which then does not use the session's.
func (c *Comm) AttachBuffer(bytes int) error { return c.core().Buffers().Attach("AttachBuffer", bytes) }

// DetachBuffer removes c's own buffer, and waits until its messages have left.
func (c *Comm) DetachBuffer() error { return c.core().Buffers().Detach("DetachBuffer") }

// FlushBuffer waits until the messages now in c's own buffer have left.
func (c *Comm) FlushBuffer() error { return c.core().Buffers().Flush("FlushBuffer").Wait().Err }

// IflushBuffer starts a [Comm.FlushBuffer].
func (c *Comm) IflushBuffer() Request { return Request(c.core().Buffers().Flush("IflushBuffer")) }
