package abi

import (
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// status is MPI_Status. Its words are aligned only as ints.
type status [mpiFStatusSize]int32

// The fields after the standard's.
const (
	statusCancelled = iota + mpiFError + 1
	statusLowBytes
	statusHighBytes
)

func (a address) status() *status { return at[status](a) }

func (s *status) bytes() int { return int(s[statusHighBytes])<<32 | int(uint32(s[statusLowBytes])) }

func (s *status) setBytes(n int) { s[statusLowBytes], s[statusHighBytes] = int32(n), int32(n>>32) }

// report stores all but the error, unless a is MPI_STATUS_IGNORE.
func (a address) report(from *engine.Status) {
	if a != mpiStatusIgnore {
		s := a.status()
		s[mpiFSource], s[mpiFTag], s[statusCancelled] = int32(from.Source), int32(from.Tag), int32(flag(from.Cancelled))
		s.setBytes(from.Bytes)
	}
}

func (a address) reportError(err error) {
	if a != mpiStatusIgnore {
		if a.status()[mpiFError] = mpiSuccess; err != nil {
			a.status()[mpiFError] = int32(errs.ClassOf(err))
		}
	}
}

// nth returns an entry of an array of statuses, which may be MPI_STATUSES_IGNORE.
func (a address) nth(i int) address {
	if a == mpiStatusesIgnore {
		return mpiStatusIgnore
	}
	return a + address(i*4*mpiFStatusSize)
}

// conclude ends a call with the status of its operation.
func (c *Call) conclude(s *engine.Status) {
	c.status.report(s)
	check(s.Err)
}

func (*Call) getField(field int, s *status, result ints) { result.set(int(s[field])) }

func (*Call) setField(field int, s *status, value int) { s[field] = int32(value) }

func (*Call) getCount(s *status, t *dtype, result ints) {
	switch size := t.core.Size(); {
	case s.bytes() == 0:
		result.set(0)
	case size == 0 || s.bytes()%size != 0:
		result.set(mpiUndefined)
	default:
		result.set(s.bytes() / size)
	}
}

func (*Call) getElements(s *status, t *dtype, result ints) {
	n, whole := t.core.Elements(s.bytes())
	if !whole {
		n = mpiUndefined
	}
	result.set(n)
}

func (*Call) setElements(s *status, t *dtype, n int) { s.setBytes(must(t.core.ElementBytes(n))) }
