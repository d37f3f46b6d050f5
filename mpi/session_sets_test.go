package mpi_test

import (
	"fmt"
	"log"
	"strings"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleGroup_CommCreate() {
	err := mpi.Local(3, func(world *mpi.Comm) error {
		// A library opens a session of its own, and needs no communicator of its caller's.
		s, err := world.Session().Init()
		if err != nil {
			return err
		}
		defer func() { _ = s.Finalize() }()
		everyone, err := s.GroupFromPset(mpi.PsetWorld)
		if err != nil {
			return err
		}
		c, err := everyone.CommCreate("org.example.solver")
		if err != nil {
			return err
		}
		sum, err := mpi.AllreduceOne(c, c.Rank(), mpi.Sum)
		if c.Rank() == 0 {
			fmt.Println(sum)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 3
}

func TestProcessSets(t *testing.T) {
	ranktest.Run(t, 3, func(world *mpi.Comm) {
		s := must(world.Session().Init())
		same(must(s.Psets()), []string{"mpi://WORLD", "mpi://SELF"})
		for name, c := range map[string]*mpi.Comm{mpi.PsetWorld: world, mpi.PsetSelf: s.Self()} {
			g := must(s.GroupFromPset(name))
			equal(must(s.PsetInfo(name))["mpi_size"], fmt.Sprint(c.Size()))
			equal(g.Compare(must(c.Group())), mpi.Ident)
			equal(g.Rank(), c.Rank())
			made := must(g.CommCreate("", mpi.WithInfo(mpi.Info{assertedKinds: "system"})))
			equal(must(made.Compare(c)), mpi.Congruent)
			equal(must(made.Info())[assertedKinds], "system")
			equal(made.Session(), s)
			ok(made.Free())
		}
		info := must(s.Info())
		equal([2]string{info["thread_level"], info["tutti_budget"]}, [2]string{"MPI_THREAD_MULTIPLE", "3MiB"})

		all := must(s.GroupFromPset(mpi.PsetWorld))
		equal(must(mpi.Group{}.CommCreate("")), nil)
		equal(must(mpi.Group{}.IntercommCreate(0, all, 0, "")), nil)
		equal(must(s.GroupFromPset("mpi://world")).Size(), s.World().Size())
		fails(errOf(s.GroupFromPset("mpi://all")), mpi.ErrArg, "GroupFromPset", `"mpi://all"`)
		fails(errOf(s.PsetInfo("")), mpi.ErrArg, "PsetInfo")
		fails(errOf(must(all.Excl(world.Rank())).CommCreate("")), mpi.ErrGroup, "CommCreate", "not in the group")
		fails(errOf(all.CommCreate(strings.Repeat("x", mpi.MaxStringTag+1))), mpi.ErrArg, "1024 bytes")
		fails(errOf(all.CommCreate("", mpi.As(mpi.TypeOf[int](), 1))), mpi.ErrArg, "CommCreate")
		fails(errOf(all.IntercommCreate(3, all, 0, "")), mpi.ErrRank, "local leader 3")
		fails(errOf(all.IntercommCreate(1, mpi.Group{}, 0, "")), mpi.ErrRank, "IntercommCreate")
		fails(errOf(all.IntercommCreate(1, all, 2, "")), mpi.ErrRank, "IntercommCreate")
		ok(s.Finalize())
		for _, s := range []*mpi.Session{s, nil} {
			fails(errOf(s.Psets()), mpi.ErrSession)
			fails(errOf(s.Info()), mpi.ErrSession)
			fails(errOf(s.GroupFromPset(mpi.PsetSelf)), mpi.ErrSession)
		}
		fails(errOf(all.CommCreate("")), mpi.ErrSession)
		fails(errOf((*mpi.Session)(nil).Init()), mpi.ErrSession)
	}, "TUTTI_BUDGET=3MiB")
}

func TestCommunicatorsFromGroupsNeverMix(t *testing.T) {
	ranktest.Run(t, 4, func(world *mpi.Comm) {
		// The ranks have different numbers of sessions open, and each uses its last.
		sessions := []*mpi.Session{world.Session()}
		for range world.Rank() {
			sessions = append(sessions, must(world.Session().Init()))
		}
		all := must(sessions[world.Rank()].GroupFromPset(mpi.PsetWorld))
		var users sync.WaitGroup
		for i, ranks := range [][]int{{0, 1, 2, 3}, {0, 1, 2, 3}, {3, 2, 1, 0}, {0, 2}, {1, 2}, {3}} {
			if g := must(all.Incl(ranks...)); g.Rank() != mpi.Undefined {
				users.Go(func() {
					tag := fmt.Sprint(i == 0) // all but one differ only in their groups
					first, second := must(g.CommCreate(tag)), must(g.CommCreate(tag))
					next := (g.Rank() + 1) % g.Size()
					sends := []mpi.Request{mpi.Isend(first, []int{i, 1}, next, 0), mpi.Isend(second, []int{i, 2}, next, 0)}
					for n, c := range []*mpi.Comm{second, first} {
						got, _, err := mpi.RecvAlloc[int](c, mpi.AnySource, mpi.AnyTag)
						same(must(got, err), []int{i, 2 - n})
					}
					same(must(mpi.AllgatherValue(first, world.Rank())), ranks)
					ok(mpi.Waitall(sends...))
				})
			}
		}
		users.Wait()
		for _, s := range sessions[1:] {
			ok(s.Finalize())
		}
	})
}

func TestIntercommunicatorFromGroups(t *testing.T) {
	ranktest.Run(t, 5, func(world *mpi.Comm) {
		all := must(world.Session().GroupFromPset(mpi.PsetWorld))
		sides, side := [][]int{{4, 0, 2}, {3, 1}}, world.Rank()%2
		local, remote := must(all.Incl(sides[side]...)), must(all.Incl(sides[1-side]...))
		for leader := range 4 {
			known, theirs := remote, leader%remote.Size()
			if local.Rank() != leader%local.Size() {
				known, theirs = mpi.Group{}, -1
			}
			c := must(local.IntercommCreate(leader%local.Size(), known, theirs, "both"))
			equal(must(c.RemoteGroup()).Compare(remote), mpi.Ident)
			got := make([]int, remote.Size())
			ok(mpi.Allgather(c, []int{world.Rank()}, got))
			same(got, sides[1-side])
		}
	})
}

func TestSessionAfterTheLast(t *testing.T) {
	ranktest.Run(t, 3, func(world *mpi.Comm) {
		s := world.Session()
		for range 3 {
			c := must(must(s.GroupFromPset(mpi.PsetWorld)).CommCreate("again"))
			equal(must(mpi.AllreduceOne(c, 1, mpi.Sum)), 3)
			ok(s.World().Barrier())
			ok(c.Revoke())
			ok(s.Finalize())
			fails(c.Barrier(), mpi.ErrSession)
			s = must(s.Init())
		}
		ok(s.Finalize())
	})
}
