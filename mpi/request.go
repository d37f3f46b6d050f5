package mpi

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Request is a started operation (MPI 5.0, section 3.7). It is a small value,
// and its zero value is the null request, which is complete with an empty status.
//
// Its result is delivered once; from then on it is null, and so is every copy.
// Of several goroutines that wait on copies, one gets the result, and the
// others return when the operation has completed.
type Request engine.Handle

// Wait returns the result when the operation has completed.
func (r Request) Wait() (status Status, err error) {
	engine.Handle(r).WaitInto((*engine.Status)(&status))
	return status, status.Err
}

// Test is [Request.Wait] that does not wait, and reports whether the operation has completed.
func (r Request) Test() (Status, bool, error) { return r.look(true) }

// GetStatus is [Request.Test] that leaves the result to be delivered.
func (r Request) GetStatus() (Status, bool, error) { return r.look(false) }

func (r Request) look(take bool) (Status, bool, error) {
	status, state := engine.Handle(r).Look(true, take)
	return Status(status), state != engine.Pending, status.Err
}

// Done returns a channel that is closed when the operation has completed, for
// use in a select. The result is still to be had from Wait.
func (r Request) Done() <-chan struct{} { return engine.Handle(r).Done() }

// Cancel withdraws a send or receive, unless it has matched or left (MPI 5.0,
// section 3.8.4). Either way the request must still be completed, and
// Status.Cancelled says which it was. A collective cannot be cancelled.
func (r Request) Cancel() error { return engine.Handle(r).Cancel() }

// Free gives up the result, and makes the request null. The operation goes on.
func (r Request) Free() { engine.Handle(r).Free() }

// Waitall waits for every request. Its error joins theirs, and names a revocation or a death once.
func Waitall(reqs ...Request) error {
	var failed failures
	engine.WaitAll(engine.Handles(reqs), nil, failed.add)
	return failed.err()
}

// WaitallStatus is [Waitall] that stores each request's result in statuses.
// Its error also matches [ErrInStatus].
func WaitallStatus(reqs []Request, statuses []Status) error {
	if err := checkStatuses("WaitallStatus", reqs, statuses); err != nil {
		return err
	}
	var failed failures
	engine.WaitAll(engine.Handles(reqs), engineStatuses(statuses), failed.add)
	return failed.inStatus()
}

// Testall is [Waitall] if all the requests have completed. Otherwise it
// returns false, and delivers no result.
func Testall(reqs ...Request) (bool, error) {
	if !engine.AllComplete(engine.Handles(reqs)) {
		return false, nil
	}
	var failed failures
	engine.TakeAll(engine.Handles(reqs), nil, failed.add)
	err := failed.err()
	return !engine.Stalled(err), err
}

// TestallStatus is [Testall] that stores each request's result in statuses.
func TestallStatus(reqs []Request, statuses []Status) (bool, error) {
	if err := checkStatuses("TestallStatus", reqs, statuses); err != nil || !engine.AllComplete(engine.Handles(reqs)) {
		return false, err
	}
	var failed failures
	engine.TakeAll(engine.Handles(reqs), engineStatuses(statuses), failed.add)
	err := failed.inStatus()
	return !engine.Stalled(err), err
}

// engineStatuses is sound because the two types convert to each other.
func engineStatuses(statuses []Status) []engine.Status {
	return unsafe.Slice((*engine.Status)(unsafe.SliceData(statuses)), len(statuses))
}

func checkStatuses(call string, reqs []Request, statuses []Status) error {
	if len(statuses) < len(reqs) {
		return errs.In(call, Undefined, errs.New(errs.Arg, "%d statuses for %d requests", len(statuses), len(reqs)))
	}
	return nil
}

// Waitany waits for one of the requests, and returns its index and result.
// The index is [Undefined] if all are null.
func Waitany(reqs ...Request) (int, Status, error) {
	index, status, _ := collectOne(reqs, engine.Some{Block: true, Take: true})
	return index, status, status.Err
}

// Testany is [Waitany] that does not wait. It returns false, and [Undefined], if that would.
func Testany(reqs ...Request) (int, Status, bool, error) {
	index, status, done := collectOne(reqs, engine.Some{Take: true})
	return index, status, done && !engine.Stalled(status.Err), status.Err
}

func collectOne(reqs []Request, how engine.Some) (index int, status Status, done bool) {
	index, status, how.Limit = Undefined, Status(engine.Empty()), 1
	active := engine.Collect(engine.Handles(reqs), how, func(i int, s engine.Status) { index, status = i, Status(s) })
	return index, status, index != Undefined || !active
}

// Waitsome waits for at least one of the requests, and returns the indices and
// results of all that have completed. They are nil if all requests are null.
func Waitsome(reqs ...Request) ([]int, []Status, error) {
	return collectSome(reqs, engine.Some{Block: true, Take: true})
}

// Testsome is [Waitsome] that does not wait. The slices are empty, but not
// nil, if requests are pending and none has completed.
func Testsome(reqs ...Request) ([]int, []Status, error) {
	return collectSome(reqs, engine.Some{Take: true})
}

func collectSome(reqs []Request, how engine.Some) ([]int, []Status, error) {
	const usual = 16 // results gather on the stack, so that each slice is allocated once
	indices, statuses := make([]int, 0, usual), make([]Status, 0, usual)
	var failed failures
	active := engine.Collect(engine.Handles(reqs), how, func(i int, s engine.Status) {
		indices, statuses = append(indices, i), append(statuses, Status(s))
		failed.add(s.Err)
	})
	if !active {
		return nil, nil, nil
	}
	return append([]int{}, indices...), append([]Status{}, statuses...), failed.inStatus()
}

// failures gathers the errors of many requests, and keeps one of each class past the first few.
type failures struct {
	kept    []error
	classes map[errs.Class]bool
	omitted int
}

func (f *failures) add(err error) {
	if err == nil {
		return
	}
	const few = 8
	class, _ := errors.AsType[errs.Class](err)
	if f.repeats(class, err) {
		return
	}
	if len(f.kept) >= few && f.classes[class] {
		f.omitted++
		return
	}
	if f.classes == nil {
		f.classes = map[errs.Class]bool{}
	}
	f.kept, f.classes[class] = append(f.kept, err), true
}

// repeats reports whether err only tells again of an event that ends many operations at once.
func (f *failures) repeats(class errs.Class, err error) bool {
	if class != errs.Revoked && class != errs.ProcFailed && class != errs.ProcAborted {
		return false
	}
	cause := errs.WithoutCall(err).Error()
	return slices.ContainsFunc(f.kept, func(kept error) bool { return errs.WithoutCall(kept).Error() == cause })
}

func (f *failures) err() error {
	if f.kept == nil {
		return nil
	}
	if f.omitted > 0 {
		return fmt.Errorf("%w\nand %d more", errors.Join(f.kept...), f.omitted)
	}
	return errors.Join(f.kept...)
}

func (f *failures) inStatus() error {
	if len(f.kept) == 0 {
		return nil
	}
	return errs.New(errs.InStatus, "%w", f.err())
}
