package engine

import (
	"maps"
	"math"
	"slices"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Watch follows one operation for a checker or a tracer. The engine calls it
// under the lock, so it must not block, nor call the engine except where that needs no lock.
type Watch struct {
	Follower
	// Note travels ahead of a send's message, to the Follower of the receive that matches it.
	Note []byte
	// Site is where the program started the operation.
	Site *callsite.Site
	// Delay may be nil.
	Delay *Delay
}

// Follower hears what becomes of an operation.
type Follower interface {
	// Matched says that a receive, or a matched probe, has got a message. Expected is whether it was posted first.
	Matched(envelope match.Key, size int, note []byte, expected bool)
	// Completed says that the engine is done with the buffers.
	Completed(status *Status)
	// Delivered says that the program has taken the result, or has freed the request, which may come before Completed.
	Delivered(freed bool)
	// Waiting says that the calling goroutine starts, or stops, to wait for the operation.
	Waiting(starts bool)
}

// Onlooker is a Follower that needs to know when the program may first see its operation complete.
type Onlooker interface {
	// Exposed says that the program has seen that without taking the result, has a channel that will tell it, or has tried to cancel it.
	Exposed()
}

// Expose tells f, if it is an Onlooker.
func Expose(f Follower) {
	if o, ok := f.(Onlooker); ok {
		o.Exposed()
	}
}

func (r *Request) expose() {
	if r.origin.Watch != nil {
		Expose(r.origin.Watch.Follower)
	}
}

func (both halves) Exposed() {
	for _, w := range both {
		Expose(w.Follower)
	}
}

func (r *Request) setOrigin(o *Origin) {
	r.origin.Call, r.origin.Rank, r.origin.Ctx, r.origin.Watch = o.Call, o.Rank, o.Ctx, o.Watch
}

// sendNote queues a send's note just ahead of its message.
func (e *Engine) sendNote(p *peer, r *Request) {
	if note := r.origin.Watch.Note; note != nil {
		item := e.newParcel(parcelControl)
		item.frame = transport.Frame{Header: envelopeHeader(frameNote, r.entry.Key, len(note)), Body: datatype.Bytes(note)}
		e.post(p, item)
	}
}

// takeNote returns the note that came ahead of a message. One with another
// envelope belongs to a send that was withdrawn.
func (p *peer) takeNote(envelope match.Key) (note []byte) {
	if p.note != nil && p.noteKey == envelope {
		note, p.note = p.note, nil
	}
	return note
}

// keepNote lets a message that waits for its receive hold on to its note.
func (e *Engine) keepNote(m *message, note []byte) {
	if note != nil {
		if e.notes == nil {
			e.notes = map[*message][]byte{}
		}
		e.notes[m] = note
	}
}

// noteMatch is for a receive that has got its message with no stop in a queue.
func (e *Engine) noteMatch(r *Request, p *peer, envelope match.Key, size int) {
	if note := p.takeNote(envelope); r.origin.Watch != nil {
		r.origin.Watch.Matched(envelope, size, note, true)
	}
}

// Unreceived is a message that no receive has matched.
type Unreceived struct {
	Envelope   match.Key
	Peer, Size int
	Note       []byte
}

// Unreceived lists the messages that wait for a receive.
func (e *Engine) Unreceived() (all []Unreceived) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.unreceived(math.MaxInt)
}

func (e *Engine) unreceived(limit int) (all []Unreceived) {
	for _, id := range slices.Sorted(maps.Keys(e.contexts)) {
		for m := range e.contexts[id].unexpected.All() {
			if len(all) == limit {
				return all
			}
			all = append(all, Unreceived{m.Key, senderOf(m), m.Value.size(), e.notes[m]})
		}
	}
	return all
}

// Unread lists the messages with notes that the program has not received, even if a matched probe has taken them.
func (e *Engine) Unread() (all []Unreceived) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for m, note := range e.notes {
		all = append(all, Unreceived{m.Key, senderOf(m), m.Value.size(), note})
	}
	return all
}

// tellWaiting tells the followers of the operations that owe a result.
func tellWaiting(e *Engine, handles []Handle) (watches []*Watch) {
	for _, h := range handles {
		if h.request != nil && h.request.engine == e && h.pending() && h.request.origin.Watch != nil {
			watches = append(watches, h.request.origin.Watch)
			h.request.origin.Watch.Waiting(true)
		}
	}
	return watches
}
