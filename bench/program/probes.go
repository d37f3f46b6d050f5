package program

import "github.com/tutti-mpi/tutti/mpi"

// Each of these finds a message, and receives it into the block of its source.

func probe(s *state, c *call) error {
	status, err := s.c.Probe(c.source, c.tag)
	if err != nil {
		return err
	}
	return errorOf(mpi.Recv(s.c, s.roomFor(status), status.Source, status.Tag))
}

func iprobe(s *state, c *call) error {
	for {
		status, found, err := s.c.Iprobe(c.source, c.tag)
		if err != nil {
			return err
		}
		if found {
			return errorOf(mpi.Recv(s.c, s.roomFor(status), status.Source, status.Tag))
		}
	}
}

func mprobe(s *state, c *call) error {
	message, status, err := s.c.Mprobe(c.source, c.tag)
	if err != nil {
		return err
	}
	return errorOf(mpi.Mrecv(message, s.roomFor(status)))
}

func improbe(s *state, c *call) error {
	for {
		message, status, err := s.c.Improbe(c.source, c.tag)
		if err != nil {
			return err
		}
		if message != nil {
			return errorOf(mpi.Mrecv(message, s.roomFor(status)))
		}
	}
}

func (s *state) roomFor(status mpi.Status) []float64 {
	s.probed = status.Source
	return s.block(s.recv, status.Source)
}
