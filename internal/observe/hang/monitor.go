package hang

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

const (
	// Under the checker, ranks that have slept for suspectAfter are examined, and
	// then again after twice as long, up to suspectEvery.
	suspectAfter = 60 * time.Millisecond
	suspectEvery = 500 * time.Millisecond
	// A monitor looks at the engines so many times in the shortest span that matters.
	ticksPerSpan = 3
	// An examination takes long if the process has many goroutines, and the next then comes later.
	restFactor = 100
	maxRest    = 10 * time.Second
	// What it takes beyond this much a goroutine is a wait for a busy machine, and no reason to put off a report.
	maxPerGoroutine = 100 * time.Microsecond
)

// Config describes the ranks that one Monitor follows: all of a job, or one.
type Config struct {
	Ranks []*comm.Process
	// Family is nil if the whole process belongs to the ranks.
	Family *Family
	// Patience is how long all ranks must be blocked for a report to Out. Zero turns those off.
	Patience time.Duration
	Out      io.Writer
	// End, unless nil, ends the job with the report of a deadlock.
	End func(report error)
	// Urgent keeps examinations from being put off. A strict checker's delays end after a while, and their deadlock with them.
	Urgent bool
	// Leaving, unless nil, reports whether other ranks may have exited.
	Leaving func() bool
}

// Monitor follows the ranks of one process.
type Monitor struct {
	Config
	stop    chan struct{}
	running sync.WaitGroup
	relay   *relay // nil if the ranks are the whole job

	// The rest belongs to the goroutine in run.
	activity   uint64
	quiet, due time.Duration // counted in ticks, so that a job that was suspended has not been blocked
	reported   map[string]bool
	reportedAt uint64 // the job's activity at its last hang
}

// Start starts a monitor. With neither Patience nor End it only serves Describe.
func Start(c Config) *Monitor {
	m := &Monitor{Config: c, stop: make(chan struct{}), reported: map[string]bool{}}
	if c.Patience == 0 && c.End == nil {
		return m
	}
	if len(c.Ranks) < len(c.Ranks[0].World) {
		m.relay = newRelay(c.Ranks[0], c.Leaving)
	}
	m.running.Add(1)
	go m.run() // not through the WaitGroup, which would hide that the goroutine is Tutti's
	return m
}

// Stop ends the monitor of a whole job.
func (m *Monitor) Stop() {
	close(m.stop)
	m.running.Wait()
}

// spans returns how long the ranks sleep before the first examination, and at most between two.
func (m *Monitor) spans() (first, longest time.Duration) {
	switch {
	case m.End == nil:
		return m.Patience, m.Patience
	case m.Patience == 0:
		return suspectAfter, suspectEvery
	}
	return min(m.Patience, suspectAfter), min(m.Patience, suspectEvery)
}

func (m *Monitor) run() {
	defer m.running.Done()
	first, longest := m.spans()
	tick := max(first/ticksPerSpan, time.Millisecond)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var questions <-chan question
	var allBlocked <-chan struct{}
	if m.relay != nil {
		questions, allBlocked = m.relay.questions, m.relay.allBlocked
	}
	for {
		select {
		case <-m.stop:
			return
		case q := <-questions:
			m.relay.answer(q, m.reply(q))
		case <-allBlocked:
			m.judge()
		case <-ticker.C:
			if !m.stillAsleep() {
				m.due = tick * ticksPerSpan
				continue
			}
			m.quiet += tick
			if m.quiet >= m.due {
				start := time.Now()
				m.raise()
				m.due = m.quiet + max(min(m.quiet, longest), m.restAfter(time.Since(start), runtime.NumGoroutine()))
			}
		}
	}
}

func (m *Monitor) restAfter(examination time.Duration, goroutines int) time.Duration {
	rest := min(restFactor*min(examination, time.Duration(goroutines)*maxPerGoroutine), maxRest)
	if m.Urgent {
		return min(rest, m.quiet)
	}
	return rest
}

// stillAsleep reports whether all ranks sleep, and have done nothing since the last call.
func (m *Monitor) stillAsleep() bool {
	sum, asleep := m.look()
	if asleep && sum == m.activity && m.due > 0 {
		return true
	}
	m.activity, m.quiet = sum, 0
	return false
}

func (m *Monitor) look() (sum uint64, asleep bool) {
	for _, p := range m.Ranks {
		if hasDied(p) {
			continue
		}
		var activity uint64
		activity, asleep = p.Engine.Activity()
		if !asleep {
			return 0, false
		}
		sum += activity
	}
	return sum, asleep
}

// hasDied reports whether an in-process job has outlived a rank, or has ended.
func hasDied(p *comm.Process) bool { return p.Survives && p.Engine.Halted() }

// raise has the whole job looked at, if the ranks of this process give cause.
func (m *Monitor) raise() {
	if m.relay == nil {
		m.judge()
	} else if states := m.examine(); m.deadlocked(states) || m.hung(states) {
		m.relay.sayBlocked()
	}
}

// examine returns the states of the monitor's ranks. The goroutines are looked
// at between two readings of the activity, so that no wake-up goes unseen.
func (m *Monitor) examine() []State {
	states := make([]State, len(m.Ranks))
	var awake []*goroutine
	before, asleep := m.look()
	if asleep {
		awake = m.Family.awake(dump(true))
	}
	var after uint64
	for i, p := range m.Ranks {
		states[i] = dead
		if !hasDied(p) {
			states[i] = stateOf(p)
		}
		after += states[i].Activity
	}
	busy := !asleep || after != before || slices.ContainsFunc(awake, (*goroutine).runs)
	for i := range states {
		s := &states[i]
		s.Busy = s.Busy || busy
		if after == m.activity {
			s.Quiet = m.quiet
		}
		if s.Hope == "" && len(awake) > 0 {
			s.Hope = otherGoroutine(awake)
		}
	}
	return states
}

func otherGoroutine(awake []*goroutine) string {
	return fmt.Sprintf(errs.Say("a goroutine%s could still act"), at(mostTelling(awake).where()))
}

// mostTelling prefers a goroutine that runs, and then one in the program's own code.
func mostTelling(awake []*goroutine) *goroutine {
	if i := slices.IndexFunc(awake, (*goroutine).runs); i >= 0 {
		return awake[i]
	}
	return awake[max(slices.IndexFunc(awake, func(g *goroutine) bool { return g.where() != "" }), 0)]
}

// reply examines the ranks. If asked to, it then sees to it that all they had sent has arrived.
func (m *Monitor) reply(q question) []State {
	states := m.examine()
	if q.Flush && m.deadlocked(states) {
		for _, p := range m.Ranks {
			p.Engine.Flush()
		}
	}
	return states
}

// survey returns the states of all ranks of the job, or nil.
func (m *Monitor) survey(flush bool) (states []State) {
	if m.relay == nil {
		states = m.reply(question{Flush: flush})
	} else {
		states = m.relay.survey(flush, m.reply)
	}
	// A rank that has yet to hear of a death may wake when it does.
	alive := slices.DeleteFunc(slices.Clone(states), func(s State) bool { return s.Dead })
	if len(alive) == 0 || slices.ContainsFunc(alive, func(s State) bool { return s.Deaths != len(states)-len(alive) }) {
		return nil
	}
	return states
}

func (m *Monitor) deadlocked(states []State) bool {
	return m.End != nil && len(states) > 0 && !slices.ContainsFunc(states, func(s State) bool { return !s.stuck() })
}

func (m *Monitor) hung(states []State) bool {
	patience := m.Patience - m.Patience/100 // the ticks are rounded down
	return patience > 0 && len(states) > 0 &&
		!slices.ContainsFunc(states, func(s State) bool { return !s.Dead && (len(s.Waits) == 0 || s.Busy || s.Quiet < patience) })
}

// judge looks at the whole job. Once a rank is stuck, only a frame can get it
// going, and the first such frame was sent before its sender was found stuck.
// The flush delivers it, so the second survey would show its effect.
func (m *Monitor) judge() {
	states := m.survey(true)
	if m.deadlocked(states) {
		m.confirm(states)
	} else if m.hung(states) {
		m.reportHang(states)
	}
}

// confirm makes the second survey. The goroutines that have carried the flush may need a processor to come to rest again.
func (m *Monitor) confirm(states []State) {
	same := func(a, b State) bool { return a.Activity == b.Activity }
	for pause := time.Millisecond; pause < suspectAfter; pause *= 2 {
		time.Sleep(pause)
		again := m.survey(false)
		if !slices.EqualFunc(states, again, same) {
			return
		}
		if m.deadlocked(again) {
			m.endDeadlock(again)
			return
		}
	}
}

// endDeadlock ends the job, unless the checker's delays may be to blame.
func (m *Monitor) endDeadlock(states []State) {
	if slices.ContainsFunc(states, func(s State) bool { return s.Delayed }) {
		examinerOf(m.Ranks[0]).EndDelays(bufferingReport(states))
	} else {
		m.End(errors.New(deadlockReport(states)))
	}
}

// reportHang prints a hang once, however long it lasts and however often the job comes back to it.
func (m *Monitor) reportHang(states []State) {
	var activity uint64
	for _, s := range states {
		activity += s.Activity
	}
	if len(m.reported) > 0 && activity == m.reportedAt {
		return
	}
	m.reportedAt = activity
	if report := hangReport(states, m.Patience); !m.reported[report] {
		m.reported[report] = true
		fmt.Fprintf(m.Out, "tutti: %s\n", report)
	}
}

// Describe returns the state of a process's rank for Decode, whatever it is doing. It is safe from any goroutine.
func (m *Monitor) Describe() []byte {
	awake := m.Family.awake(dump(true))
	s := stateOf(m.Ranks[0])
	switch {
	case len(awake) == 0:
		s.Doing = "between two calls"
	case len(s.Waits) > 0:
		s.Hope = otherGoroutine(awake)
	default:
		s.Doing = mostTelling(awake).doing()
	}
	return encode(s)
}

func encode(s State) []byte {
	text, _ := json.Marshal(s) // it holds nothing that could fail
	return text
}

// Decode reads the result of Describe.
func Decode(text []byte) (s State, err error) {
	err = json.Unmarshal(text, &s)
	return s, err
}
