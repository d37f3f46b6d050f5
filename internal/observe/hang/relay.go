package hang

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// answerPatience bounds a survey in which some rank has stopped or left.
const answerPatience = 5 * time.Second

// relay joins the monitors of a job's processes. Each tells the first living rank
// when it is blocked, and that one asks for their states once all have. So no
// other pair of ranks connects, and a rank that works sends nothing.
type relay struct {
	process *comm.Process
	size    int
	leaving func() bool

	// The handler sends on these, and the monitor's goroutine receives.
	questions  chan question
	allBlocked chan struct{}
	answers    chan answer // nil unless this may become the first living rank

	blocked map[int]bool // nil as answers is. Only the handler uses it, whose calls never overlap
	round   int          // of the last survey. Only the monitor's goroutine uses it
}

type question struct {
	Round int
	Flush bool
	asker int
}

type answer struct {
	Round int
	State State
	rank  int
}

// message is a request to the handler. One with no content says that its sender is blocked.
type message struct {
	Question *question `json:",omitempty"`
	Answer   *answer   `json:",omitempty"`
}

func newRelay(p *comm.Process, leaving func() bool) *relay {
	r := &relay{process: p, size: len(p.World), leaving: leaving, questions: make(chan question, 1), allBlocked: make(chan struct{}, 1)}
	if p.Engine.Self() == 0 || p.Survives {
		r.blocked, r.answers = map[int]bool{}, make(chan answer, r.size)
	}
	p.Engine.Handle(engine.InspectionContext, r.handle)
	return r
}

// offer drops what there is no room for: blocked ranks speak up again.
func offer[T any](c chan<- T, value T) {
	select {
	case c <- value:
	default:
	}
}

func (r *relay) handle(from int, request []byte) {
	var m message
	switch {
	case json.Unmarshal(request, &m) != nil:
	case m.Question != nil:
		m.Question.asker = from
		offer(r.questions, *m.Question)
	case m.Answer != nil:
		m.Answer.rank = from
		offer(r.answers, *m.Answer)
	case r.blocked != nil:
		r.blocked[from] = true
		if r.allAreBlocked() {
			clear(r.blocked)
			offer(r.allBlocked, struct{}{})
		}
	}
}

func (r *relay) allAreBlocked() bool {
	e := r.process.Engine
	if !r.process.Survives || !e.AnyLost() {
		return len(r.blocked) == r.size
	}
	return !slices.ContainsFunc(r.process.World, func(rank int) bool { return !r.blocked[rank] && !e.IsLost(rank) })
}

func (r *relay) send(to int, m message) {
	request, _ := json.Marshal(m) // it holds nothing that could fail
	if r.leaving == nil || !r.leaving() {
		r.process.Engine.Ask(to, engine.InspectionContext, request)
	}
}

func (r *relay) sayBlocked() { r.send(living(r.process)[0], message{}) }

func (r *relay) answer(q question, states []State) {
	r.send(q.asker, message{Answer: &answer{Round: q.Round, State: states[0]}})
}

// survey returns the states of all ranks, or nil if one does not answer.
func (r *relay) survey(flush bool, own func(question) []State) []State {
	r.round++
	q, self, ranks := question{Round: r.round, Flush: flush}, r.process.Engine.Self(), living(r.process)
	states := slices.Repeat([]State{dead}, r.size)
	states[self] = own(q)[0] // first, since its own questions on their way would make it look busy
	for len(r.answers) > 0 {
		<-r.answers
	}
	for _, rank := range ranks {
		if rank != self {
			r.send(rank, message{Question: &q})
		}
	}
	timeout := time.After(answerPatience)
	for missing := len(ranks) - 1; missing > 0; {
		select {
		case a := <-r.answers:
			if a.Round == q.Round {
				states[a.rank] = a.State
				missing--
			}
		case <-timeout:
			return nil
		}
	}
	return states
}
