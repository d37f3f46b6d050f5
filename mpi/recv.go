package mpi

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Recv receives a message into buf (MPI 5.0, section 3.2). Of the messages from
// one rank that match, it gets the earliest. A shorter message leaves the rest
// of buf alone; a longer one fills buf and fails with [ErrTruncate].
func Recv[T any](c *Comm, buf []T, source, tag int, opts ...Option) (status Status, err error) {
	t := comm.Transfer{Other: source, Tag: tag}
	t.Call = "Recv"
	if !whole(&t, buf, datatype.Elem[T]()) || len(opts) > 0 {
		if err := fill(&t, buf, opts, option.RecvAs); err != nil {
			return Request(c.core().Finished("Recv", err)).Wait()
		}
	}
	c.core().Recv(&t, (*engine.Status)(&status))
	return status, status.Err
}

// Irecv starts a [Recv]. Leave buf alone until it completes.
func Irecv[T any](c *Comm, buf []T, source, tag int, opts ...Option) Request {
	t := comm.Transfer{Other: source, Tag: tag}
	t.Call = "Irecv"
	if !whole(&t, buf, datatype.Elem[T]()) || len(opts) > 0 {
		var err error
		if t.Buf, t.Unit, err = option.Single(buf, opts, option.RecvAs, option.StayPending); err != nil {
			return Request(c.core().Finished("Irecv", err))
		}
		t.StaysPending = option.Has(opts, option.StayPending)
	}
	return Request(c.core().Irecv(&t))
}

// RecvInit prepares a [Recv] that can be started many times (MPI 5.0, section 3.9).
func RecvInit[T any](c *Comm, buf []T, source, tag int, opts ...Option) (*Persistent, error) {
	b, unit, err := option.Single(buf, opts, option.RecvAs, option.WithInfo|option.StayPending)
	if err != nil {
		return nil, c.core().Explain("RecvInit", err)
	}
	t := comm.NewTransfer("RecvInit", b, source, tag)
	t.Unit, t.StaysPending = unit, option.Has(opts, option.StayPending)
	return persistent(c.core().RecvInit(t))
}

// RecvAlloc is [Recv] into a new slice of the message's length. A message that
// is no whole number of elements is consumed, and fails with [ErrType].
func RecvAlloc[T any](c *Comm, source, tag int) ([]T, Status, error) {
	return recvAlloc[T]("RecvAlloc", c, source, tag)
}

func recvAlloc[T any](call string, c *Comm, source, tag int) ([]T, Status, error) {
	elem, err := datatype.Of[T]()
	if err != nil {
		status, err := Request(c.core().Finished(call, err)).Wait()
		return nil, status, err
	}
	m, probed := c.core().Mprobe(call, source, tag, true)
	if m == nil {
		return nil, Status(probed), probed.Err
	}
	buf := make([]T, probed.Bytes/max(elem.Size(), 1))
	status, err := imrecv(call, (*Message)(m), buf, nil).Wait()
	if len(buf)*elem.Size() != probed.Bytes {
		err = c.core().Explain(call, notWhole(&probed, elem))
		status.Err = err
	}
	if err != nil {
		return nil, status, err
	}
	return buf, status, nil
}

func notWhole(message *engine.Status, elem *datatype.Type) error {
	return errs.New(errs.Type, "the message from rank %d has %d bytes, which is no multiple of the %d of %v",
		message.Source, message.Bytes, elem.Size(), elem)
}

// IrecvAlloc starts a [RecvAlloc], which takes its turn among the posted receives like an
// [Irecv]. Leave *into alone until it completes. If it fails or is cancelled, *into stays as it was.
func IrecvAlloc[T any](c *Comm, into *[]T, source, tag int) Request {
	const call = "IrecvAlloc"
	elem, err := datatype.Of[T]()
	if err := cmp.Or(err, checkInto(into)); err != nil {
		return Request(c.core().Finished(call, err))
	}
	var got []T
	return Request(c.core().IrecvUnsized(call, elem, source, tag, engine.Unsized{
		Room: func(bytes int) datatype.Buffer {
			got = make([]T, bytes/max(elem.Size(), 1))
			buf, _ := option.Whole(got, elem)
			if buf.Size() != bytes {
				return datatype.Bytes(make([]byte, bytes))
			}
			return buf
		},
		Finish: func(message *engine.Status) error {
			if len(got)*elem.Size() != message.Bytes {
				return notWhole(message, elem)
			}
			*into = got
			return nil
		},
	}))
}

func checkInto[T any](into *T) error {
	if into == nil {
		return errs.New(errs.Buffer, "the %T to receive into is nil", into)
	}
	return nil
}
