package mpi

import "github.com/tutti-mpi/tutti/internal/comm"

// Name returns the name that this rank gave c (MPI 5.0, section 7.8). World and
// Self start as "MPI_COMM_WORLD" and "MPI_COMM_SELF", and all others as "".
func (c *Comm) Name() (string, error) { return c.core().Name("Name") }

// SetName names c, on this rank.
func (c *Comm) SetName(name string) error { return c.core().SetName("SetName", name) }

// Info returns the hints in effect on c (MPI 5.0, section 7.4.4). A key that Tutti ignores is not among them.
func (c *Comm) Info() (Info, error) { return c.core().Info("Info") }

// SetInfo changes hints of c. It ignores unknown keys and bad values.
func (c *Comm) SetInfo(info Info) error { return c.core().SetInfo("SetInfo", info) }

// AttrKey lets a library keep a value of type T on any communicator, on this
// rank (MPI 5.0, section 7.7). One key may serve all sessions and all ranks of a process.
type AttrKey[T any] struct{ key comm.Key }

// NewAttrKey returns a key that differs from all others.
//
// [Comm.Dup] calls onCopy for the value that the duplicate gets, if keep is
// true; with a nil onCopy it gets none. OnDelete, unless nil, is called for a
// value that is replaced or deleted, or whose communicator is freed.
// [Session.Finalize] first deletes the attributes of Self, the latest first,
// and then those of World. Both callbacks may communicate, and an error of
// theirs fails the call that ran them.
func NewAttrKey[T any](onCopy func(c *Comm, value T) (copied T, keep bool, err error), onDelete func(c *Comm, value T) error) *AttrKey[T] {
	k := new(AttrKey[T])
	if onCopy != nil {
		k.key.Copy = func(c *comm.Comm, value any) (any, bool, error) { return onCopy((*Comm)(c), attrValue[T](value)) }
	}
	if onDelete != nil {
		k.key.Delete = func(c *comm.Comm, value any) error { return onDelete((*Comm)(c), attrValue[T](value)) }
	}
	return k
}

// attrValue gives the zero T for nil, which is what a nil interface value is stored as.
func attrValue[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

func (k *AttrKey[T]) core() *comm.Key {
	if k == nil {
		return nil
	}
	return &k.key
}

// Set gives c the value, and deletes the one that it had. If that fails, c keeps the old one.
func (k *AttrKey[T]) Set(c *Comm, value T) error {
	return c.core().SetAttr("AttrKey.Set", k.core(), value)
}

// Get returns the value on c, if it has one.
func (k *AttrKey[T]) Get(c *Comm) (value T, found bool, err error) {
	stored, found, err := c.core().Attr("AttrKey.Get", k.core())
	return attrValue[T](stored), found, err
}

// Delete deletes the value on c, if it has one.
func (k *AttrKey[T]) Delete(c *Comm) error { return c.core().DeleteAttr("AttrKey.Delete", k.core()) }

// AppNum returns the position, from 0, of this rank's program among those on
// the launcher's command line (MPI_APPNUM). It is 0 without a launcher.
func (s *Session) AppNum() int { return s.core().AppNum() }
