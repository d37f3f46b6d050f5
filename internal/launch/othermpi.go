//go:build unix

package launch

import (
	"fmt"
	"syscall"
)

// No job may seem to run on Tutti while it runs on another MPI. Open MPI ignores our PMI, so its programs are
// told by their files. MPICH and its kin are told by their PMI requests, whatever has loaded them.

// chooseLibraries gives the job's library to the ranks that may need it, and refuses a program that cannot run as asked.
func chooseLibraries(job Job, processes []process) *Failure {
	abi := UnknownABI
	for i := range processes {
		p := &processes[i]
		if job.ABIOf != nil && (i == 0 || p.path != processes[i-1].path) {
			abi = job.ABIOf(p.path)
		}
		p.abi, p.libraries = abi, librariesFor(abi, job.Library)
		switch {
		case abi != OpenMPIABI:
		case job.Library != "":
			return failure(NoRank, codeCannotStart, "cannot run %s: it was built against Open MPI, whose ABI Tutti lacks; rebuild it with Tutti's mpicc", p.path)
		case len(processes) > 1:
			return failure(NoRank, codeCannotStart, "cannot run %s: it was built against Open MPI, on which each rank would be a job of its own; "+
				"rebuild it with Tutti's mpicc, or use Open MPI's mpiexec", p.path)
		}
	}
	return nil
}

// noteOpenMPI follows the start of a rank.
func (c *coordinator) noteOpenMPI(p process) {
	if p.abi == OpenMPIABI {
		c.announce(fmt.Sprintf("%s runs on Open MPI, not on Tutti", p.path))
	}
}

// noteOtherClient follows a request from a rank whose MPI is not Tutti.
func (c *coordinator) noteOtherClient(rank int) {
	if c.job.Library != "" {
		f := failure(rank, codeFailure, "runs on another MPI library, not on Tutti: "+
			"it is linked statically, loads that library by its path, or has lost LD_PRELOAD to a wrapper")
		if !c.miscarry(f) {
			c.stop(f, syscall.SIGTERM)
		}
	} else if !c.toldOfOtherMPI {
		c.toldOfOtherMPI = true
		c.announce(fmt.Sprint(c.renumber(failure(rank, 0, "runs on another MPI library, not on Tutti; %s", useTheFlag))))
	}
}

const useTheFlag = "--abi mpich runs a program that was built against MPICH on Tutti"

// exitHint explains the code with which the dynamic loader gives up.
func (p process) exitHint(code int) string {
	if code == codeNotFound && p.abi == MPICHABI && p.libraries == nil {
		return "; " + useTheFlag
	}
	return ""
}

// noteUnusedLibrary follows the end of a job. One whose MPI never speaks PMI looks like one that has no MPI.
func (c *coordinator) noteUnusedLibrary() {
	if c.job.Library != "" && c.verdict() == nil && !c.broods[0].server.Greeted() {
		c.out.announce("tutti: no rank called MPI_Init on Tutti; if the program used MPI, that was another library\n")
	}
}
