package bench

import (
	"errors"

	"github.com/tutti-mpi/tutti/mpi"
)

// iprobe looks for a message that no rank sends.
func iprobe(s *state[byte], _ int) error {
	_, found, err := s.comm.Iprobe(mpi.AnySource, 0)
	if found {
		return errors.New("found a message that no rank sent")
	}
	return err
}

// testall passes a message round the ring, and polls for its end.
func testall(s *state[byte], _ int) error {
	requests := s.startRing()
	for {
		done, err := mpi.Testall(requests...)
		if done || err != nil {
			return err
		}
	}
}

// startRing starts a message to the right, and one from the left.
func (s *state[T]) startRing() []mpi.Request {
	s.requests[0] = mpi.Irecv(s.comm, s.recv, s.source(s.left()), 0)
	s.requests[1] = mpi.Isend(s.comm, s.send, s.right(), 0)
	return s.requests[:2]
}

// server has rank 0 echo as many requests as there are other ranks, in whatever order they come.
func server(s *state[byte], _ int) error {
	if s.rank != 0 {
		if err := mpi.Send(s.comm, s.send, 0, s.rank); err != nil {
			return err
		}
		_, err := mpi.Recv(s.comm, s.block(s.recv, s.rank), 0, s.rank)
		return err
	}
	for range s.size - 1 {
		status, err := s.comm.Probe(mpi.AnySource, mpi.AnyTag)
		if err != nil {
			return err
		}
		request := s.block(s.recv, status.Source)
		if _, err := mpi.Recv(s.comm, request, status.Source, status.Tag); err != nil {
			return err
		}
		if err := mpi.Send(s.comm, request, status.Source, status.Tag); err != nil {
			return err
		}
	}
	return nil
}
