package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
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

// IsendValue starts a [SendValue]. It has copied v when it returns, so the caller may change it at once.
func IsendValue[T any](c *Comm, v T, dest, tag int) Request {
	return isendValue("IsendValue", c, v, dest, tag)
}

func isendValue[T any](call string, c *Comm, v T, dest, tag int) Request {
	encoded, err := value.Encode(v)
	if err != nil {
		return Request(c.core().Finished(call, err))
	}
	return isend(call, comm.Standard, c, encoded, dest, tag, nil)
}

// RecvValue returns a value equal to the one that [SendValue] sent. If T differs from the
// sender's type in its fields, it fails with an [ErrType] that names both. The status
// counts the bytes of the encoding. From [ProcNull] it returns the zero value.
func RecvValue[T any](c *Comm, source, tag int) (v T, status Status, err error) {
	return recvValue[T]("RecvValue", c, source, tag)
}

func recvValue[T any](call string, c *Comm, source, tag int) (v T, status Status, err error) {
	encoded, status, err := recvAlloc[byte](call, c, source, tag)
	if err == nil && source != ProcNull {
		v, err = value.Decode[T](encoded)
		status.Err = c.core().Explain(call, err)
	}
	return v, status, status.Err
}

// IrecvValue starts a [RecvValue], which takes its turn among the posted receives like an
// [Irecv]. Leave *into alone until it completes. The value replaces *into as a whole; if the
// receive fails or is cancelled, *into stays as it was.
func IrecvValue[T any](c *Comm, into *T, source, tag int) Request {
	const call = "IrecvValue"
	if err := checkInto(into); err != nil {
		return Request(c.core().Finished(call, err))
	}
	var encoded []byte
	return Request(c.core().IrecvUnsized(call, datatype.Byte, source, tag, engine.Unsized{
		Room: func(bytes int) datatype.Buffer {
			encoded = make([]byte, bytes)
			return datatype.Bytes(encoded)
		},
		Finish: func(*engine.Status) (err error) {
			var v T
			if source != ProcNull {
				v, err = value.Decode[T](encoded)
			}
			if err == nil {
				*into = v
			}
			return err
		},
		CallsProgram: value.CallsProgram[T](),
	}))
}

// SendrecvValue is a [SendValue] and a [RecvValue] at once, so ranks that shift values
// around a ring do not deadlock. If an argument is refused, it does neither.
func SendrecvValue[T any](c *Comm, v T, dest, sendTag, source, recvTag int) (T, Status, error) {
	const call = "SendrecvValue"
	var sending Request
	if err := c.core().CheckRecv(source, recvTag); err != nil {
		sending = Request(c.core().Finished(call, err))
	} else {
		sending = isendValue(call, c, v, dest, sendTag)
	}
	var got T
	status := Status(engine.Empty())
	if status.Err = engine.Handle(sending).Refusal(); status.Err != nil {
		return got, status, status.Err
	}
	got, status, _ = recvValue[T](call, c, source, recvTag)
	if _, err := sending.Wait(); status.Err == nil {
		status.Err = err
	}
	return got, status, status.Err
}
