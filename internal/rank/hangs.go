package rank

import (
	"os"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/hang"
	"github.com/tutti-mpi/tutti/internal/session"
)

// hangConfig follows ranks as the settings say. End ends the job with a report.
func (r *recipe) hangConfig(end func(report error), ranks ...*comm.Process) hang.Config {
	c := hang.Config{Ranks: ranks, Patience: r.HangReport, Out: os.Stderr}
	if r.Check != "off" {
		c.End, c.Urgent = end, r.Check == "strict"
	}
	return c
}

// monitorLocal is called by the goroutine that then starts the ranks.
func (r *recipe) monitorLocal(j *localJob) *hang.Monitor {
	c := r.hangConfig(j.end, j.processes()...)
	c.Family = hang.NewFamily(c.End != nil)
	return hang.Start(c)
}

// monitorProcess follows a rank for as long as its process lives.
func (r *recipe) monitorProcess(p *session.Process, end func(report error)) {
	c := r.hangConfig(end, p.Process)
	launcher, launched := p.Launcher.(*pmiLauncher)
	if !launched {
		hang.Start(c)
		return
	}
	c.Leaving = launcher.leaving.Load
	launcher.client.OnDescribe(hang.Start(c).Describe)
}
