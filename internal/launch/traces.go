//go:build unix

package launch

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

// A traced rank keeps its records in a file of its host's. If it does not come through
// Finalize, the host sends that up like output, and the coordinator completes the trace.

// traceStream carries those records. It is no part of the job's output.
const traceStream = streams

// isTraced reports whether a rank's variables, of which later ones win, turn the trace on.
func isTraced(env []string) (traced bool) {
	for _, entry := range env {
		if path, ok := strings.CutPrefix(entry, "TUTTI_TRACE="); ok {
			traced = path != ""
		}
	}
	return traced
}

// lendSpool gives cmd a spool as its next descriptor, if it is traced. With none the rank makes its own, or says why it cannot.
func lendSpool(cmd *exec.Cmd) *trace.Loan {
	if !isTraced(cmd.Env) {
		return nil
	}
	loan, variable, err := trace.NewLoan(3 + len(cmd.ExtraFiles))
	if err != nil {
		return nil
	}
	cmd.Env, cmd.ExtraFiles = append(cmd.Env, variable), append(cmd.ExtraFiles, loan.File)
	return &loan
}

// recallSpool follows the end of all processes of a rank.
func (h *localHost) recallSpool(id rankID, loan *trace.Loan) {
	if loan != nil {
		loan.Recall(time.Now(), func(piece []byte) { h.reporter.output(id, traceStream, piece) })
	}
}

// recordsFlow reports whether any have come since it was last asked.
func (c *coordinator) recordsFlow() bool {
	before := c.salvaged
	c.salvaged = c.salvage.Size()
	return c.salvaged > before
}

// saveTraces adds to the job's failure, if it has one, why they could not be saved.
func (c *coordinator) saveTraces(f *Failure) *Failure {
	var reason error
	if f != nil {
		reason = f
	}
	err := c.salvage.Save(reason)
	if err != nil && f != nil {
		f.Err = fmt.Errorf("%w; %w", f.Err, err)
	} else if err != nil {
		c.out.announce(fmt.Sprintln("tutti:", err))
	}
	return f
}
