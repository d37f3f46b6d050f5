package file

import (
	"math/bits"
	"os"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Mode is a set of access modes.
type Mode int

// The modes, with the values of the standard ABI.
const (
	Append Mode = 1 << iota
	Create
	DeleteOnClose
	Exclusive
	ReadOnly
	ReadWrite
	Sequential
	UniqueOpen
	WriteOnly
	allModes = 1<<iota - 1
)

func (m Mode) check() error {
	switch {
	case m&^allModes != 0:
		return errs.New(errs.Amode, "%#x is not a set of modes", int(m))
	case bits.OnesCount(uint(m&(ReadOnly|WriteOnly|ReadWrite))) != 1:
		return errs.New(errs.Amode, "it must have exactly one of ReadOnly, WriteOnly and ReadWrite")
	case m&ReadOnly != 0 && m&(Create|Exclusive) != 0:
		return errs.New(errs.Amode, "ReadOnly does not go with Create or Exclusive")
	case m&ReadWrite != 0 && m&Sequential != 0:
		return errs.New(errs.Amode, "ReadWrite does not go with Sequential")
	}
	return nil
}

// flags leaves Append out: it only sets where the pointers start.
func (m Mode) flags(creates bool) int {
	flags := os.O_RDONLY
	if m&WriteOnly != 0 {
		flags = os.O_WRONLY
	} else if m&ReadWrite != 0 {
		flags = os.O_RDWR
	}
	if creates && m&Create != 0 {
		if flags |= os.O_CREATE; m&Exclusive != 0 {
			flags |= os.O_EXCL
		}
	}
	return flags
}

func (m Mode) checkAccess(write bool) error {
	switch {
	case write && m&ReadOnly != 0:
		return errs.New(errs.ReadOnly, "the file was opened ReadOnly (%w)", errPermission)
	case !write && m&WriteOnly != 0:
		return errs.New(errs.Access, "the file was opened WriteOnly (%w)", errPermission)
	}
	return nil
}

func (m Mode) checkSeekable() error {
	if m&Sequential != 0 {
		return errs.New(errs.UnsupportedOperation, "a Sequential file has only the shared pointer's reads and writes")
	}
	return nil
}
