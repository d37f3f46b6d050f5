package program

import (
	"errors"
	"fmt"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// A state is one rank's part in a step under way.
type state struct {
	*Step
	c              *mpi.Comm
	rank           int
	calls          []boundCall
	send, recv     []float64
	spare          []float64    // a block that is not checked
	layout         []mpi.Option // of a message, if it is strided
	bothLayouts    []mpi.Option // likewise, at the origin and the target
	counts, displs []int        // one block for each rank
	pending        []mpi.Request
	persistent     []*mpi.Persistent
	probed         int // the source of the last probed message

	window           *rma.Window[float64]
	exposed          []float64 // this rank's part of the window
	bases            []int     // where each rank's part begins
	origins, targets mpi.Group
	file             *mpiio.File
}

// A boundCall has its op looked up, so that the timed rounds need not.
type boundCall struct {
	call
	make op
}

func bind(calls []call) []boundCall {
	var bound []boundCall
	for _, c := range calls {
		if c.source == wildcard {
			c.source = mpi.AnySource
		}
		if c.tag == wildcard {
			c.tag = mpi.AnyTag
		}
		bound = append(bound, boundCall{c, ops[c.op]})
	}
	return bound
}

// open makes what a step needs, and its setup calls.
func open(step *Step, c *mpi.Comm, fileName string) (s *state, err error) {
	s = &state{Step: step, c: c, rank: c.Rank(), calls: bind(step.parts[c.Rank()].calls)}
	s.send, s.recv = make([]float64, s.blocks*s.span()), make([]float64, s.blocks*s.span())
	s.spare = make([]float64, s.n)
	for i := range s.send {
		s.send[i] = value(s.rank, i)
	}
	for rank := range c.Size() {
		s.counts = append(s.counts, s.n)
		s.displs = append(s.displs, rank*s.n)
	}
	if s.stride > 1 {
		strided, err := mpi.TypeOf[float64]().Vector(s.n, 1, s.stride)
		if err != nil {
			return nil, err
		}
		s.bothLayouts = []mpi.Option{mpi.As(strided, 1), rma.TargetAs(strided, 1)}
		s.layout = s.bothLayouts[:1]
	}
	switch s.resource {
	case "none":
	case "contiguous", "interleaved":
		err = s.openFile(fileName)
	default:
		err = s.openWindow()
	}
	if err != nil {
		return nil, err
	}
	return s, s.makeCalls(bind(step.parts[s.rank].setup))
}

func (s *state) openFile(name string) (err error) {
	if s.file, err = mpiio.Open(s.c, name, mpiio.ReadWrite|mpiio.Create|mpiio.DeleteOnClose); err != nil {
		return err
	}
	double := mpi.TypeOf[float64]()
	if s.resource == "contiguous" {
		return s.file.SetView(0, double, double, mpiio.Native)
	}
	mine, err := double.Vector(s.n, 1, s.c.Size())
	if err != nil {
		return err
	}
	return s.file.SetView(int64(s.rank*double.Size()), double, mine, mpiio.Native)
}

func (s *state) openWindow() error {
	base, err := s.makeWindow()
	if err != nil {
		return err
	}
	copy(s.exposed, s.send)
	s.bases = make([]int, s.c.Size())
	if err := mpi.Allgather(s.c, []int{base}, s.bases); err != nil {
		return err
	}
	all, err := s.c.Group()
	if err != nil {
		return err
	}
	if s.origins, err = all.Incl((s.rank + s.c.Size() - 1) % s.c.Size()); err != nil {
		return err
	}
	s.targets, err = all.Incl((s.rank + 1) % s.c.Size())
	return err
}

// makeWindow returns the displacement at which this rank's part begins.
func (s *state) makeWindow() (base int, err error) {
	length := 2 * len(s.send)
	switch s.resource {
	case "create":
		s.window, err = rma.Create(s.c, make([]float64, length))
	case "allocate":
		s.window, err = rma.Allocate[float64](s.c, length)
	case "shared":
		s.window, err = rma.AllocateShared[float64](s.c, length)
	case "dynamic":
		if s.window, err = rma.CreateDynamic[float64](s.c); err != nil {
			return 0, err
		}
		s.exposed = make([]float64, length)
		return s.window.Attach(s.exposed)
	default:
		err = fmt.Errorf("unknown resource %q", s.resource)
	}
	if err == nil {
		s.exposed = s.window.Local()
	}
	return 0, err
}

func (s *state) run() error {
	for range s.repeat {
		if err := s.makeCalls(s.calls); err != nil {
			return err
		}
	}
	return nil
}

func (s *state) makeCalls(calls []boundCall) error {
	for i := range calls {
		c := &calls[i]
		if err := c.make(s, &c.call); err != nil {
			return fmt.Errorf("%s: %w", c.op, err)
		}
	}
	return nil
}

func (s *state) correct() bool {
	return checksum(s.recv, s.exposed[len(s.exposed)/2:]) == s.parts[s.rank].checksum
}

func (s *state) close() (err error) {
	for _, p := range s.persistent {
		err = errors.Join(err, p.Free())
	}
	if s.window != nil {
		err = errors.Join(err, s.window.Free())
	}
	if s.file != nil {
		err = errors.Join(err, s.file.Close())
	}
	return err
}
