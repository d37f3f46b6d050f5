package corpus_test

import (
	"errors"
	"fmt"
	"regexp"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// A pairing is the program of two jobs, of which the server has two ranks and the client one.
type pairing func(link *mpi.Comm, server, wrong bool)

// run returns the errors of both jobs. The server has the checker, and the client this setting.
func (p pairing) run(clientCheck string, wrong bool) error {
	port, served := make(chan string, 1), make(chan error)
	go func() {
		served <- mpi.Local(2, func(w *mpi.Comm) error {
			name := ""
			if w.Rank() == 0 {
				name = must(w.Session().OpenPort())
				port <- name
			}
			p(must(w.Accept(name, 0)), true, wrong)
			return nil
		}, mpi.WithInfo(mpi.Info{"tutti_check": "strict"}))
	}()
	err := mpi.Local(1, func(w *mpi.Comm) error {
		p(must(w.Connect(<-port, 0)), false, wrong)
		return nil
	}, mpi.WithInfo(mpi.Info{"tutti_check": clientCheck}))
	return errors.Join(err, <-served)
}

// Either job may be the one that reports, and calls the other's ranks those of another job.
func TestMistakesAcrossJobs(t *testing.T) {
	const at = ` at spanning_test.go:\d+ `
	for name, c := range map[string]struct {
		pairing
		want string
	}{
		"type":       {typeAcrossJobs, `another type .*\n  rank 0 of another job: Send` + at + `sends 1 float64 to rank 1 .*\n  rank 1: Recv` + at + `.* from rank 0 of another job`},
		"unreceived": {unreceivedAcrossJobs, `never received .*\n  rank 0 of another job: Send` + at + `sends 1 int64 to rank 1 `},
		"root":       {rootAcrossJobs, `disagree on the root .*\n.*Bcast` + at + `has root .*\n.*Bcast` + at + `has root \d.*`},
		"op":         {opAcrossJobs, `disagree on the op .*\n.*\n  rank \d of another job: Allreduce` + at + `has op`},
		"origin":     {originAcrossJobs, `changed before the access completed\n  rank 0: Put` + at + `sends 1 int64 to rank 1 of another job`},
	} {
		t.Run(name, func(t *testing.T) {
			for _, check := range []string{"on", "off"} {
				if err := c.run(check, false); err != nil {
					t.Errorf("the corrected twin fails with the client's checker %s:\n%v", check, err)
				}
			}
			if report := fmt.Sprint(c.run("on", true)); !regexp.MustCompile(c.want).MatchString(report) {
				t.Errorf("got the report\n%s\nwant %q", report, c.want)
			}
		})
	}
}

func typeAcrossJobs(link *mpi.Comm, server, wrong bool) {
	switch {
	case !server && wrong:
		ok(mpi.Send(link, []float64{1}, 1, 0))
	case !server:
		ok(mpi.Send(link, ints(1), 1, 0))
	case link.Rank() == 1:
		done(mpi.Recv(link, ints(1), 0, 0))
	}
}

func unreceivedAcrossJobs(link *mpi.Comm, server, wrong bool) {
	if !server {
		ok(mpi.Send(link, ints(1), 1, 0))
	} else if link.Rank() == 1 && !wrong {
		done(mpi.Recv(link, ints(1), mpi.AnySource, 0))
	}
}

// Each job has a rank 0 of its own world.
func rootAcrossJobs(link *mpi.Comm, server, wrong bool) {
	all := must(link.Merge(!server))
	for root := range all.Size() {
		ok(mpi.Bcast(all, ints(1), root))
	}
	if wrong && !server {
		ok(mpi.Bcast(all, ints(1), 2))
	} else {
		ok(mpi.Bcast(all, ints(1), 0))
	}
}

func opAcrossJobs(link *mpi.Comm, server, wrong bool) {
	op := mpi.Sum
	if wrong && !server {
		op = mpi.Max
	}
	ok(mpi.Allreduce(link, ints(1), ints(1), op))
	ok(link.Disconnect())
}

func originAcrossJobs(link *mpi.Comm, server, wrong bool) {
	win, data := must(rma.Create(must(link.Merge(!server)), ints(1))), ints(1)
	ok(win.Fence())
	if !server {
		ok(win.Put(data, 1, 0))
		if wrong {
			data[0]++
		}
	}
	ok(win.Fence())
	ok(win.Free())
}
