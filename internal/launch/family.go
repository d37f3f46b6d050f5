//go:build unix

package launch

import (
	"crypto/rand"
	"fmt"
	"runtime"
	"slices"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// The coordinator numbers the ranks of all its jobs in one sequence, so a
// spawned rank is started, heard, signalled and blamed like any other. Only a
// PMI server, and what the user reads, count within a job.

// A brood is the ranks of one job. The first is the one that the launcher was asked to run.
type brood struct {
	c                   *coordinator
	number, first, size int
	server              *pmi.Server

	// answer tells the parents how the spawn went. Until then a failure is theirs to handle.
	answer    func(error)
	abandoned bool // it has failed in that way
}

// addBrood serves a job whose ranks are the last of c.processes.
func (c *coordinator) addBrood(size int, parent string) *brood {
	b := &brood{c: c, number: len(c.broods), first: len(c.processes) - size, size: size}
	appNums := make([]int, size)
	for rank, p := range c.processes[b.first:] {
		appNums[rank] = p.appNum
	}
	b.server = pmi.NewServer("tutti_"+rand.Text(), appNums, b)
	around := pmi.Surroundings{Family: b, Names: &c.names, Universe: runtime.NumCPU(), Parent: parent}
	around.Profiles, around.Profiler = c.job.Profiles, b
	around.Announce = func(bulletin pmi.Bulletin) { c.hosts.announce(b.number, bulletin) }
	if len(c.job.Hosts) > 0 {
		around.Universe = Slots(c.job.Hosts)
		around.Wide = slices.ContainsFunc(c.job.Hosts, func(h hostfile.Host) bool { return !IsThisHost(h.Name) })
	}
	if p := c.job.Parent; p != nil {
		around.Names, around.Wide = p.Names, p.Wide
		p.Began(b.server.Job())
	}
	b.server.Surround(around)
	if c.survives {
		b.server.Survive(func(rank int) { c.hangUp(b.first + rank) }) // a rank exits when its launcher hangs up
	}
	if c.job.EvictAfter > 0 {
		b.server.AskForPulses(c.job.pulse())
	}
	c.broods = append(c.broods, b)
	return b
}

// broodOf returns a rank's job, and its rank there.
func (c *coordinator) broodOf(rank int) (*brood, int) {
	b := c.broods[c.processes[rank].id.job]
	return b, rank - b.first
}

func (c *coordinator) phaseOf(rank int) pmi.Phase {
	b, own := c.broodOf(rank)
	return b.server.Phase(own)
}

// renumber makes a failure name its rank as the user knows it.
func (c *coordinator) renumber(f *Failure) *Failure {
	b, own := c.broodOf(f.Rank)
	f.Host, f.Job, f.Rank = c.hosts.names[f.Rank], b.number, own
	return f
}

// Reply implements [pmi.Launcher].
func (b *brood) Reply(rank int, line string) { b.c.reply(b.first+rank, line) }

// Abort implements [pmi.Launcher].
func (b *brood) Abort(rank, code int) { b.c.abort(b.first+rank, code) }

// Lost implements [pmi.Launcher].
func (b *brood) Lost(rank, peer int) { b.c.blame.witness(b.first+rank, b.first+peer) }

// LostInOtherJob implements [pmi.Family].
func (b *brood) LostInOtherJob(rank int, job uint64, peer int) {
	for _, other := range b.c.broods {
		if other.server.Job() == job && peer >= 0 && peer < other.size {
			b.c.blame.witness(b.first+rank, other.first+peer)
		}
	}
}

// Joined implements [pmi.Family].
func (b *brood) Joined() {
	if b.answer != nil {
		b.answer(nil)
		b.answer = nil
	}
}

// miscarry reports whether a rank's end is that of a spawn which has not yet
// succeeded. The rest of its job is then killed, and all other jobs go on.
func (c *coordinator) miscarry(f *Failure) bool {
	b, _ := c.broodOf(f.Rank)
	if b.number == 0 || b.answer == nil {
		return b.abandoned
	}
	path := c.processes[f.Rank].path
	c.renumber(f).Job = 0 // the parents have no name for it
	b.answer(fmt.Errorf("%s: %w", path, f))
	b.answer, b.abandoned = nil, true
	for rank := b.first; rank < min(b.first+b.size, c.started); rank++ {
		c.hosts.of(rank).kill(c.processes[rank].id, syscall.SIGKILL)
	}
	return true
}
