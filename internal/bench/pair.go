package bench

import "github.com/tutti-mpi/tutti/mpi"

// pingpong is a round trip, with each side sending from a buffer that never changes.
func pingpong(s *state[byte], _ int) error { return s.roundTrip(s.send) }

// relay is a round trip in which each side sends on what it just received, so
// the data is never in the reader's cache.
func relay(s *state[byte], i int) error {
	if s.rank == 0 && i == 0 {
		return s.roundTrip(s.send)
	}
	return s.roundTrip(s.recv)
}

// strided is a round trip of every other element.
func strided(s *state[float64], _ int) error { return s.roundTrip(s.send, mpi.As(s.everyOther, 1)) }

// window starts many messages at once, and ends with one empty reply.
func window(s *state[byte], _ int) error {
	requests := s.requests[:Window]
	for k := range requests {
		if s.rank == 0 {
			requests[k] = mpi.Isend(s.comm, s.send, 1, 0)
		} else {
			requests[k] = mpi.Irecv(s.comm, s.block(s.recv, k), s.source(0), 0)
		}
	}
	if err := mpi.Waitall(requests...); err != nil {
		return err
	}
	return s.signalFirst()
}

// reverse posts many receives, and sends their messages last tag first: the
// worst case for a library that matches by searching a list.
func reverse(s *state[byte], _ int) error {
	if s.rank == 0 {
		err := s.signalFirst()
		for tag := reversed - 1; tag >= 0 && err == nil; tag-- {
			err = mpi.Send(s.comm, s.block(s.send, tag), 1, tag)
		}
		return err
	}
	for tag := range reversed {
		s.requests[tag] = mpi.Irecv(s.comm, s.block(s.recv, tag), s.source(0), tag)
	}
	if err := s.signalFirst(); err != nil {
		return err
	}
	return mpi.Waitall(s.requests...)
}

func (s *state[T]) roundTrip(out []T, opts ...mpi.Option) error {
	if s.rank == 0 {
		if err := mpi.Send(s.comm, out, 1, 0, opts...); err != nil {
			return err
		}
	}
	if _, err := mpi.Recv(s.comm, s.recv, s.source(s.peer()), 0, opts...); err != nil || s.rank == 0 {
		return err
	}
	return mpi.Send(s.comm, out, 0, 0, opts...)
}

// signalFirst passes an empty message from rank 1 to rank 0.
func (s *state[T]) signalFirst() error {
	const tag = reversed // above any tag that carries data
	if s.rank == 1 {
		return mpi.Send[T](s.comm, nil, 0, tag)
	}
	_, err := mpi.Recv[T](s.comm, nil, s.source(1), tag)
	return err
}
