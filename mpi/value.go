package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/value"
)

// SendValue sends a Go value, with its unexported fields and all that it points to, for
// [RecvValue] to receive. If a part cannot travel, such as a func that is not nil, it
// sends nothing and fails with an [ErrType] that names the field. A named type that an
// interface holds must be registered with [encoding/gob.Register], unless the interface
// is error. docs/values.md has the rules.
func SendValue[T any](c *Comm, v T, dest, tag int) error {
	encoded, err := value.Encode(v)
	if err != nil {
		return c.core().Explain("SendValue", err)
	}
	return send("SendValue", comm.Standard, c, encoded, dest, tag, nil)
}

// RecvValue returns a value equal to the one that [SendValue] sent. If T differs from the
// sender's type in its fields, it fails with an [ErrType] that names both. The status
// counts the bytes of the encoding. From [ProcNull] it returns the zero value.
func RecvValue[T any](c *Comm, source, tag int) (v T, status Status, err error) {
	encoded, status, err := recvAlloc[byte]("RecvValue", c, source, tag)
	if err == nil && source != ProcNull {
		v, err = value.Decode[T](encoded)
		status.Err = c.core().Explain("RecvValue", err)
	}
	return v, status, status.Err
}
