package mpi_test

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestEnvironment(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		host, env := must(os.Hostname()), c.Session().EnvInfo()
		equal(must(mpi.ProcessorName()), host)
		equal([4]string{env["command"], env["maxprocs"], env["host"], env["wdir"]}, [4]string{os.Args[0], "2", host, must(os.Getwd())})
		expect(strings.HasPrefix(mpi.LibraryVersion(), "Tutti "), "%q", mpi.LibraryVersion())

		before := mpi.Wtime()
		time.Sleep(2 * time.Millisecond)
		expect(mpi.Wtime()-before > 0.0019 && mpi.Wtick() > 0, "%g s have passed, in steps of %g", mpi.Wtime()-before, mpi.Wtick())

		equal(mpi.ErrorClass(fmt.Errorf("wrapped: %w", mpi.Send(c, []int{}, 2, 0))), mpi.ErrRank)
		equal(mpi.ErrorClass(io.EOF), mpi.ErrOther)
		equal(mpi.ErrorClass(nil), nil)
	})
}

func TestSplitByResource(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		split := func(splitType int, info mpi.Info) *mpi.Comm {
			return must(c.SplitType(splitType, -c.Rank(), mpi.WithInfo(info)))
		}
		const hardware, pset = "mpi_hw_resource_type", "mpi_pset_name"
		host := split(mpi.CommTypeShared, nil)
		equal(host.Size(), 2)
		for _, name := range []string{"mpi_shared_memory", "tutti://Host"} {
			equal(must(host.Compare(split(mpi.CommTypeHwGuided, mpi.Info{hardware: name}))), mpi.Congruent)
			equal(must(host.Compare(split(mpi.CommTypeResourceGuided, mpi.Info{hardware: name}))), mpi.Congruent)
		}
		resources := mpi.HwResourceInfo()
		for _, name := range []string{"tutti://Package", "tutti://NUMANode", "tutti://Core", "tutti://Thread", "unknown", ""} {
			equal(split(mpi.CommTypeHwGuided, mpi.Info{hardware: name}) != nil, resources[name] == "true")
		}
		equal(must(c.Compare(split(mpi.CommTypeResourceGuided, mpi.Info{pset: mpi.PsetWorld}))), mpi.Similar)
		equal(split(mpi.CommTypeResourceGuided, mpi.Info{pset: mpi.PsetSelf}).Size(), 1)
		equal(split(mpi.CommTypeResourceGuided, mpi.Info{pset: "unknown"}), nil)
		fails(errOf(c.SplitType(mpi.CommTypeResourceGuided, 0, mpi.WithInfo(mpi.Info{pset: mpi.PsetSelf, hardware: "tutti://Host"}))), mpi.ErrInfoValue)

		level := split(mpi.CommTypeHwUnguided, nil)
		equal(must(host.Compare(level)), mpi.Congruent)
		equal(must(level.Info())[hardware], "tutti://Host")
		for level != nil {
			inner := must(level.SplitType(mpi.CommTypeHwUnguided, 0))
			expect(inner.Size() < level.Size(), "%d of %d ranks", inner.Size(), level.Size())
			level = inner
		}
	}, "TUTTI_TRANSPORT=mixed")
}
