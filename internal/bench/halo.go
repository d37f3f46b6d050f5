package bench

import "github.com/tutti-mpi/tutti/mpi"

const (
	sides = 6  // messages that a rank sends in one halo exchange
	edge  = 48 // doubles along each edge of the array whose faces are exchanged
)

// neighbor is where the message of a side goes. It comes from neighbor(side+1).
func (p place) neighbor(side int) int {
	if side%2 == 0 {
		return p.right()
	}
	return p.left()
}

func halo(s *state[byte], _ int) error {
	for side := range sides {
		s.requests[side] = mpi.Irecv(s.comm, s.block(s.recv, side), s.source(s.neighbor(side+1)), side)
	}
	for side := range sides {
		s.requests[sides+side] = mpi.Isend(s.comm, s.block(s.send, side), s.neighbor(side), side)
	}
	return mpi.Waitall(s.requests[:2*sides]...)
}

func initHalo(s *state[byte]) error {
	s.persistent = make([]*mpi.Persistent, 2*sides)
	for side := range sides {
		in, err := mpi.RecvInit(s.comm, s.block(s.recv, side), s.source(s.neighbor(side+1)), side)
		if err != nil {
			return err
		}
		out, err := mpi.SendInit(s.comm, s.block(s.send, side), s.neighbor(side), side)
		if err != nil {
			return err
		}
		s.persistent[side], s.persistent[sides+side] = in, out
		s.atClose(in.Free, out.Free)
	}
	return nil
}

func startHalo(s *state[byte], _ int) error { return mpi.Waitall(mpi.Startall(s.persistent...)...) }

// faceAt returns a face across the fastest axis, so that no two of its elements touch.
func faceAt(x int) (*mpi.Datatype, error) {
	return mpi.TypeOf[float64]().Subarray([]int{edge, edge, edge}, []int{edge, edge, 1}, []int{0, 0, x}, mpi.OrderC)
}

func makeFaces(s *state[float64]) (err error) {
	if s.ghost, err = faceAt(edge - 1); err != nil {
		return err
	}
	return subarray(s, 0)
}

// subarray makes the type of the face to send anew.
func subarray(s *state[float64], _ int) (err error) {
	s.inner, err = faceAt(1)
	return err
}

func face(s *state[float64], _ int) error { return exchangeFaces(s) }

func exchangeFaces(s *state[float64]) error {
	_, err := mpi.Sendrecv(s.comm, s.send, s.peer(), 0, s.recv, s.peer(), 0, mpi.SendAs(s.inner, 1), mpi.RecvAs(s.ghost, 1))
	return err
}
