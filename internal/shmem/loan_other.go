//go:build !linux

package shmem

import "errors"

// Neighborhood is 0 on this system, where nothing can be borrowed.
func Neighborhood() uint64 { return 0 }

// Lend is not supported on this system.
func Lend(int) (*Loan, error) { return nil, errors.ErrUnsupported }

// Withdraw makes the ticket void.
func (l *Loan) Withdraw() { l.open = false }

// Borrow is not supported on this system.
func Borrow(Ticket, int) ([]byte, error) { return nil, errors.ErrUnsupported }
