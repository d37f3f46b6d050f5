//go:build unix

package launch

import (
	"syscall"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// reports is the reporter of a coordinator: it moves each report to the
// coordinator's goroutine. Output goes round it, so a slow reader delays no decision.
type reports struct {
	c     *coordinator
	queue chan func()
	done  chan struct{}
}

func (r *reports) post(handle func()) {
	select {
	case r.queue <- handle:
	case <-r.done:
	}
}

func (r *reports) request(id rankID, line string, err error) {
	r.post(func() { r.c.serve(id.rank, (*pmi.Server).Handle, line, err) })
}

func (r *reports) relayed(id rankID, line string, _ pmi.Urgency) {
	r.post(func() { r.c.serve(id.rank, (*pmi.Server).Hear, line, nil) })
}

func (r *reports) output(id rankID, s stream, data []byte) {
	if s == traceStream {
		r.c.salvage.Add(id.rank, data)
	} else {
		r.c.out.write(id.rank, s, data)
	}
}

func (r *reports) exited(id rankID, status exitStatus) {
	r.post(func() { r.c.judgeExit(id.rank, status) })
}

func (r *reports) failed(id rankID, code int, err error) {
	r.post(func() { r.c.lose(&Failure{Rank: id.rank, Code: code, Err: err}, outsideFault) })
}

func (r *reports) dismissed(id rankID, sig syscall.Signal) {
	r.post(func() { r.c.dismiss(id.rank, sig) })
}

func (r *reports) drained(id rankID) {
	r.c.out.end(id.rank)
	r.post(func() { r.c.release(id.rank) })
}
