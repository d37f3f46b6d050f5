//go:build unix

package launch

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// How a job ends. Each wait is cut short when no rank is left.
const (
	// After a failure the other ranks get a moment, since one may be about to print the reason.
	shortCourtesy = 100 * time.Millisecond
	// They get longer when they are finishing anyway, or when the true culprit's exit is still due.
	longCourtesy = time.Second
	// Between the signal that asks ranks to stop and SIGKILL, unless Job.Grace applies.
	killDelay = time.Second
	// After SIGKILL, how long an interrupted job waits for a stuck reader of its output.
	abandonDelay = 500 * time.Millisecond
)

// stage is how far a job has come in ending. It only grows.
type stage int

const (
	running  stage = iota
	failing        // a rank has failed; the others have not been told
	stopping       // ranks were signalled, so their exits are no longer their own doing
	killed
	overdue // only output can be left
)

// coordinator holds the state of a job. Only the goroutine in run touches it.
type coordinator struct {
	job       Job
	processes []process
	hosts     *cluster
	broods    []*brood
	nursery   *nursery
	names     pmi.Table
	load      map[string]int // by hostKey: the ranks that are live or yet to start
	out       *outputs
	reports   *reports
	salvage   trace.Salvage // guards itself
	salvaged  int64         // its size when last asked

	started, live int   // live ranks are started and not drained
	departed      []int // ranks that exited well, and must not be waited for
	blame         blame
	outlived      *Failure // the first fault of a rank's own after which the job went on
	stage         stage
	nextStage     *time.Timer
	interrupted   bool // someone wants the launcher itself to end
	timedOut      bool
	graceGiven    bool
	survives      bool
	dismissed     map[int]bool // the ranks whose helpers got a signal
	evictions     evictions

	profilers map[int]bool // the live ranks that send profiles; false while one owes an answer

	toldOfOtherMPI, toldOfNoProfiles bool
}

func newCoordinator(job Job, processes []process) *coordinator {
	c := &coordinator{job: job, processes: processes, out: newOutputs(job, len(processes)), nextStage: time.NewTimer(0)}
	c.nextStage.Stop()
	c.profilers = map[int]bool{}
	c.survives, c.dismissed = survives(job), map[int]bool{}
	c.reports = &reports{c: c, queue: make(chan func()), done: make(chan struct{})}
	if job.Parent == nil {
		c.addBrood(len(processes), "")
	} else {
		c.addBrood(len(processes), job.Parent.Port).answer = func(error) { job.Parent.Joined() }
	}
	return c
}

// run heeds the deadline only if the job has a timeout.
func (c *coordinator) run(ctx context.Context, hosts *cluster, deadline time.Time) *Failure {
	c.hosts, c.load = hosts, map[string]int{}
	c.broods[0].server.SetHosts(hosts.hostOf)
	c.claim(hosts.names, 1)
	defer close(c.reports.done)
	var timeout, pulses <-chan time.Time
	if c.job.Timeout > 0 {
		timeout = time.After(time.Until(deadline))
	}
	if c.job.EvictAfter > 0 {
		pulses = time.Tick(c.job.pulse())
	}
	cancelled := ctx.Done()
	always := make(chan struct{})
	close(always)

	for c.live > 0 || c.mayStart() {
		if c.stage == overdue && c.interrupted {
			c.out.abandon()
			return c.verdict()
		}
		// Ranks start one at a time, so that a large job can be stopped half started.
		var startNext <-chan struct{}
		if c.mayStart() {
			startNext = always
		}
		select {
		case <-startNext:
			c.startRank()
			if !c.mayStart() {
				c.hosts.flush()
			}
		case handle := <-c.reports.queue:
			handle()
		case sig := <-c.job.Signals:
			c.passOn(sig)
		case err := <-c.out.failed:
			c.stop(outputFailure(err), syscall.SIGTERM)
		case <-timeout:
			c.timedOut = true
			c.interrupt(c.explained(failure(NoRank, codeTimeout, "the job timed out after %v", c.job.Timeout)), syscall.SIGTERM)
		case <-cancelled:
			cancelled = nil
			c.interrupt(cancellation(ctx), syscall.SIGTERM)
		case <-pulses:
			c.lookForFrozen()
		case <-c.nextStage.C:
			c.escalate()
		}
	}
	c.noteUnusedLibrary()
	c.out.finish(c.verdict() != nil)
	select {
	case err := <-c.out.failed:
		c.blame.add(outputFailure(err))
	default:
	}
	return c.verdict()
}

func (c *coordinator) mayStart() bool { return c.stage < stopping && c.started < len(c.processes) }

func (c *coordinator) startRank() {
	p := c.processes[c.started]
	p.host, p.brief = c.hosts.hostOf[p.id.rank], c.broods[p.id.job].server.Brief()
	c.started++
	c.live++
	if c.broods[p.id.job].abandoned {
		c.release(p.id.rank)
	} else if err := c.hosts.of(p.id.rank).start(p); err != nil {
		c.release(p.id.rank)
		if f := failure(p.id.rank, codeCannotStart, "could not be started: %w", err); !c.miscarry(f) {
			c.stop(f, syscall.SIGTERM)
		}
	} else {
		c.noteOpenMPI(p)
		c.noteNoProfiles(p)
	}
}

// release follows the end of all that there was of a rank.
func (c *coordinator) release(rank int) {
	c.live--
	delete(c.profilers, rank)
	c.claim(c.hosts.names[rank:rank+1], -1)
}

func (c *coordinator) serve(rank int, handle func(*pmi.Server, int, string) error, line string, err error) {
	b, own := c.broodOf(rank)
	if b.abandoned {
		return
	}
	if err == nil {
		err = handle(b.server, own, line)
	}
	if b.server.RunsOtherMPI(own) {
		c.noteOtherClient(rank)
	}
	if err != nil {
		c.fail(failure(rank, codeFailure, "broke the PMI protocol: %w", err))
		c.hangUp(rank)
	}
	c.checkDeparted()
}

func (c *coordinator) reply(rank int, line string) {
	c.hosts.of(rank).reply(c.processes[rank].id, line)
}

func (c *coordinator) hangUp(rank int) { c.hosts.of(rank).hangUp(c.processes[rank].id) }

func (c *coordinator) abort(rank, code int) {
	exitCode := code & 0xff
	if exitCode == 0 && code != 0 {
		exitCode = codeFailure // 256 must not look like success
	}
	c.fail(failure(rank, exitCode, "aborted the job with code %d", code))
	c.hangUp(rank)
}

func (c *coordinator) judgeExit(rank int, status exitStatus) {
	switch {
	case c.dismissed[rank] && c.phaseOf(rank) != pmi.Finalized:
		c.lose(dismissal(rank), outsideFault)
	case c.evictions.ordered[rank] && status.signal == syscall.SIGKILL:
		c.lose(failure(rank, codeFailure, "was evicted, since it had been frozen for %v", c.job.EvictAfter), outsideFault)
	case status.signal != 0:
		c.lose(failure(rank, codeSignalBase+int(status.signal), "was killed by %s", describeSignal(status.signal)), faultOf(status.signal))
	case status.code == pmi.EvictedCode && c.evicted(rank):
		c.lose(failure(rank, codeFailure, "was cut off from another rank"), outsideFault)
	case status.code != 0:
		c.lose(failure(rank, status.code, "exited with code %d%s", status.code, c.processes[rank].exitHint(status.code)), ownFault)
	case c.phaseOf(rank) == pmi.Active:
		b, own := c.broodOf(rank)
		c.lose(failure(rank, codeFailure, "%s", b.server.Say(own, "exited without calling Finalize")), ownFault)
	case c.processes[rank].id.job > 0: // its job cannot have joined unless it has, so it delays nobody
		c.miscarry(failure(rank, codeFailure, "exited without calling Init"))
	default:
		c.departed = append(c.departed, rank)
		c.checkDeparted()
	}
}

// checkDeparted ends a job whose ranks wait for one that will never come.
func (c *coordinator) checkDeparted() {
	if len(c.departed) > 0 && c.broods[0].server.Awaits(c.departed[0]) {
		c.fail(failure(c.departed[0], codeFailure, "exited without calling Init, in which other ranks wait for it"))
	}
}

// fail takes note of a rank's failure, and has the others stopped shortly.
func (c *coordinator) fail(f *Failure) {
	if c.stage >= stopping || c.miscarry(f) {
		return
	}
	wasOpen := c.blame.open()
	c.blame.add(f)
	if c.stage == failing && (!wasOpen || c.blame.open()) {
		return
	}
	courtesy := shortCourtesy
	if c.blame.open() || c.phaseOf(f.Rank) == pmi.Finalized {
		courtesy = longCourtesy
	}
	c.enter(failing, courtesy)
}

// stop asks all ranks to end. The reason counts if no rank has failed before.
func (c *coordinator) stop(reason *Failure, sig syscall.Signal) {
	if c.stage >= stopping {
		return
	}
	c.blame.add(reason)
	c.stage = stopping // so that nothing which is heard meanwhile stops the job again
	c.collectProfiles()
	c.hosts.signal(sig)
	c.hosts.signal(syscall.SIGCONT) // a suspended rank could not act on it
	c.enter(stopping, killDelay)
}

func (c *coordinator) interrupt(reason *Failure, sig syscall.Signal) {
	c.interrupted = true
	c.stop(reason, sig)
}

func (c *coordinator) escalate() {
	switch c.stage {
	case failing:
		c.stop(c.blame.verdict(), syscall.SIGTERM)
	case stopping:
		c.hosts.signal(syscall.SIGKILL)
		c.enter(killed, abandonDelay)
	default:
		c.stage = overdue
		if c.recordsFlow() {
			c.enter(killed, abandonDelay)
		}
	}
}

func (c *coordinator) enter(s stage, duration time.Duration) {
	c.stage = s
	c.nextStage.Reset(duration)
}

// locate adds the host to the failure of a rank. If that rank had lost a peer
// on another host, the fault may be between the two, so it names both.
func (c *coordinator) locate(f *Failure) *Failure {
	if f == nil || f.Rank == NoRank {
		return f
	}
	if peer, ok := c.blame.sawDie[f.Rank]; ok && c.hosts.hostOf[peer] != c.hosts.hostOf[f.Rank] {
		b, own := c.broodOf(peer)
		f.Err = fmt.Errorf("%w after losing %s on %s", f.Err, rankName(b.number, own), c.hosts.names[peer])
	}
	return c.renumber(f)
}

func cancellation(ctx context.Context) *Failure {
	return failure(NoRank, codeFailure, "the job was cancelled: %w", context.Cause(ctx))
}

func outputFailure(err error) *Failure {
	code := codeFailure
	if errors.Is(err, syscall.EPIPE) {
		code = codeSignalBase + int(syscall.SIGPIPE)
	}
	return failure(NoRank, code, "the job's output could not be written: %w", err)
}
