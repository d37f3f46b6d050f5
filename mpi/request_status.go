package mpi

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// GetStatusAny is [Testany] that leaves the result to be delivered (MPI 5.0, section 3.7.6).
func GetStatusAny(reqs ...Request) (int, Status, bool, error) {
	index, status, done := collectOne(reqs, engine.Some{})
	return index, status, done, status.Err
}

// GetStatusSome is [Testsome] that leaves the results to be delivered.
func GetStatusSome(reqs ...Request) ([]int, []Status, error) {
	return collectSome(reqs, engine.Some{})
}

// GetStatusAll is [TestallStatus] that leaves the results to be delivered.
func GetStatusAll(reqs []Request, statuses []Status) (bool, error) {
	if err := checkStatuses("GetStatusAll", reqs, statuses); err != nil || !engine.AllComplete(engine.Handles(reqs)) {
		return false, err
	}
	var failed failures
	for i, r := range reqs {
		status, _ := engine.Handle(r).Look(false, false)
		statuses[i] = Status(status)
		failed.add(status.Err)
	}
	return true, failed.inStatus()
}

// SetElements sets Bytes to the size of the first n basic elements of t, so that
// [Status.GetElements] returns n (MPI 5.0, section 13.3). It leaves Count as it is.
func (s *Status) SetElements(t *Datatype, n int) error {
	bytes, err := (*datatype.Type)(t).ElementBytes(n)
	if err == nil {
		s.Bytes = bytes
	}
	return errs.In("SetElements", Undefined, err)
}
