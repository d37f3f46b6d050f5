package bench

import (
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// leastPart is the fewest elements in a rank's part. It keeps two ranks' words in different cache lines in every library.
const leastPart = 512

// allocateWindow moves the receive buffer into an allocated window, and opens an epoch to all.
func allocateWindow[T element](s *state[T]) (err error) {
	if s.window, err = rma.Allocate[T](s.comm, max(len(s.recv), leastPart)); err != nil {
		return err
	}
	s.recv = s.window.Local()[:len(s.recv)]
	s.atClose(s.window.Free, s.window.UnlockAll)
	return s.window.LockAll()
}

// exposeSend makes a window of the send buffer, and opens an epoch to all.
func exposeSend(s *state[float64]) (err error) {
	if s.window, err = rma.Create(s.comm, s.send); err != nil {
		return err
	}
	s.atClose(s.window.Free, s.window.UnlockAll)
	return s.window.LockAll()
}

// exposeRecv makes a window of the receive buffer, and fences it.
func exposeRecv(s *state[float64]) (err error) {
	if s.window, err = rma.Create(s.comm, s.recv); err != nil {
		return err
	}
	s.atClose(s.window.Free)
	return fence(s)
}

func fence(s *state[float64]) error           { return s.window.Fence() }
func syncWindow[T element](s *state[T]) error { return s.window.Sync() }

func putAndFlush(s *state[int64], i int) error {
	s.send[0] = int64(i + 1)
	if err := s.window.Put(s.send, s.peer(), 0); err != nil {
		return err
	}
	return s.window.Flush(s.peer())
}

func fetchAndAdd(s *state[int64], _ int) error {
	_, err := s.window.FetchAndOp(1, s.peer(), 0, mpi.Sum)
	return err
}

func accumulate(s *state[float64], _ int) error {
	if err := s.window.Accumulate(s.send, s.peer(), 0, mpi.Sum); err != nil {
		return err
	}
	return s.window.Flush(s.peer())
}

func putsAndFence(s *state[float64], _ int) error {
	for k := range Window {
		if err := s.window.Put(s.block(s.send, k), s.peer(), k*s.n); err != nil {
			return err
		}
	}
	return s.window.Fence()
}

func getAndFlush(s *state[float64], _ int) error {
	if err := s.window.Get(s.recv, s.peer(), 0); err != nil {
		return err
	}
	return s.window.Flush(s.peer())
}
