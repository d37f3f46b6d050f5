package rma

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/window"
)

// AnyWindow is a [*Window] of any element type.
type AnyWindow interface{ untyped() *window.Window }

// AttrKey lets a library keep a value of type V on any window, on this rank (MPI 5.0, section 7.7.3).
type AttrKey[V any] struct{ key comm.Key }

// NewAttrKey returns a key that differs from all others. OnDelete, unless nil, is
// called for a value that is replaced or deleted, or whose window has been freed.
func NewAttrKey[V any](onDelete func(value V)) *AttrKey[V] {
	k := new(AttrKey[V])
	if onDelete != nil {
		k.key.Delete = func(_ *comm.Comm, value any) error {
			typed, _ := value.(V) // a nil interface value is stored as nil
			onDelete(typed)
			return nil
		}
	}
	return k
}

// on calls f with the communicator that holds the attributes of w.
func (k *AttrKey[V]) on(w AnyWindow, call string, f func(c *comm.Comm, call string, key *comm.Key) error) error {
	if w == nil {
		w = (*Window[byte])(nil)
	}
	c, err := w.untyped().Comm(call)
	if err != nil {
		return err
	}
	if k == nil {
		return f(c, call, nil)
	}
	return f(c, call, &k.key)
}

// Set gives w the value, and deletes the one that it had.
func (k *AttrKey[V]) Set(w AnyWindow, value V) error {
	return k.on(w, "AttrKey.Set", func(c *comm.Comm, call string, key *comm.Key) error { return c.SetAttr(call, key, value) })
}

// Get returns the value on w, if it has one.
func (k *AttrKey[V]) Get(w AnyWindow) (value V, found bool, err error) {
	var stored any
	err = k.on(w, "AttrKey.Get", func(c *comm.Comm, call string, key *comm.Key) (err error) {
		stored, found, err = c.Attr(call, key)
		return err
	})
	value, _ = stored.(V)
	return value, found, err
}

// Delete deletes the value on w, if it has one.
func (k *AttrKey[V]) Delete(w AnyWindow) error {
	return k.on(w, "AttrKey.Delete", (*comm.Comm).DeleteAttr)
}
