package program

import "github.com/tutti-mpi/tutti/mpi"

// track leaves a request for the next op that waits or tests. Each of those completes all.
func (s *state) track(r mpi.Request) error {
	s.pending = append(s.pending, r)
	return nil
}

func (s *state) takePending() []mpi.Request {
	requests := s.pending
	s.pending = s.pending[:0]
	return requests
}

func (s *state) keep(p *mpi.Persistent, err error) error {
	s.persistent = append(s.persistent, p)
	return err
}

func startall(s *state, _ *call) error {
	s.pending = append(s.pending, mpi.Startall(s.persistent...)...)
	return nil
}

func wait(s *state, _ *call) error {
	for _, r := range s.takePending() {
		if _, err := r.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func waitall(s *state, _ *call) error { return mpi.Waitall(s.takePending()...) }

func waitany(s *state, _ *call) error {
	requests := s.takePending()
	for range requests {
		if _, _, err := mpi.Waitany(requests...); err != nil {
			return err
		}
	}
	return nil
}

func waitsome(s *state, _ *call) error {
	requests := s.takePending()
	for left := len(requests); left > 0; {
		done, _, err := mpi.Waitsome(requests...)
		if err != nil {
			return err
		}
		left -= len(done)
	}
	return nil
}

func testall(s *state, _ *call) error {
	requests := s.takePending()
	for {
		done, err := mpi.Testall(requests...)
		if done || err != nil {
			return err
		}
	}
}

func testany(s *state, _ *call) error {
	requests := s.takePending()
	for left := len(requests); left > 0; {
		_, _, done, err := mpi.Testany(requests...)
		if err != nil {
			return err
		}
		if done {
			left--
		}
	}
	return nil
}
