package rank

import (
	"fmt"
	"os"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
	"github.com/tutti-mpi/tutti/internal/session"
)

// traceProcess gives the rank that this process is its tracer, if its settings ask for one.
func (r *recipe) traceProcess(p *session.Process) {
	if r.Trace == "" {
		return
	}
	var lent *os.File
	if _, launched := p.Launcher.(*pmiLauncher); launched {
		lent = trace.BorrowSpool()
	}
	if tracer := r.trace(p, lent); lent == nil {
		process.unsaved.Store(tracer)
	}
}

func (r *recipe) trace(p *session.Process, lent *os.File) *trace.Tracer {
	tracer := trace.New(p, r.Trace, lent)
	p.Observers, p.Recorder = append(p.Observers, tracer), tracer
	return tracer
}

// SaveTrace comes before a failing process exits. It adds the rank's events to the trace, unless the launcher will.
func SaveTrace(failure error) {
	if tracer := process.unsaved.Load(); tracer != nil {
		if err := trace.SaveOwn(failure, tracer); err != nil {
			fmt.Fprintln(os.Stderr, "tutti:", err)
		}
	}
}

func saveTraceOfAbort(rank, code int) {
	SaveTrace(fmt.Errorf("rank %d aborted the job with code %d", rank, code))
}
