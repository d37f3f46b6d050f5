package program

import (
	"errors"
	"io"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// An op makes one call of a description.
type op func(s *state, c *call) error

// ops has a twin in ../twin/ops.c.
var ops = map[string]op{
	"send":      func(s *state, c *call) error { return mpi.Send(s.c, s.out(c), c.peer, c.tag, s.layout...) },
	"ssend":     func(s *state, c *call) error { return mpi.Ssend(s.c, s.out(c), c.peer, c.tag, s.layout...) },
	"bsend":     func(s *state, c *call) error { return mpi.Bsend(s.c, s.out(c), c.peer, c.tag, s.layout...) },
	"rsend":     func(s *state, c *call) error { return mpi.Rsend(s.c, s.out(c), c.peer, c.tag, s.layout...) },
	"isend":     func(s *state, c *call) error { return s.track(mpi.Isend(s.c, s.out(c), c.peer, c.tag, s.layout...)) },
	"issend":    func(s *state, c *call) error { return s.track(mpi.Issend(s.c, s.out(c), c.peer, c.tag, s.layout...)) },
	"send_init": func(s *state, c *call) error { return s.keep(mpi.SendInit(s.c, s.out(c), c.peer, c.tag, s.layout...)) },
	"recv":      func(s *state, c *call) error { return errorOf(mpi.Recv(s.c, s.in(c), c.source, c.tag, s.layout...)) },
	"irecv":     func(s *state, c *call) error { return s.track(mpi.Irecv(s.c, s.in(c), c.source, c.tag, s.layout...)) },
	"recv_init": func(s *state, c *call) error { return s.keep(mpi.RecvInit(s.c, s.in(c), c.source, c.tag, s.layout...)) },
	"sendrecv": func(s *state, c *call) error {
		return errorOf(mpi.Sendrecv(s.c, s.out(c), c.peer, c.tag, s.in(c), c.source, c.tag, s.layout...))
	},
	"probe":   probe,
	"iprobe":  iprobe,
	"mprobe":  mprobe,
	"improbe": improbe,
	"reply":   func(s *state, c *call) error { return mpi.Send(s.c, s.block(s.recv, s.probed), s.probed, c.tag) },

	"startall": startall,
	"wait":     wait,
	"waitall":  waitall,
	"waitany":  waitany,
	"waitsome": waitsome,
	"testall":  testall,
	"testany":  testany,

	"barrier":              func(s *state, _ *call) error { return s.c.Barrier() },
	"ibarrier":             func(s *state, _ *call) error { return s.track(s.c.Ibarrier()) },
	"bcast":                func(s *state, c *call) error { return mpi.Bcast(s.c, s.broadcast(c), c.peer) },
	"ibcast":               func(s *state, c *call) error { return s.track(mpi.Ibcast(s.c, s.broadcast(c), c.peer)) },
	"reduce":               func(s *state, c *call) error { return mpi.Reduce(s.c, s.out(c), s.in(c), mpi.Sum, c.peer) },
	"reduce_own":           func(s *state, c *call) error { return mpi.Reduce(s.c, s.out(c), s.in(c), ownSum, c.peer) },
	"ireduce":              func(s *state, c *call) error { return s.track(mpi.Ireduce(s.c, s.out(c), s.in(c), mpi.Sum, c.peer)) },
	"allreduce":            func(s *state, c *call) error { return mpi.Allreduce(s.c, s.out(c), s.in(c), mpi.Sum) },
	"allreduce_own":        func(s *state, c *call) error { return mpi.Allreduce(s.c, s.out(c), s.in(c), ownSum) },
	"iallreduce":           func(s *state, c *call) error { return s.track(mpi.Iallreduce(s.c, s.out(c), s.in(c), mpi.Sum)) },
	"allreduce_init":       func(s *state, c *call) error { return s.keep(mpi.AllreduceInit(s.c, s.out(c), s.in(c), mpi.Sum)) },
	"scan":                 func(s *state, c *call) error { return mpi.Scan(s.c, s.out(c), s.in(c), mpi.Sum) },
	"exscan":               func(s *state, c *call) error { return mpi.Exscan(s.c, s.out(c), s.exclusive(c), mpi.Sum) },
	"reduce_scatter":       func(s *state, c *call) error { return mpi.ReduceScatter(s.c, s.send, s.in(c), s.counts, mpi.Sum) },
	"reduce_scatter_block": func(s *state, c *call) error { return mpi.ReduceScatterBlock(s.c, s.send, s.in(c), mpi.Sum) },
	"gather":               func(s *state, c *call) error { return mpi.Gather(s.c, s.out(c), s.recv, c.peer) },
	"gatherv":              func(s *state, c *call) error { return mpi.Gatherv(s.c, s.out(c), s.recv, s.counts, s.displs, c.peer) },
	"scatter":              func(s *state, c *call) error { return mpi.Scatter(s.c, s.send, s.in(c), c.peer) },
	"scatterv":             func(s *state, c *call) error { return mpi.Scatterv(s.c, s.send, s.counts, s.displs, s.in(c), c.peer) },
	"allgather":            func(s *state, c *call) error { return mpi.Allgather(s.c, s.out(c), s.recv) },
	"iallgather":           func(s *state, c *call) error { return s.track(mpi.Iallgather(s.c, s.out(c), s.recv)) },
	"allgatherv":           func(s *state, c *call) error { return mpi.Allgatherv(s.c, s.out(c), s.recv, s.counts, s.displs) },
	"alltoall":             func(s *state, _ *call) error { return mpi.Alltoall(s.c, s.send, s.recv) },
	"ialltoall":            func(s *state, _ *call) error { return s.track(mpi.Ialltoall(s.c, s.send, s.recv)) },
	"alltoallv": func(s *state, _ *call) error {
		return mpi.Alltoallv(s.c, s.send, s.counts, s.displs, s.recv, s.counts, s.displs)
	},
	"neighbor_allgather": func(s *state, c *call) error { return mpi.NeighborAllgather(s.c, s.out(c), s.recv[:2*s.n]) },
	"comm_dup":           func(s *state, _ *call) error { return s.reduceOnce(s.c.Dup()) },
	"comm_split":         func(s *state, _ *call) error { return s.reduceOnce(s.c.Split(0, s.rank)) },

	"put":        func(s *state, c *call) error { return s.window.Put(s.out(c), c.peer, s.sink(c), s.bothLayouts...) },
	"rput":       func(s *state, c *call) error { return s.track(s.window.Rput(s.out(c), c.peer, s.sink(c))) },
	"get":        func(s *state, c *call) error { return s.window.Get(s.in(c), c.peer, s.filled(c), s.bothLayouts...) },
	"rget":       func(s *state, c *call) error { return s.track(s.window.Rget(s.in(c), c.peer, s.filled(c))) },
	"accumulate": func(s *state, c *call) error { return s.window.Accumulate(s.out(c), c.peer, s.sink(c), mpi.Sum) },
	"get_accumulate": func(s *state, c *call) error {
		return s.window.GetAccumulate(s.out(c), s.in(c), c.peer, s.sink(c), mpi.Sum)
	},
	"fetch_and_op":     fetchAndOp,
	"compare_and_swap": compareAndSwap,
	"fence":            func(s *state, _ *call) error { return s.window.Fence() },
	"post":             func(s *state, _ *call) error { return s.window.Post(s.origins) },
	"start":            func(s *state, _ *call) error { return s.window.Start(s.targets) },
	"complete":         func(s *state, _ *call) error { return s.window.Complete() },
	"win_wait":         func(s *state, _ *call) error { return s.window.Wait() },
	"lock":             func(s *state, c *call) error { return s.window.Lock(rma.LockExclusive, c.peer) },
	"unlock":           func(s *state, c *call) error { return s.window.Unlock(c.peer) },
	"lock_all":         func(s *state, _ *call) error { return s.window.LockAll() },
	"unlock_all":       func(s *state, _ *call) error { return s.window.UnlockAll() },
	"flush":            func(s *state, c *call) error { return s.window.Flush(c.peer) },

	"write_at":      func(s *state, c *call) error { return errorOf(mpiio.WriteAt(s.file, int64(c.peer*s.n), s.out(c))) },
	"read_at":       func(s *state, c *call) error { return errorOf(mpiio.ReadAt(s.file, int64(c.peer*s.n), s.in(c))) },
	"iwrite_at":     func(s *state, c *call) error { return s.track(mpiio.IwriteAt(s.file, int64(c.peer*s.n), s.out(c))) },
	"iread_at":      func(s *state, c *call) error { return s.track(mpiio.IreadAt(s.file, int64(c.peer*s.n), s.in(c))) },
	"write_at_all":  func(s *state, c *call) error { return errorOf(mpiio.WriteAtAll(s.file, int64(c.peer*s.n), s.out(c))) },
	"read_at_all":   func(s *state, c *call) error { return errorOf(mpiio.ReadAtAll(s.file, int64(c.peer*s.n), s.in(c))) },
	"write_shared":  func(s *state, c *call) error { return errorOf(mpiio.WriteShared(s.file, s.out(c))) },
	"write_ordered": func(s *state, c *call) error { return errorOf(mpiio.WriteOrdered(s.file, s.out(c))) },
	"read_ordered":  func(s *state, c *call) error { return errorOf(mpiio.ReadOrdered(s.file, s.in(c))) },
	"seek_shared":   func(s *state, _ *call) error { return s.file.SeekShared(0, io.SeekStart) },
}

// ownSum is a sum that the library cannot recognize.
var ownSum = mpi.NewOp(func(in, inout []float64) {
	for i := range in {
		inout[i] += in[i]
	}
}, true)

func errorOf[T any](_ T, err error) error { return err }

func (s *state) block(buf []float64, k int) []float64 { return buf[k*s.span() : (k+1)*s.span()] }
func (s *state) out(c *call) []float64                { return s.block(s.send, c.block) }
func (s *state) in(c *call) []float64                 { return s.block(s.recv, c.block) }

// filled and sink are a call's block in the first and the second half of the target's window.
func (s *state) filled(c *call) int { return s.bases[c.peer] + c.block*s.span() }
func (s *state) sink(c *call) int   { return s.filled(c) + len(s.send) }

func (s *state) broadcast(c *call) []float64 {
	if s.rank == c.peer {
		return s.out(c)
	}
	return s.in(c)
}

// exclusive keeps rank 0's result of Exscan, which is undefined, out of the checksum.
func (s *state) exclusive(c *call) []float64 {
	if s.rank == 0 {
		return s.spare
	}
	return s.in(c)
}

func (s *state) reduceOnce(made *mpi.Comm, err error) error {
	if err != nil {
		return err
	}
	return errors.Join(mpi.Allreduce(made, s.send, s.recv, mpi.Sum), made.Free())
}

func fetchAndOp(s *state, c *call) (err error) {
	s.in(c)[0], err = s.window.FetchAndOp(s.out(c)[0], c.peer, s.sink(c), mpi.Sum)
	return err
}

func compareAndSwap(s *state, c *call) (err error) {
	s.in(c)[0], err = s.window.CompareAndSwap(s.out(c)[0], 0, c.peer, s.sink(c))
	return err
}
