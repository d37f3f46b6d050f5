package bench

import "github.com/tutti-mpi/tutti/mpi"

func barrier(s *state[float64], _ int) error { return s.comm.Barrier() }

func bcast(s *state[float64], i int) error {
	if root := s.root(i); root != s.rank {
		return mpi.Bcast(s.comm, s.recv, root)
	}
	return mpi.Bcast(s.comm, s.send, s.rank)
}

func gather(s *state[float64], i int) error {
	return mpi.Gather(s.comm, s.send, s.recv, s.root(i))
}

func reduce(s *state[float64], i int) error {
	return mpi.Reduce(s.comm, s.send, s.recv, mpi.Sum, s.root(i))
}

func allreduce(s *state[float64], _ int) error {
	return mpi.Allreduce(s.comm, s.send, s.recv, mpi.Sum)
}

func iallreduce(s *state[float64], _ int) error {
	requests := s.requests[:pending]
	for k := range requests {
		requests[k] = mpi.Iallreduce(s.comm, s.block(s.send, k), s.block(s.recv, k), mpi.Sum)
	}
	return mpi.Waitall(requests...)
}
