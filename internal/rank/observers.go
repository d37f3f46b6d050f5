package rank

import (
	"fmt"
	"os"
	"sync"

	"github.com/tutti-mpi/tutti/internal/check"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/trace"
)

// observe gives a rank the observers that its settings ask for, before its first session.
// End ends the job with a report. It may be called under the engine's lock, and returns in Local.
func (r *recipe) observe(p *comm.Process, end func(report error)) {
	if r.Check != "off" {
		check.Attach(p, r.Check == "strict", end)
	}
	if r.Trace != "" {
		tracer := trace.New(p, r.Trace)
		p.Observers, p.Recorder = append(p.Observers, tracer), tracer
	}
}

// observeProcess is observe for a rank that is a process.
func (r *recipe) observeProcess(p *comm.Process) *comm.Process {
	var first sync.Once
	end := func(report error) {
		first.Do(func() {
			fmt.Fprintf(os.Stderr, "tutti: %v\n", report)
			if _, alone := p.Launcher.(noLauncher); alone {
				os.Exit(1)
			}
			p.Launcher.Abort(1)
		})
	}
	r.observe(p, end)
	r.monitorProcess(p, end)
	return p
}

// end makes a report the job's failure at once, and stops the ranks as soon as their engines are free.
func (j *localJob) end(report error) {
	j.once.Do(func() {
		j.failure = report
		go j.stop(check.ErrEnded)
	})
}
