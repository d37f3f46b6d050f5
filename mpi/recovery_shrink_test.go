package mpi_test

import (
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// evensAndOdds returns the intercommunicator between those ranks of world.
func evensAndOdds(world *mpi.Comm) *mpi.Comm {
	side := world.Rank() % 2
	return Must(Must(world.Split(side, 0)).IntercommCreate(0, world, 1-side, 0))
}

func TestIshrinkWaitsForNobody(t *testing.T) {
	Survive(t, 4, []int{1}, func(c *mpi.Comm, die func()) {
		loseRanks(c, 1, c.Rank() == 1, die)
		if c.Rank() == 3 {
			Must(mpi.Recv(c, []int{}, 0, 0))
		}
		one, first := c.Ishrink(mpi.WithInfo(mpi.Info{"mpi_assert_memory_alloc_kinds": "system"}))
		other, second := c.Ishrink()
		if c.Rank() == 0 {
			Equal(pending(first), true)
			OK(mpi.Send(c, []int{}, 3, 0))
		}
		OK(mpi.Waitall(second, first))
		Same(ranksIn(c, Must(one.Group())), []int{0, 2, 3})
		Equal(Must(one.Compare(other)), mpi.Congruent)
		Equal(Must(one.Info())["mpi_assert_memory_alloc_kinds"], "system")
		Equal(Must(mpi.AllreduceOne(other, c.Rank(), mpi.Sum)), 5)

		invalid, r := (*mpi.Comm)(nil).Ishrink()
		Fails(ErrOf(r.Wait()), mpi.ErrComm)
		Fails(invalid.Barrier(), mpi.ErrComm)
	})
}

func TestAnIntercommunicatorAgreesAndShrinks(t *testing.T) {
	Survive(t, 5, []int{0}, func(world *mpi.Comm, die func()) {
		c, side, own := evensAndOdds(world), world.Rank()%2, ^(1 << world.Rank())
		Equal(Must(c.Agree(own)), []int{^0b01010, ^0b10101}[side])
		loseRanks(c, 1, world.Rank() == 0, die)

		flag, err := c.Agree(own)
		Fails(err, mpi.ErrProcFailed, []string{": rank 0", "remote rank 0"}[side])
		Equal(flag, []int{^0b01010, ^0b10100}[side])
		Must(c.AckFailed(1))
		Equal(Must(c.Agree(side)), 1-side)

		OK(c.Revoke())
		c = Must(c.Shrink())
		groups := [][]int{{2, 4}, {1, 3}}
		Same(ranksIn(world, Must(c.Group())), groups[side])
		Same(ranksIn(world, Must(c.RemoteGroup())), groups[1-side])
		Equal(groups[side][c.Rank()], world.Rank())
		Equal(Must(mpi.AllreduceOne(c, world.Rank(), mpi.Sum)), []int{4, 6}[side])
	})
}

// agreeAcrossJobs needs both jobs to list their members in one order, though each numbers them in its own way.
func agreeAcrossJobs(inter *mpi.Comm) {
	Equal(Must(inter.Agree(^(inter.Size()<<4 | 1<<inter.Rank()))), ^(inter.RemoteSize()<<4 | (1<<inter.RemoteSize() - 1)))
	again := Must(inter.Shrink())
	converse(again)
	OK(again.Disconnect())
	OK(inter.Disconnect())
}

func init() {
	roles["agree"] = func(_, parent *mpi.Comm, _ []string) { agreeAcrossJobs(parent) }
}

func TestAnIntercommunicatorAgreesAcrossJobs(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) { agreeAcrossJobs(spawn(world, 1, "agree")) })
}

func TestAnIntercommunicatorCannotShrinkToOneGroup(t *testing.T) {
	Survive(t, 3, []int{1}, func(world *mpi.Comm, die func()) {
		c := evensAndOdds(world)
		loseRanks(c, 1, world.Rank() == 1, die)
		Fails(ErrOf(c.Shrink()), mpi.ErrComm, "remote group")
	})
}
