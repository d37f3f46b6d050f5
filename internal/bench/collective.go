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

func gatherv(s *state[float64], i int) error {
	return mpi.Gatherv(s.comm, s.send, s.recv, s.counts, s.displs, s.root(i))
}

func scatter(s *state[float64], i int) error {
	return mpi.Scatter(s.comm, s.send, s.recv, s.root(i))
}

func scatterv(s *state[float64], i int) error {
	return mpi.Scatterv(s.comm, s.send, s.counts, s.displs, s.recv, s.root(i))
}

func allgather(s *state[float64], _ int) error { return mpi.Allgather(s.comm, s.send, s.recv) }

func allgatherv(s *state[float64], _ int) error {
	return mpi.Allgatherv(s.comm, s.send, s.recv, s.counts, s.displs)
}

func alltoall(s *state[float64], _ int) error { return mpi.Alltoall(s.comm, s.send, s.recv) }

func alltoallv(s *state[float64], _ int) error {
	return mpi.Alltoallv(s.comm, s.send, s.counts, s.displs, s.recv, s.counts, s.displs)
}

func alltoallw(s *state[float64], _ int) error {
	return mpi.Alltoallw(s.comm, s.send, s.counts, s.byteDispls, s.types, s.recv, s.counts, s.byteDispls, s.types)
}

func reduceScatter(s *state[float64], _ int) error {
	return mpi.ReduceScatter(s.comm, s.send, s.recv, s.counts, mpi.Sum)
}

func reduceScatterBlock(s *state[float64], _ int) error {
	return mpi.ReduceScatterBlock(s.comm, s.send, s.recv, mpi.Sum)
}

func scan(s *state[float64], _ int) error { return mpi.Scan(s.comm, s.send, s.recv, mpi.Sum) }

func exscan(s *state[float64], _ int) error { return mpi.Exscan(s.comm, s.send, s.recv, mpi.Sum) }

// ownSum is a sum that the library cannot recognize.
var ownSum = mpi.NewOp(func(in, inout []float64) {
	for i := range in {
		inout[i] += in[i]
	}
}, true)

func allreduceOwn(s *state[float64], _ int) error {
	return mpi.Allreduce(s.comm, s.send, s.recv, ownSum)
}
