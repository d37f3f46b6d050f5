package trace_test

import (
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestARoundOfPartitionsIsOneMessage(t *testing.T) {
	f := traced(t, 2, func(world *mpi.Comm) {
		all := ranktest.Must(world.Session().GroupFromPset(mpi.PsetWorld))
		c := ranktest.Must(all.CommCreate("pair"))
		if c.Rank() == 1 {
			receive := ranktest.Must(mpi.PrecvInit(c, make([]int32, 6), 2, 0, 7))
			for range 2 {
				ranktest.Must(receive.Start().Wait())
			}
			return
		}
		send := ranktest.Must(mpi.PsendInit(c, make([]int32, 6), 3, 1, 7))
		for range 2 {
			round := send.Start()
			ranktest.OK(send.PreadyRange(1, 2))
			ranktest.OK(send.Pready(0))
			ranktest.Must(round.Wait())
		}
	})
	round := []string{"PsendInit/send/start", "PreadyRange/send/start", "Pready/send/start"}
	if got := f.of(0); !slices.Equal(got[1:len(got)-1], slices.Repeat(round, 2)) ||
		got[0] != "CommCreate/setup/start" || f.named("PreadyRange")[0].Args.Bytes != 16 {
		t.Errorf("the sender has the slices %v", got)
	}
	if len(f.arrows) != 2 {
		t.Errorf("%d arrows", len(f.arrows))
	}
	for _, a := range f.arrows {
		if a.to.Name != "PrecvInit" || a.to.Args.Tag != 7 || a.to.Args.Bytes != 24 {
			t.Errorf("an arrow joins %+v to %+v", a.from, a.to)
		}
	}
}
