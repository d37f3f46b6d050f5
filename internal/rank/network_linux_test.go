package rank_test

import (
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// descriptors returns what this process has open.
func descriptors() map[string]int {
	open := map[string]int{}
	for _, link := range ranktest.Must(filepath.Glob("/proc/self/fd/*")) {
		if target, err := os.Readlink(link); err == nil {
			open[target]++
		}
	}
	return open
}

// The states of a socket, and the loopback address, as the kernel lists them.
const (
	established = "01"
	listening   = "0A"
	loopback    = "0100007F:"
)

// sockets returns the local addresses of this process's TCP sockets in a state.
func sockets(state string) (addresses []string) {
	open := descriptors()
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		text, _ := os.ReadFile(table) // there may be no IPv6
		for line := range strings.Lines(string(text)) {
			fields := strings.Fields(line)
			if socket := "socket:[" + fields[9] + "]"; fields[3] == state && open[socket] > 0 {
				addresses = append(addresses, fields[1])
				delete(open, socket) // a table that changes while it is read may repeat a line
			}
		}
	}
	return addresses
}

func TestOneHostListensOnLoopbackOnly(t *testing.T) {
	for transport, listens := range map[string]bool{"auto": false, "shm": false, "tcp": true, "mixed": true} {
		t.Run(transport, func(t *testing.T) {
			ranktest.Run(t, 3, func(world *mpi.Comm) {
				ranktest.OK(world.Barrier())
				found := sockets(listening)
				ranktest.Expect(len(found) > 0 == listens, "listening on %v", found)
				for _, address := range found {
					ranktest.Expect(strings.HasPrefix(address, loopback), "listening on %s", address)
				}
			}, "TUTTI_TRANSPORT="+transport, "TUTTI_INTERFACE=nothing0")
		})
	}
}

func passAround(world *mpi.Comm) {
	rank, size := world.Rank(), world.Size()
	left, got := (rank+size-1)%size, []int{-1}
	ranktest.Must(mpi.Sendrecv(world, []int{rank}, (rank+1)%size, 0, got, left, 0))
	ranktest.Equal(got[0], left)
}

func TestARingOpensOneConnectionARank(t *testing.T) {
	for _, size := range []int{32, 128} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			if size > 32 {
				ranktest.NeedLarge(t)
			}
			// As goroutines, both ends of every connection are in one process.
			var passed, counted sync.WaitGroup
			passed.Add(size)
			counted.Add(1)
			ranktest.Goroutines(t, size, func(world *mpi.Comm) {
				passAround(world)
				passed.Done()
				if world.Rank() == 0 {
					passed.Wait()
					ring := len(sockets(established)) / 2
					counted.Done()
					t.Logf("%d ranks: %d connections", size, ring)
					ranktest.Expect(ring > 0 && ring <= size, "%d connections for a ring", ring)
				}
				counted.Wait()
				// A barrier, such as the one in Finalize, adds about log2(size) for each rank.
				ranktest.OK(world.Barrier())
				if world.Rank() == 0 {
					all := len(sockets(established)) / 2
					t.Logf("%d after a barrier", all)
					ranktest.Expect(all <= 2*size*bits.Len(uint(size)), "%d connections after a barrier", all)
				}
			}, "TUTTI_TRANSPORT=tcp")
		})
	}
}

// Under "mixed" four ranks are two hosts, so one connection must do.
func TestOnlyLeadersConnectInCollectives(t *testing.T) {
	ranktest.Processes(t, 4, func(world *mpi.Comm) {
		for root := range world.Size() {
			one, sum := []int{1}, []int{0}
			ranktest.OK(mpi.Bcast(world, one, root))
			ranktest.OK(mpi.Reduce(world, one, sum, mpi.Sum, root))
			ranktest.OK(mpi.Allreduce(world, one, sum, mpi.Sum))
			ranktest.OK(world.Barrier())
			ranktest.Equal(sum[0], 4)
		}
		ranktest.Equal(len(sockets(established)), 1-world.Rank()%2)
	}, "TUTTI_TRANSPORT=mixed", "TUTTI_CHECK=off")
}

func TestLocalLeavesNothingBehind(t *testing.T) {
	run := func(transport, secure string, failure error) {
		err := mpi.Local(5, func(world *mpi.Comm) error {
			if world.Rank() == 3 && failure != nil {
				return failure // while the others are still connecting
			}
			return world.Barrier()
		}, mpi.WithInfo(mpi.Info{"tutti_transport": transport, "tutti_tls": secure}))
		if !errors.Is(err, failure) {
			t.Errorf("got %v, want %v", err, failure)
		}
	}
	run("tcp", "off", nil) // the runtime opens its poller
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	before := descriptors()
	for range 5 {
		for _, failure := range []error{nil, os.ErrInvalid} {
			run("tcp", "off", failure)
			run("tcp", "on", failure)
			run("mixed", "off", failure)
		}
	}
	if after := descriptors(); !maps.Equal(after, before) {
		t.Errorf("open before: %v\nand after: %v", before, after)
	}
}
