// Package engine moves the messages of one rank: requests, the eager and
// rendezvous protocols, flow control and progress.
//
// One private lock guards it all. Exported methods take it, unless they say
// otherwise; unexported ones expect it held. A goroutine that waits drives
// progress itself, and a background goroutine stands in when none does.
package engine

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/progress"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Config describes one rank's engine.
type Config struct {
	Self       int // this rank's peer number
	Transports []transport.Transport
	Crowding   progress.Crowding
	// EagerLimit, unless negative, replaces the transports' own.
	EagerLimit int
	// EagerLimits, by a transport's name, come between that and the transport's own. The map is the engine's.
	EagerLimits map[string]int
	// Budget is the cost in bytes of unexpected messages past which senders must use rendezvous.
	Budget int
	// OnLost, if set, hears of a dead peer before any request does. It must not block.
	OnLost func(peer int, cause error)
	// Describe, if set, names a peer in an error.
	Describe func(peer int) string
	// Recovery, if set, is the handler of RecoveryContext.
	Recovery Handler
	// Director is set only in tests.
	Director Director
}

// Engine is the message-passing state of one rank.
type Engine struct {
	mu     progress.Driver // guards all but config, later and health
	halted error           // once set, nothing moves
	config Config

	transports poller          // those of config
	crowd      transport.Crowd // one of them, or nil
	caller     caller
	callerTask *Request
	awaited    *Request // during a poll, what its caller waits for; may be nil
	chores     uint     // counts the steps of work other than taking in frames
	unpolled   int      // the cost of the eager messages sent since the last poll

	lastSentTo int
	peers      []*peer // by number; nil until first used
	backlog    []*peer // those whose outbox is not empty
	dead       []int   // the lost ones, in that order
	batches    bool    // some have a Batching link
	accounts   [accountCount]account

	copies   queue[directCopy]
	tasks    queue[*Request] // ready for their next step
	deferred []deferredTask

	handlerTable
	pendingSet
	spares
	contextTable
	fabricState

	sent   *Request            // see Sent
	notes  map[*message][]byte // of the messages that have one
	claims map[*Message]bool   // offers that a matched probe has taken, and no receive yet
	frame  transport.Frame     // here, so that passing it to a link allocates nothing

	otherJobs *OtherJobs  // nil until the rank meets another job
	ties      map[int]int // by peer of another job: how many communicators connect the two

	driven uint64 // the completions as of the last Drive

	health health
	counts activity
}

// spares is what the engine keeps for reuse, so that steady traffic allocates nothing.
type spares struct {
	requests []*Request
	rares    []*rareState
	messages messagePool
	parcels  []*parcel
}

// peer is what a rank knows of another.
type peer struct {
	number     int
	link       transport.Link
	direct     transport.Direct   // the link, if it can
	neighbor   transport.Neighbor // likewise
	eagerLimit int                // -1 if it has no link, or is lost
	batchLimit int                // 0 unless the link is transport.Batching
	flight
	burst     burst
	outbox    queue[*parcel]
	lastOffer Handle
	inBacklog bool
	lost      error

	note    []byte // for the next message, if that has the envelope
	noteKey match.Key

	throttlesUs accounts // those of its own that are over their limit
	throttled   accounts // those of ours, as we have told it

	offers     map[uint64]*message // its offers in the unexpected queues, by the name of the send
	manyOffers bool                // the map has been large, and would stay so

	// The frame that is arriving in pieces goes to one of these.
	landingIn    *Request
	landingSize  int
	landingMsg   *message
	landingOther []byte // any other frame, with landingHead
	landingHead  transport.Header

	onFabric bool   // the link is the fabric's
	via      string // the name of the link's transport
}

// New starts an engine. Close stops it.
func New(c Config) *Engine {
	e := &Engine{config: c, lastSentTo: c.Self, transports: pollerOf(c.Transports), claims: map[*Message]bool{}}
	e.mu.Init((*work)(e), c.Crowding)
	e.handlers = map[uint64]Handler{RecoveryContext: c.Recovery}
	e.contexts, e.inUse, e.health.lost = map[uint64]*Context{}, addressSet{}, map[int]bool{}
	e.sent = &Request{engine: e, stage: complete, status: Empty()}
	e.renewCallerTask()
	e.own = e.Open(baseContext(RecoveryContext), nil)
	e.accounts[budgetAccount].limit, e.accounts[leadAccount].limit = c.Budget, maxLead
	for _, t := range c.Transports {
		if crowd, ok := t.(transport.Crowd); ok {
			e.crowd = crowd
		}
		if fabric, ok := t.(transport.Fabric); ok {
			e.fabricState = fabricState{fabric: fabric, accesses: map[*transport.Access]func(error){}, reaches: map[uint64]*Reach{}, accessDone: e.onAccessDone}
		}
		t.Attach((*sink)(e), e.mu.Wake)
	}
	e.mu.Start()
	return e
}

// Self returns this rank's peer number.
func (e *Engine) Self() int { return e.config.Self }

// Close fails all pending operations with cause, and releases the transports.
func (e *Engine) Close(cause error) error {
	e.Halt(cause)
	e.FailAll()
	<-e.mu.Stopped()
	var err error
	for _, t := range e.config.Transports {
		err = errors.Join(err, t.Close())
	}
	return err
}

func (e *Engine) peer(number int) *peer {
	if number < len(e.peers) && e.peers[number] != nil {
		return e.peers[number]
	}
	return e.addPeer(number)
}

func (e *Engine) addPeer(number int) *peer {
	if number >= len(e.peers) {
		e.peers = append(e.peers, make([]*peer, number+1-len(e.peers))...)
	}
	p := &peer{number: number}
	e.peers[number] = p
	if number == e.config.Self {
		p.eagerLimit = -1
		return p
	}
	for _, t := range e.config.Transports {
		p.link = t.Link(number)
		if p.link != nil {
			p.direct, _ = p.link.(transport.Direct)
			p.neighbor, _ = p.link.(transport.Neighbor)
			if batching, ok := p.link.(transport.Batching); ok {
				p.batchLimit, e.batches = batching.BatchLimit(), true
			}
			p.via, p.onFabric = t.Name(), t == e.fabric
			p.room = e.stride(p)
			e.limitEager(p)
			return p
		}
	}
	p.eagerLimit = -1
	p.lost = errs.New(errs.ProcFailed, "no transport reaches process %d", number)
	e.health.update(func() { e.health.lost[number] = true })
	return p
}
