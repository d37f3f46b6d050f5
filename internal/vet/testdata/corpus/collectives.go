package corpus

import (
	"errors"
	"fmt"
	"os"

	m "github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

func onlyRoot(c *m.Comm, buf []int) {
	if c.Rank() == 0 {
		m.Bcast(c, buf, 0) // want Bcast is collective, but the condition on line \d+ lets only some ranks reach it
	}
	m.Bcast(c, buf, 0)
}

func bothBranches(c *m.Comm, buf []int) {
	if c.Rank() == 0 {
		m.Gather(c, buf, buf, 0)
	} else {
		m.Gather(c, buf, nil, 0)
	}
	if c.Rank() == 0 {
		c.Barrier()
	}
	if c.Rank() != 0 {
		c.Barrier()
	}
}

func differentKinds(c *m.Comm, buf []int) {
	if c.Rank() == 0 {
		m.Reduce(c, buf, buf, m.Sum, 0) // want Reduce is collective
	} else {
		m.Allreduce(c, buf, buf, m.Sum) // want Allreduce is collective
	}
}

func isFirst(c *m.Comm) bool { return c.Rank() == 0 }

func aliases(c *m.Comm, root int, verbose bool) {
	me, size := c.Rank(), c.Size()
	leader := me == 0
	if leader && verbose {
		c.Barrier() // want Barrier is collective
	}
	if me == root {
		m.BcastValue(c, 1, root) // want BcastValue is collective
	}
	if me%2 == 1 {
		c.Dup() // want Dup is collective
	}
	if me < size/2 {
		c.Split(0, 0) // want Split is collective
	}
	if isFirst(c) {
		m.ExactSum(c, nil) // want ExactSum is collective
	}
	switch me {
	case size - 1:
		m.ScanOne(c, 1, m.Sum) // want ScanOne is collective
	}
	for range me {
		c.Agree(1) // want Agree is collective
	}
}

func sameOnAll(c *m.Comm, step int) {
	if c.Size() > 1 && step%10 == 0 {
		c.Barrier()
	}
	if sum, _ := m.AllreduceOne(c, c.Rank(), m.Sum); sum > 3 {
		c.Barrier()
	}
	if c.Rank() < c.Size() {
		c.Barrier()
	}
}

func returnsEarly(c *m.Comm) error {
	if err := c.Barrier(); err != nil || c.Rank() != 0 {
		return err
	}
	_, err := m.AllreduceOne(c, 1, m.Sum) // want AllreduceOne is collective
	return err
}

func skipsTurns(c *m.Comm) {
	for range 10 {
		if c.Rank() == 0 {
			continue
		}
		c.Barrier() // want Barrier is collective
	}
}

func failing(c *m.Comm, f *mpiio.File) error {
	if c.Rank() == 0 {
		if _, err := os.ReadFile("input"); err != nil {
			f.Close()
			return err
		}
	}
	if c.Rank() >= 4 {
		return errors.New("too many ranks")
	}
	if c.Rank() == 3 {
		os.Exit(1)
	}
	return c.Barrier()
}

func inTurn(c *m.Comm) {
	for turn := range c.Size() {
		if turn == c.Rank() {
			fmt.Println(turn)
			c.Barrier()
		}
	}
}

func beforeAndAfter(c *m.Comm) {
	for range c.Rank() {
		c.Barrier()
	}
	fmt.Println(c.Rank())
	for i := c.Rank(); i < c.Size(); i++ {
		c.Barrier()
	}
}

func ownersOnly(c *m.Comm, rows [][]float64) {
	for k := range rows {
		if owner := k % c.Size(); c.Rank() == owner {
			m.Bcast(c, rows[k], owner) // want Bcast is collective
		}
	}
}

func stopCommand(c *m.Comm, done func() bool) {
	for {
		if c.Rank() == 0 && done() {
			m.BcastValue(c, "stop", 0)
			break
		}
		if command, _ := m.BcastValue(c, "go", 0); command == "stop" {
			break
		}
	}
}

func forTwoRanks(c *m.Comm) {
	switch c.Rank() {
	case 0:
		c.Barrier()
	case 1:
		c.Barrier()
	}
}

func subCommunicators(c *m.Comm, g m.Group) {
	half, _ := c.Split(c.Rank()%2, 0)
	if c.Rank()%2 == 0 {
		half.Barrier()
		c.CreateGroup(g, 0)
	}
	if c.Rank() == 0 {
		c.Session().Self().Barrier()
		f, _ := mpiio.Open(c.Session().Self(), "log", 0)
		f.Close()
	}
	leaders, _ := c.Split(half.Rank(), 0)
	if half.Rank() == 0 {
		leaders.Barrier()
		m.AllreduceOne(c, 1, m.Sum) // want AllreduceOne is collective
	}
}

func reassigned(c, sub *m.Comm) {
	me := c.Rank()
	c = sub
	if me == 0 {
		c.Barrier()
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func derivedHandles(c *m.Comm, buf []int) error {
	dup := must(c.Dup())
	cart, _ := c.CartCreate([]int{c.Size()}, nil, false)
	f, _ := mpiio.Open(c, "out", 0)
	w, _ := rma.Allocate[int](dup, 1)
	if c.Rank() == 0 {
		dup.Barrier()                 // want Barrier is collective
		m.Bcast(cart, buf, 0)         // want Bcast is collective
		mpiio.WriteAtAll(f, 0, buf)   // want WriteAtAll is collective
		w.Assert(rma.NoCheck).Fence() // want Fence is collective
		defer f.Close()               // want Close is collective
		mpiio.WriteAt(f, 0, buf)
		w.Put(buf, 1, 0)
		w.FlushAll()
		dup.Free()
	}
	return nil
}

func total[T any](c *m.Comm, v T) (T, error) {
	if c.Size() == 1 {
		return v, nil
	}
	if err := c.Barrier(); err != nil {
		return v, err
	}
	return m.AllreduceOne(c, v, m.Sum)
}

func save(c *m.Comm, together bool) {
	if together {
		c.Barrier()
	}
}

func helpers(c *m.Comm) {
	sync := func() { c.Dup() }
	if c.Rank() == 0 {
		fmt.Println(total(c, 1)) // want total calls the collective Barrier
		sync()                   // want sync calls the collective Dup
		save(c, false)
	}
}

func manage(c *m.Comm) error { return c.Barrier() }
func work(c *m.Comm) error   { _, err := total(c, 1); return err }

func roles(c *m.Comm) error {
	if c.Rank() == 0 {
		m.AllreduceOne(c, 1, m.Sum)
		return manage(c)
	}
	return work(c)
}

func unknownRole(c *m.Comm, role interface{ Run() }, run func()) {
	switch c.Rank() {
	case 0:
		c.Barrier()
	case 1:
		role.Run()
	default:
		run()
	}
}

func rankAsArgument(c *m.Comm, rank int) {
	if rank == 0 {
		c.Barrier() // want Barrier is collective
	}
}

func notAlwaysTheRank(c *m.Comm, root int) {
	if root == 0 {
		c.Barrier()
	}
}

func passesRanks(c *m.Comm) {
	rankAsArgument(c, c.Rank())
	notAlwaysTheRank(c, c.Rank())
	notAlwaysTheRank(c, 0)
}

type solver struct {
	comm, row *m.Comm
	rank      int
}

func newSolver(c *m.Comm) (*solver, error) {
	row, err := c.Split(c.Rank()/2, 0)
	if err != nil {
		return nil, err
	}
	return &solver{comm: c, row: row, rank: c.Rank()}, nil
}

func (s *solver) isRoot() bool { return s.rank == 0 }

func (s *solver) energy() float64 {
	sum, _ := m.AllreduceOne(s.comm, 1.0, m.Sum)
	return sum
}

func (s *solver) report() {
	if s.isRoot() {
		fmt.Println(s.energy()) // want energy calls the collective AllreduceOne
	}
	if s.rank < 2 {
		s.row.Barrier()
	}
}

func usesSolver(c *m.Comm) {
	s, _ := newSolver(c)
	if c.Rank() == 0 {
		fmt.Println(s.energy()) // want energy calls the collective AllreduceOne
	}
}

type embedding struct{ *m.Comm }

func (e embedding) sync() {
	if e.Rank() > 0 {
		m.Bcast(e.Comm, []int{1}, 0) // want Bcast is collective
	}
}

func recursive(c *m.Comm, depth int) {
	if depth > 0 {
		recursive(c, depth-1)
	}
	c.Barrier()
}

func ofSession(s *m.Session) {
	if world := s.World(); world.Rank() == 0 {
		s.World().Barrier() // want Barrier is collective
	}
}

func setByIf(c *m.Comm) {
	var leader bool
	if c.Rank() == 0 {
		leader = true
	}
	if leader {
		c.Barrier() // want Barrier is collective
	}
	if c.Rank() == 0 {
		c.Dup()
	}
	if !leader {
		c.Dup()
	}
}

type service struct {
	comm   *m.Comm
	leader bool
}

func (s *service) init(c *m.Comm) {
	s.comm = c
	s.leader = c.Rank() == 0
}

func (s *service) stop() {
	if s.leader {
		s.comm.Barrier() // want Barrier is collective
	}
}

func worklist(c *m.Comm) {
	var todo m.Worklist[string]
	if c.Rank() == 0 {
		todo.Add("a", 0)
		todo.Run(c, func(string) error { return nil }) // want Run is collective
	}
}

func awaitFirst(c *m.Comm) {
	if c.Rank() != 0 {
		c.Barrier()
	}
}

func releaseRest(c *m.Comm) {
	if c.Rank() == 0 {
		c.Barrier()
	}
}

func firstGoesFirst(c *m.Comm) {
	awaitFirst(c)
	os.Mkdir("cache", 0o700)
	releaseRest(c)
}

type pool struct{ comm *m.Comm }

func (p *pool) Submit(job string) {
	if p.comm.Rank() == 0 {
		m.BcastValue(p.comm, job, 0)
	}
}

func (p *pool) Serve() {
	for p.comm.Rank() != 0 {
		m.BcastValue(p.comm, "", 0)
	}
}

func dismiss(c *m.Comm) {
	if c.Rank() == 0 {
		m.BcastValue(c, "stop", 0)
	}
}

func driverAndWorkers(c *m.Comm) {
	if c.Rank() != 0 {
		m.BcastValue(c, "", 0)
		return
	}
	dismiss(c)
}

func header(c *m.Comm, shared, own *mpiio.File) {
	if c.Rank() == 0 {
		mpiio.WriteAll(shared, []byte("head")) // want WriteAll is collective
		own.Sync()
	}
}

func passesFiles(c *m.Comm) {
	shared, _ := mpiio.Open(c, "out", 0)
	own, _ := mpiio.Open(c.Session().Self(), "log", 0)
	header(c, shared, own)
}

func countOnRoot(c *m.Comm) int {
	if c.Rank() != 0 {
		return -1
	}
	n, _ := m.ReduceOne(c, 1, m.Sum, 0) // want ReduceOne is collective
	return n
}
