//go:build amd64 || arm64

package ofi_test

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sys/unix"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/testkit/strictfi"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/mpi"
	_ "github.com/tutti-mpi/tutti/ofi"
	"github.com/tutti-mpi/tutti/rma"
)

// started counts this process's accesses, by verb.
var started [transport.Xor + 1]atomic.Int64

type spyPlace struct{ transport.FabricPlace }

type spy struct{ transport.Fabric }

func (p spyPlace) Join(addresses [][]byte, lifelines transport.Transport) transport.Fabric {
	return spy{p.FabricPlace.Join(addresses, lifelines)}
}

func (s spy) Start(a *transport.Access) {
	started[a.Verb].Add(1)
	s.Fabric.Start(a)
}

func init() {
	open := transport.OpenFabric
	transport.OpenFabric = func(c transport.FabricConfig) (transport.FabricPlace, error) {
		place, err := open(c)
		if err != nil {
			return nil, err
		}
		return spyPlace{place}, nil
	}
}

// counted returns how many accesses with a verb f has started.
func counted(verb transport.Verb, f func()) int {
	before := started[verb].Load()
	f()
	return int(started[verb].Load() - before)
}

func needLibfabric(t *testing.T) {
	if os.Getenv("TUTTI_TEST_OFI") != "1" {
		t.Skip("set TUTTI_TEST_OFI=1 to run it")
	}
}

// onStrict returns the variables of a job on the strict provider.
func onStrict(t *testing.T) []string {
	if needLibfabric(t); testjob.InRank() {
		return nil
	}
	return slices.Clip(append(strictfi.Build(t), "TUTTI_TRANSPORT=ofi"))
}

var onTCP = []string{"TUTTI_TRANSPORT=ofi", "FI_PROVIDER=tcp", "FI_TCP_IFACE=lo"}

func pattern(n, seed int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = byte(i*7 + i>>8 + seed)
	}
	return b
}

func passAround(c *mpi.Comm, sizes ...int) {
	next, previous := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
	for _, n := range sizes {
		got := make([]byte, n)
		send := mpi.Isend(c, pattern(n, c.Rank()), next, 0)
		Must(mpi.Recv(c, got, previous, 0))
		Must(send.Wait())
		Same(got, pattern(n, previous))
	}
}

func workOut(c *mpi.Comm) {
	passAround(c, 0, 1, 26, 27, 1000, 32<<10-80, 32<<10, 64<<10, 64<<10+1, 300_000, 5<<20)
	for range 300 { // more than a window of packets
		passAround(c, 8)
	}
	const n = 40_000
	w := Must(rma.Create(c, make([]int64, 1+n)))
	next := (c.Rank() + 1) % c.Size()
	put, got := make([]int64, n), make([]int64, n)
	for i := range put {
		put[i] = int64(i * (c.Rank() + 1))
	}
	OK(w.LockAll())
	OK(w.Put(put, next, 1))
	OK(w.Flush(next))
	OK(w.Get(got, next, 1))
	for range 50 {
		Must(w.FetchAndOp(1, 0, 0, mpi.Sum))
	}
	OK(w.UnlockAll())
	Same(got, put)
	OK(c.Barrier())
	Expect(c.Rank() > 0 || w.Local()[0] == int64(50*c.Size()), "the counter is at %d", w.Local()[0])
	OK(w.Free())
}

func TestEachKindOfProvider(t *testing.T) {
	strict := onStrict(t)
	for name, variables := range map[string]string{
		"all demands":  "",
		"like verbs":   "PREFIX=0 ENDPOINT=0 INJECT=4096",
		"like cxi":     "PREFIX=0 OFFSETS=1 LOCAL=0 INJECT=0 ORDER_SIZE=0",
		"like opx":     "PREFIX=0 OFFSETS=1 LOCAL=0 ENDPOINT=0 INJECT=16 WAIT=0 SAS=0",
		"no atomics":   "ATOMICS=0",
		"short":        "MAX_MSG=1024",
		"small queues": "TX_SIZE=2 RX_SIZE=1 AGAIN=2",
		"first lost":   "LOSE_FIRST=1",
		"first failed": "LOSE_FIRST=2",
		"low limit":    "MEMLOCK=1400000",
	} {
		t.Run(name, func(t *testing.T) {
			settings := strict
			for variable := range strings.FieldsSeq(variables) {
				settings = append(settings, "FI_STRICT_"+variable)
			}
			Processes(t, 3, workOut, settings...)
		})
	}
}

func TestSoftwareProviders(t *testing.T) {
	needLibfabric(t)
	for _, provider := range []string{"tcp;ofi_rxm", "udp;ofi_rxd"} {
		t.Run(provider, func(t *testing.T) {
			Processes(t, 3, workOut, "TUTTI_TRANSPORT=ofi", "FI_PROVIDER="+provider, "FI_TCP_IFACE=lo", "FI_UDP_IFACE=lo")
		})
	}
}

func TestTheDeviceMovesWhatItCan(t *testing.T) {
	Processes(t, 2, func(c *mpi.Comm) {
		peer := 1 - c.Rank()
		Equal(counted(transport.Read, func() { passAround(c, 1000) }), 0)
		Equal(counted(transport.Read, func() { passAround(c, 3<<20) }), 1)

		w := Must(rma.Allocate[int32](c, 4))
		add := func() { Must(w.FetchAndOp(1, peer, 0, mpi.Sum)) }
		OK(w.LockAll())
		Equal(counted(transport.Write, func() { OK(w.Put([]int32{5, 6}, peer, 2)) }), 1)
		Equal(counted(transport.Sum, add), 1)
		Equal(counted(transport.CompareAndSwap, func() { Equal(Must(w.CompareAndSwap(9, 0, peer, 1)), 0) }), 1)
		OK(c.Barrier())
		Equal(Must(w.FetchAndOp(3, peer, 0, mpi.Prod)), 1) // which no device need have
		Equal(counted(transport.Sum, add), 0)
		OK(w.UnlockAll())
		OK(c.Barrier())
		Same(w.Local(), []int32{4, 9, 5, 6})
		OK(w.Free())
	}, onStrict(t)...)
}

// Each rank in turn hands the integers over to the servers, while the others go on adding.
func TestAHandOverLosesNoUpdate(t *testing.T) {
	Processes(t, 4, func(c *mpi.Comm) {
		const adds = 60
		everyOther := Must(mpi.TypeOf[int64]().Vector(2, 1, 2))
		for round := range 12 {
			w := Must(rma.Allocate[int64](c, 3))
			OK(w.LockAll())
			for i := range adds {
				if i == 5*round && (c.Rank() == round%c.Size() || round%3 == 0) {
					OK(w.Accumulate([]int64{1, 1}, 0, 0, mpi.Sum, rma.TargetAs(everyOther, 1)))
				} else {
					OK(w.Accumulate([]int64{1, 0, 1}, 0, 0, mpi.Sum))
				}
			}
			OK(w.UnlockAll())
			if OK(c.Barrier()); c.Rank() == 0 {
				Same(w.Local(), []int64{4 * adds, 0, 4 * adds})
			}
			OK(w.Free())
		}
	}, onStrict(t)...)
}

// An access to a region that has been closed would break the connection, and the strict provider aborts.
func TestAWindowIsGivenUpWhileOthersUseIt(t *testing.T) {
	Processes(t, 3, func(c *mpi.Comm) {
		for range 10 {
			mem := make([]byte, 100_000)
			w := Must(rma.Create(c, mem))
			if c.Rank() > 0 {
				OK(w.LockAll())
			}
			if OK(c.Barrier()); c.Rank() == 0 {
				OK(w.Revoke())
			}
			for err := error(nil); c.Rank() > 0 && err == nil; {
				err = errors.Join(w.Put(mem[:50_000], 0, 50_000*(c.Rank()-1)), w.Flush(0))
			}
			Expect(w.Free() != nil, "a revoked window was freed with no error")
			passAround(c, 8)
		}
	}, append(onStrict(t), "TUTTI_CHECK=off")...)
}

// The strict provider notices a registration whose pages have changed.
func TestNoRegistrationOutlivesItsMemory(t *testing.T) {
	const size = 1 << 20
	Processes(t, 2, func(c *mpi.Comm) {
		for round := range 6 {
			mapped := Must(unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS))
			for _, mem := range [][]byte{mapped, make([]byte, size)} {
				for turn := range 4 {
					if c.Rank() == turn%2 {
						copy(mem, pattern(size, round+turn))
					}
					OK(mpi.Bcast(c, mem, turn%2))
					Same(mem, pattern(size, round+turn))
				}
			}
			OK(unix.Munmap(mapped))
			debug.FreeOSMemory()
		}
	}, onStrict(t)...)
}

func TestAShortMessageAllocatesNothing(t *testing.T) {
	needLibfabric(t)
	Processes(t, 2, func(c *mpi.Comm) {
		out, in := make([]byte, 8), make([]byte, 8)
		Equal(testing.AllocsPerRun(2000, func() {
			OK(mpi.Send(c, out, 1-c.Rank(), 0))
			Must(mpi.Recv(c, in, 1-c.Rank(), 0))
		}), 0)
	}, append(onTCP, "TUTTI_CHECK=off")...)
}

// Debian's libfabric installs handlers as it is loaded.
func TestGoKeepsItsSignals(t *testing.T) {
	needLibfabric(t)
	Processes(t, 2, func(*mpi.Comm) {
		defer func() { Expect(recover() != nil, "no panic") }()
		var nothing *atomic.Int32
		nothing.Add(1)
	}, onTCP...)
}

func wantRefusal(t *testing.T, want string, settings ...string) {
	t.Helper()
	main := func(string) { mpi.Main(func(*mpi.Comm) error { return nil }) }
	result := testjob.Run(t, testjob.Job{Ranks: 2, Env: settings, Main: main})
	if result.Err == nil || !strings.Contains(result.Stderr, want) {
		t.Errorf("got %v, want a failure that says %q:\n%s", result.Err, want, result.Stderr)
	}
}

func TestNothingFallsBackToTCP(t *testing.T) {
	t.Run("TLS", func(t *testing.T) { wantRefusal(t, "cannot encrypt", "TUTTI_TRANSPORT=shm+ofi", "TUTTI_TLS=on") })
	t.Run("library", func(t *testing.T) {
		wantRefusal(t, "libfabric cannot be loaded", "TUTTI_TRANSPORT=ofi", "TUTTI_OFI_LIBRARY=/none.so")
	})
	t.Run("other library", func(t *testing.T) {
		wantRefusal(t, "does not name libfabric", "TUTTI_TRANSPORT=ofi", "TUTTI_OFI_LIBRARY=libc.so.6")
	})
	t.Run("provider", func(t *testing.T) {
		needLibfabric(t)
		wantRefusal(t, `no provider with reliable messages and remote access for FI_PROVIDER="pigeon"`, "TUTTI_TRANSPORT=ofi", "FI_PROVIDER=pigeon")
	})
	t.Run("goroutines on shm", func(t *testing.T) {
		needLibfabric(t)
		main := func(string) {
			fmt.Fprintln(os.Stderr, mpi.Local(2, func(*mpi.Comm) error { return nil }))
		}
		result := testjob.Run(t, testjob.Job{Ranks: 1, Env: []string{"TUTTI_TRANSPORT=ofi", "FI_PROVIDER=shm"}, Main: main})
		Expect(strings.Contains(result.Stderr, "several ranks in one process"), "got %v: %s", result.Err, result.Stderr)
	})
	t.Run("locked memory", func(t *testing.T) { wantRefusal(t, "ulimit -l", append(onStrict(t), "FI_STRICT_MEMLOCK=65536")...) })
}
