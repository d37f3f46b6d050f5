//go:build unix

package launch

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

const (
	// A rank costs its parent two pipes, a socket and a pidfd. The fifth descriptor goes towards helpers.
	filesPerRank = 5
	// spareFiles are for the launcher's own use, and for the rank that is starting.
	spareFiles = 32
	// helperStartTime allows for a host that is swamped by the ranks so far.
	helperStartTime = time.Minute
)

// wideHost is this machine with room for more ranks than `ulimit -n` lets one
// process own. Those past that number go to helpers here, each with a limit of its own.
type wideHost struct {
	local   *localHost
	binding Binding
	room    int // the live ranks that one process can own; 0 if there can be no helpers
	helpers []*remoteHost
	owners  sync.Map // by rankID, the helper of each rank that is not local
}

func newWideHost(r reporter, w *watchdog, job Job, ranks int) (*wideHost, error) {
	local, err := newLocalHost(r, w, job, ranks)
	if err != nil {
		return nil, err
	}
	h := &wideHost{local: local, binding: job.Binding}
	if job.ServesHosts {
		h.room = int(min(max(ulimit.OpenFiles()-spareFiles, 0)/filesPerRank, MaxRanks))
	}
	return h, nil
}

func (h *wideHost) start(p process) error {
	room := h.room
	if isTraced(slices.Concat(h.local.env, p.env)) {
		room -= room / (filesPerRank + 1) // each has a spool too
	}
	if h.room == 0 || h.local.load() < room || p.readsStdin {
		return h.local.start(p)
	}
	helper, err := h.helperWithRoom(p.host, room)
	if err != nil {
		return fmt.Errorf("`ulimit -n` lets one process own %d ranks, and a helper for more did not start: %w", room, ulimit.ExplainStart(err))
	}
	h.owners.Store(p.id, helper)
	p.place = 1 + h.local.started%len(h.local.placements)
	h.local.started++
	return helper.start(p)
}

func (h *wideHost) helperWithRoom(index, room int) (*remoteHost, error) {
	if i := slices.IndexFunc(h.helpers, func(r *remoteHost) bool { return r.hasRoom(room) }); i >= 0 {
		return h.helpers[i], nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	d := &dialer{watchdog: h.local.watchdog}
	s, err := d.startSession("the helper", exec.Command(self, HelperCommand))
	if err != nil {
		return nil, err
	}
	if err := d.greet(context.Background(), s, time.Now().Add(helperStartTime)); err != nil {
		return nil, s.end(err)
	}
	here := destination{Index: index, Ranks: len(h.local.placements), Binding: h.binding.String()}
	helper := newRemoteHost(h.local.reporter, s, nil, setup{Env: h.local.env, Hosts: []destination{here}})
	h.helpers = append(h.helpers, helper)
	return helper, nil
}

func (h *wideHost) ownerOf(id rankID) owner {
	if helper, ok := h.owners.Load(id); ok {
		return helper.(owner)
	}
	return h.local
}

func (h *wideHost) reply(id rankID, line string)       { h.ownerOf(id).reply(id, line) }
func (h *wideHost) hangUp(id rankID)                   { h.ownerOf(id).hangUp(id) }
func (h *wideHost) kill(id rankID, sig syscall.Signal) { h.ownerOf(id).kill(id, sig) }

func (h *wideHost) flush() {
	for _, helper := range h.helpers {
		helper.flush()
	}
}

func (h *wideHost) announce(job int, bulletin pmi.Bulletin) {
	for _, helper := range h.helpers {
		helper.announce(job, bulletin)
	}
}

func (h *wideHost) signal(sig syscall.Signal) {
	h.local.signal(sig)
	for _, helper := range h.helpers {
		helper.signal(sig)
	}
}

func (h *wideHost) close() {
	h.local.close()
	var all sync.WaitGroup
	for _, helper := range h.helpers {
		all.Go(helper.close)
	}
	all.Wait()
}
