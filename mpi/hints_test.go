package mpi_test

import (
	"context"
	"fmt"
	"maps"
	"net"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

const allocKinds, assertedKinds = "mpi_memory_alloc_kinds", "mpi_assert_memory_alloc_kinds"

func TestIgnoredHintsAreAbsent(t *testing.T) {
	ranktest.Goroutines(t, 1, func(world *mpi.Comm) {
		ignored := mpi.Info{
			"mpi_assert_no_any_tag": "true", "mpi_assert_no_any_source": "true", "mpi_assert_exact_length": "true",
			"mpi_assert_allow_overtaking": "true", "mpi_assert_strict_persistent_collective_ordering": "true",
			"mpi_hw_resource_type": "tutti://Core", "no_locks": "true", allocKinds: "system", assertedKinds: "cuda",
		}
		hints := mpi.WithInfo(ignored)
		for _, c := range []*mpi.Comm{world, must(world.Dup(hints)), must(world.SplitType(mpi.CommTypeShared, 0, hints))} {
			ok(c.SetInfo(ignored))
			expect(maps.Equal(must(c.Info()), mpi.Info{allocKinds: "mpi,system"}), "the hints are %v", must(c.Info()))
		}
	})
}

func TestRequestedAllocKinds(t *testing.T) {
	ok(mpi.Local(1, func(world *mpi.Comm) error {
		equal(must(world.Session().Info())[allocKinds], "mpi,system,mpi:alloc_mem")
		equal(must(must(world.Dup()).Info())[allocKinds], "mpi,system,mpi:alloc_mem")
		return nil
	}, mpi.WithInfo(mpi.Info{allocKinds: "cuda:device,mpi:alloc_mem,system"})))
}

func TestAllocAlignment(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		aligned := func(text string) mpi.Option { return mpi.WithInfo(mpi.Info{"mpi_minimum_memory_alignment": text}) }
		for alignment := 1; alignment <= 1<<23; alignment *= 2 {
			buf := must(mpi.Alloc[int32](world, 3, aligned(strconv.Itoa(alignment))))
			equal(int(uintptr(unsafe.Pointer(&buf[0])))%alignment, 0)
			same(buf, []int32{0, 0, 0})
			fails(mpi.Free(buf[1:]), mpi.ErrBase)
			ok(mpi.Free(buf))
		}
		for _, bad := range []string{"24", "-8", "page"} {
			fails(errOf(mpi.Alloc[byte](world, 1, aligned(bad))), mpi.ErrInfoValue, bad)
		}
		fails(errOf(mpi.Alloc[byte](world, 1, aligned(strconv.Itoa(1<<62)))), mpi.ErrNoMem)
	})
}

func init() {
	roles["hints"] = func(world, parent *mpi.Comm, _ []string) {
		s := world.Session()
		ok(mpi.SendValue(parent, fmt.Sprintln(s.AppNum(), s.EnvInfo()["maxprocs"], s.EnvInfo()["soft"], must(world.Info())[allocKinds]), 0, 0))
		ok(parent.Disconnect())
	}
}

func TestSpawnHints(t *testing.T) {
	runParents(t, 1, func(world *mpi.Comm) {
		program := func(n int, info mpi.Info) mpi.Program {
			return mpi.Program{Command: testBinary(), Args: play("hints"), Procs: n, Info: info}
		}
		children := must(world.SpawnMultiple([]mpi.Program{
			program(1, mpi.Info{"appnum": "7", "arch": runtime.GOARCH, allocKinds: "mpi:win_allocate"}),
			program(1, mpi.Info{"soft": "0,2"}),
			program(3, mpi.Info{"soft": "0:8:2"}),
		}, 0))
		equal(children.RemoteSize(), 3)
		for child, want := range []string{"7 1  mpi,system,mpi:win_allocate\n", "2 3 0:8:2 mpi,system\n", "2 3 0:8:2 mpi,system\n"} {
			equal(hear[string](children, child), want)
		}
		ok(children.Disconnect())

		for _, c := range []struct {
			key, value string
			class      error
		}{
			{"file", "jobs.txt", mpi.ErrSpawn}, {"arch", "vax", mpi.ErrSpawn}, {"soft", "4:8", mpi.ErrSpawn}, {"soft", "0", mpi.ErrSpawn},
			{"soft", "few", mpi.ErrInfoValue}, {"appnum", "-1", mpi.ErrInfoValue}, {"mpi_initial_errhandler", "mine", mpi.ErrInfoValue},
		} {
			fails(errOf(world.SpawnMultiple([]mpi.Program{program(3, mpi.Info{c.key: c.value})}, 0)), c.class, c.key)
		}
	})
}

func TestPortHints(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		s := world.Session()
		if world.Rank() == 1 {
			converse(must(s.Self().Connect(hear[string](world, 0), 0)))
			return
		}
		taken := must(net.Listen("tcp", "127.0.0.1:0"))
		number := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
		hints := mpi.WithInfo(mpi.Info{"ip_address": "127.0.0.1", "ip_port": number})
		fails(errOf(s.OpenPort(hints)), mpi.ErrPort, number)
		for key, bad := range map[string]string{"ip_port": "65536", "ip_address": "0.0.0.0"} {
			fails(errOf(s.OpenPort(mpi.WithInfo(mpi.Info{key: bad}))), mpi.ErrInfoValue, key)
		}
		ok(taken.Close())
		port := must(s.OpenPort(hints))
		expect(strings.Contains(port, "/127.0.0.1/"+number+"/"), "the port is not at %s", taken.Addr())
		ok(mpi.SendValue(world, port, 1, 0))
		converse(must(s.Self().Accept(port, 0)))
	})
}

func TestConnectGivesUp(t *testing.T) {
	ranktest.Goroutines(t, 1, func(world *mpi.Comm) {
		equal(must(world.Session().Info())["tutti_connect_timeout"], "3m")
	})
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		port := must(world.Session().OpenPort())
		fails(errOf(world.Connect(port, 0)), mpi.ErrPort, "TUTTI_CONNECT_TIMEOUT")

		// A limit of the program's takes the place of the default.
		fails(errOf(world.Connect(port, 0, mpi.WithInfo(mpi.Info{"timeout": "0.05"}))), mpi.ErrPort, "deadline")
		ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
		defer cancel()
		fails(errOf(world.WithContext(ctx).Connect(port, 0)), mpi.ErrPort, "deadline")
	}, "TUTTI_CONNECT_TIMEOUT=5ms")
}
