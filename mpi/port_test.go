package mpi_test

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func awaitName(s *mpi.Session, service string) string {
	for {
		if port, err := s.LookupName(service); !errors.Is(err, mpi.ErrName) {
			return must(port, err)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// startJob runs a role under a launcher of its own, and returns what waits for its end.
func startJob(n int, env []string, role ...string) (wait func()) {
	ended := make(chan error, 1)
	job := launch.Job{Programs: []launch.Program{{Ranks: n, Path: testBinary(), Args: play(role...)}}, Env: env, Stderr: os.Stderr}
	go func() { ended <- launch.Run(context.Background(), job) }()
	return func() { ok(<-ended) }
}

func init() {
	roles["client"] = func(world, parent *mpi.Comm, _ []string) {
		expect(parent == nil, "a job that was not spawned has parents")
		workTogether(must(world.Connect(awaitName(world.Session(), "the service"), 0)), true)
	}
}

func TestSeparateJobs(t *testing.T) {
	for _, setting := range []string{"TUTTI_TRANSPORT=shm", "TUTTI_TRANSPORT=tcp", "TUTTI_TLS=on"} {
		t.Run(setting, func(t *testing.T) {
			names := "TUTTI_NAMES=" + t.TempDir()
			runParents(t, 2, func(world *mpi.Comm) {
				s, port := world.Session(), ""
				if world.Rank() == 1 {
					port = must(s.OpenPort())
					env := []string{"TUTTI_NAMES=" + must(s.Info())["tutti_names"], "TUTTI_TRANSPORT=auto", "TUTTI_TLS=off"}
					// They exit while this job goes on.
					defer startJob(2, env, "client")()
					defer startJob(1, env, "client")()
					ok(s.PublishName("the service", port))
				}
				clients := 0
				for range 2 {
					inter := must(world.Accept(port, 1))
					clients += inter.RemoteSize()
					workTogether(inter, false)
				}
				equal(clients, 3)
				if world.Rank() == 1 {
					ok(s.UnpublishName("the service", port))
					ok(s.ClosePort(port))
				}
			}, setting, names)
		})
	}
}

func init() {
	roles["die"] = func(world, _ *mpi.Comm, args []string) {
		server := must(world.Connect(args[0], 0))
		for rank := range server.RemoteSize() {
			hear[bool](server, rank)
		}
		ok(world.Barrier())
		os.Exit(3)
	}
}

func TestAServerOutlivesItsClient(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) {
		port := must(world.Session().OpenPort())
		for _, disconnect := range []bool{true, false} {
			ended := make(chan error, 1)
			if world.Rank() == 0 {
				job := launch.Job{Programs: []launch.Program{{Ranks: 2, Path: testBinary(), Args: play("die", port)}}}
				go func() { ended <- launch.Run(context.Background(), job) }()
			}
			client := must(world.Accept(port, 0))
			for rank := range client.RemoteSize() {
				ok(mpi.SendValue(client, true, rank, 0))
			}
			fails(errOf(mpi.Recv(client, []int{0}, mpi.AnySource, 0)), mpi.ErrProcFailed, "another job")
			fails(client.Barrier(), mpi.ErrProcFailed)
			fails(mpi.Ssend(client, []int{0}, 1, 0), mpi.ErrProcFailed)
			if disconnect {
				fails(client.Disconnect(), mpi.ErrProcFailed)
			}
			if ok(world.Barrier()); world.Rank() == 0 {
				equal(launch.ExitCode(<-ended), 3)
			}
		}
	})
}

func TestPortWithinJob(t *testing.T) {
	ranktest.Run(t, 4, func(world *mpi.Comm) {
		half, port := must(world.Split(world.Rank()%2, 0)), ""
		if world.Rank() == 0 {
			port = must(world.Session().OpenPort())
		}
		if port = must(mpi.BcastValue(world, port, 0)); world.Rank()%2 == 0 {
			workTogether(must(half.Accept(port, 0)), false)
		} else {
			workTogether(must(half.Connect(port, 1)), true)
		}
	})
}

func TestBadPort(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		s := world.Session()
		open, closed := must(s.OpenPort()), must(s.OpenPort())
		ok(s.ClosePort(closed))
		secretAt := strings.LastIndex(open, "/") + 1
		wrongSecret := open[:secretAt] + strings.Repeat("0", len(open)-secretAt)
		for _, port := range []string{"", "nonsense", open[:len(open)-2], closed, wrongSecret} {
			for _, err := range []error{errOf(world.Connect(port, 0)), errOf(world.Accept(port, 1)), s.ClosePort(port)} {
				fails(err, mpi.ErrPort)
				expect(!strings.Contains(err.Error(), open[secretAt:][:16]), "%q shows the secret", err)
			}
		}
		fails(errOf(world.Accept(open, 2)), mpi.ErrRoot)
		fails(world.Disconnect(), mpi.ErrComm)

		// Nobody is at the other end of these. They leave the communicator and the port usable.
		for _, call := range []func(*mpi.Comm, string, int, ...mpi.Option) (*mpi.Comm, error){(*mpi.Comm).Accept, (*mpi.Comm).Connect} {
			ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
			err := errOf(call(world.WithContext(ctx), open, 0))
			cancel()
			if fails(err, mpi.ErrPort); world.Rank() == 0 {
				fails(err, context.DeadlineExceeded)
			}
			fails(errOf(call(world, open, 0, mpi.WithInfo(mpi.Info{"timeout": "0.02"}))), mpi.ErrPort, "deadline")
			for _, bad := range []string{"", "0", "-1", "5m", "soon"} {
				fails(errOf(call(world, open, 0, mpi.WithInfo(mpi.Info{"timeout": bad}))), mpi.ErrInfoValue, "timeout")
			}
		}
		if first := must(mpi.BcastValue(world, open, 0)); world.Rank() == 0 {
			converse(must(s.Self().Accept(first, 0)))
		} else {
			converse(must(s.Self().Connect(first, 0)))
		}

		for _, call := range []func(string, int, ...mpi.Option) (*mpi.Comm, error){s.Self().Accept, s.Self().Connect} {
			port, closing := must(s.OpenPort()), make(chan error, 1)
			time.AfterFunc(10*time.Millisecond, func() { closing <- s.ClosePort(port) })
			fails(errOf(call(port, 0)), mpi.ErrPort)
			ok(<-closing)
		}
	})
}

// joinThrough checks that Join leaves the connection as it found it.
func joinThrough(conn net.Conn, s *mpi.Session, high bool) {
	inter := must(s.Join(conn))
	if word := []byte("after"); high {
		must(conn.Write(word))
		ok(conn.Close())
	} else {
		same(must(io.ReadAll(conn)), word)
	}
	workTogether(inter, high)
}

func init() {
	roles["join"] = func(world, _ *mpi.Comm, args []string) {
		joinThrough(must(net.Dial("tcp", args[0])), world.Session(), true)
	}
}

func TestJoin(t *testing.T) {
	runParents(t, 1, func(world *mpi.Comm) {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		defer startJob(1, nil, "join", listener.Addr().String())()
		joinThrough(must(listener.Accept()), world.Session(), false)
		ok(listener.Close())

		fails(errOf(world.Session().Join(nil)), mpi.ErrArg)
		for _, text := range []string{"", "GET / HTTP/1.1\r\nHost: example\r\n\r\n"} {
			fails(errOf(world.Session().Join(struct {
				io.Reader
				io.Writer
			}{strings.NewReader(text), io.Discard})), mpi.ErrOther)
		}
	})
}

func TestNames(t *testing.T) {
	check := func(world *mpi.Comm) {
		s := world.Session()
		service, port := "a name/with = anything\n"+strings.Repeat("x", 5000), strings.Repeat("p q", 341)
		fails(errOf(s.LookupName(service)), mpi.ErrName)
		fails(s.UnpublishName(service, port), mpi.ErrService)
		fails(s.PublishName("", port), mpi.ErrArg)
		fails(s.PublishName(service, ""), mpi.ErrPort)
		fails(s.PublishName(service, port+"x"), mpi.ErrPort)
		ok(world.Barrier())
		won := 1
		if err := s.PublishName(service, port); err != nil {
			fails(err, mpi.ErrService)
			won = 0
		}
		equal(must(mpi.AllreduceOne(world, won, mpi.Sum)), 1)
		equal(must(s.LookupName(service)), port)
		fails(s.UnpublishName(service, "another"), mpi.ErrService)
		if ok(world.Barrier()); won == 1 {
			ok(s.UnpublishName(service, port))
		}
		ok(world.Barrier())
		fails(errOf(s.LookupName(service)), mpi.ErrName)
	}
	t.Run("launcher", func(t *testing.T) { ranktest.Run(t, 3, check) })
	t.Run("folder", func(t *testing.T) { ranktest.Run(t, 3, check, "TUTTI_NAMES="+t.TempDir()) })
}

func TestNameFiles(t *testing.T) {
	dir := t.TempDir()
	ranktest.Goroutines(t, 1, func(world *mpi.Comm) {
		s := world.Session()
		ok(s.PublishName("service", "port"))
		files := must(filepath.Glob(filepath.Join(dir, "*")))
		same(files, []string{filepath.Join(dir, "name-nfawJqjGwm48Os0jcKFuk__9wAFf9b2Hkhh4gCXbAoA")})
		equal(string(must(os.ReadFile(files[0]))), "tutti-name 1\nport")
		expect(os.PathSeparator != '/' || must(os.Stat(files[0])).Mode() == 0o600, "others can read the port's secret")
		ok(os.WriteFile(files[0], []byte("tutti-name 2\nport"), 0o600))
		fails(errOf(s.LookupName("service")), mpi.ErrOther, "release")
		ok(os.RemoveAll(dir))
		fails(s.PublishName("service", "port"), mpi.ErrOther, "TUTTI_NAMES")
	}, "TUTTI_NAMES="+dir)
}

func init() {
	roles["publish"] = func(world, parent *mpi.Comm, _ []string) {
		ok(world.Session().PublishName("child's", must(world.Session().LookupName("parent's"))+" too"))
		ok(parent.Disconnect())
	}
}

func TestNamesOfRelatedJobs(t *testing.T) {
	runParents(t, 1, func(world *mpi.Comm) {
		ok(world.Session().PublishName("parent's", "port"))
		ok(spawn(world, 1, "publish").Disconnect())
		equal(must(world.Session().LookupName("child's")), "port too")
	})
}
