//go:build unix

package launch

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// missedPulses is how many make a rank quiet.
const missedPulses = 2

// A vigil follows the pulse of one rank of this host.
type vigil struct {
	pid     int         // of the rank's program, as far as it is known
	wrapped *os.Process // that program, unless it is the process that the launcher has started
	heard   atomic.Bool // since the last look
	over    chan struct{}
}

// hearPulse takes a pulse of a rank. The first starts its vigil.
func (h *localHost) hearPulse(id rankID, p pmi.Pulse) {
	h.mu.Lock()
	defer h.mu.Unlock()
	g := h.groups[id]
	if g == nil {
		return
	}
	if g.vigil == nil {
		g.vigil = &vigil{pid: g.id, over: make(chan struct{})}
		if p.PID != 0 && p.PID != g.id {
			g.vigil.pid = p.PID
			g.vigil.wrapped, _ = os.FindProcess(p.PID) // which never fails on Unix, and on Linux holds on to this very process
		}
		go g.vigil.keep(p.Interval, func(line string) { h.reporter.request(id, line, nil) })
	}
	g.vigil.heard.Store(true)
}

// keep reports each change. It counts ticks rather than time, which also passes while this process is suspended.
// A rank whose threads run, or only wait for a core, is never quiet, however late its pulse is.
func (v *vigil) keep(interval time.Duration, report func(line string)) {
	missed := 0
	for ticks := time.Tick(interval); ; {
		select {
		case <-v.over:
			return
		case <-ticks:
		}
		if v.heard.Swap(false) || isRunnable(v.pid) {
			if missed >= missedPulses {
				report(pmi.Awake)
			}
			missed = 0
			continue
		}
		missed++
		if missed == missedPulses {
			report(pmi.Quiet)
		}
	}
}

// end does nothing for a nil vigil.
func (v *vigil) end() {
	if v == nil {
		return
	}
	close(v.over)
	if v.wrapped != nil {
		_ = v.wrapped.Release()
	}
}

// finishOff follows the exit of a rank. If that was killed, it returns only when the program under a
// wrapper script has ended too, even one that has left the group: else it could still write to its peers' memory.
func (h *localHost) finishOff(id rankID) {
	h.mu.Lock()
	v, killed := h.groups[id].vigil, h.groups[id].killed
	h.mu.Unlock()
	if !killed || v == nil || v.wrapped == nil {
		return
	}
	for v.wrapped.Kill() == nil && !hasEnded(v.pid) {
		time.Sleep(time.Millisecond)
	}
}
