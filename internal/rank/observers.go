package rank

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/observe/check"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/session"
)

// observe gives a rank the checker, if its settings ask for it, before its first session and its tracer.
// End ends the job with a report. It may be called under the engine's lock, and returns in Local.
func (r *recipe) observe(p *session.Process, end func(report error)) {
	if r.Check != "off" {
		check.Attach(p.Process, r.Check == "strict", end)
	}
}

// observeProcess is observe for a rank that is a process.
func (r *recipe) observeProcess(p *session.Process) *session.Process {
	var first sync.Once
	p.Fatal = func(report error, code int) {
		first.Do(func() {
			launcher, launched := p.Launcher.(*pmiLauncher)
			ours := launched && launcher.client.Watched()
			if ours && !isFirstToReport(launcher.client) {
				time.Sleep(stopPatience)
			}
			fmt.Fprintf(os.Stderr, "tutti: %v\n", report)
			SaveTrace(report)
			if launched {
				launcher.client.Abort(code)
			}
			if ours { // were it to exit, the other ranks would bury the report under their errors
				time.Sleep(stopPatience)
			}
			os.Exit(code)
		})
	}
	end := func(report error) { p.Fatal(report, 1) }
	r.observe(p, end)
	r.traceProcess(p)
	r.monitorProcess(p, end)
	return p
}

// stopPatience is how long a rank waits for the launcher to stop a job that the checker has failed.
const stopPatience = 2 * time.Second

// isFirstToReport picks one of the ranks that find a mistake at once, by who publishes a name first. In doubt it says yes.
func isFirstToReport(client *pmi.Client) bool {
	answer := make(chan error, 1)
	go func() { answer <- client.Publish("checker", "report") }() // no result of pmi.Key is so short
	select {
	case err := <-answer:
		return !errors.Is(err, pmi.ErrRefused)
	case <-time.After(stopPatience):
		return true
	}
}

// end makes a report the job's failure at once, and stops the ranks as soon as their engines are free.
func (j *localJob) end(report error) {
	j.once.Do(func() {
		j.failure = report
		go j.stop(check.ErrEnded)
	})
}
