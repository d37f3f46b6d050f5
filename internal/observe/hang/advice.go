package hang

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/session"
)

// cycle returns a line that shows ranks waiting for each other in a cycle, if following each one's first peer leads to one.
func (p *printer) cycle() []string {
	const ends = 4 // of a long cycle, so many ranks are shown at each end
	done := make([]bool, len(p.states))
	for start := range p.states {
		var path []int
		rank := start
		for ; rank >= 0 && !done[rank]; rank = p.firstNeeded(rank) {
			path, done[rank] = append(path, rank), true
		}
		if i := slices.Index(path, rank); i >= 0 {
			names := strings.Fields(strings.Trim(fmt.Sprint(append(path[i:], rank)), "[]"))
			if len(names) > 2*ends+1 {
				names = slices.Replace(names, ends, len(names)-ends, "...")
			}
			return []string{"  who waits for whom: " + strings.Join(names, " -> ")}
		}
	}
	return nil
}

// firstNeeded returns a rank that this one waits for, or -1.
func (p *printer) firstNeeded(rank int) int {
	for _, op := range p.states[rank].awaited() {
		if peers := p.needed(op); len(peers) > 0 && peers[0] >= 0 && peers[0] < len(p.states) {
			return peers[0]
		}
	}
	return -1
}

// advise picks the likeliest mistake behind a deadlock.
func advise(states []State) (rule, mend string) {
	const matching = "a receive takes only a message with its communicator, source and tag"
	kinds, finalizing, toSelf := map[kind]bool{}, false, false
	for rank, s := range states {
		for _, op := range s.awaited() {
			if session.IsFinalizeContext(op.Context) {
				finalizing = true
				continue
			}
			kinds[op.Kind] = true
			toSelf = toSelf || op.Kind == sending && slices.Contains(op.Peers, rank)
			if part := nearMiss(op, s.Unreceived); part != "" {
				return matching, fmt.Sprintf("rank %d holds a message that differs only in its %s: if it is the one, use the same on both sides", rank, part)
			}
		}
	}
	switch {
	case kinds[unready]:
		return "a round of a partitioned send completes only when every partition has been marked ready",
			"call Pready for each partition, in every round, before you wait"
	case kinds[unposted] || kinds[exposing]:
		return "a window's Start waits for the Post of each target, and its Wait for the Complete of each origin",
			"give Post and Start groups that mirror each other, and call Post before Start, and Complete before Wait"
	case kinds[locking]:
		return "a window's Lock waits until the ranks that hold a conflicting lock, or have asked for one earlier, have called Unlock",
			"take several locks in the same order on every rank, and do not wait for a rank while holding a lock that it wants"
	case kinds[joint]:
		return "all ranks of a communicator, file or window must call each collective, in the same order, and any of them may wait for the rest",
			"make the same collective calls on every rank, and start what the others wait for before them"
	case finalizing:
		return "a rank that has reached Finalize sends and receives nothing more",
			"give every receive a send, and every send a receive, before the ranks finish"
	case toSelf:
		return "a synchronous send returns only when its receive has started",
			"post the receive first with Irecv, or use Sendrecv"
	case !kinds[receiving]:
		return "a synchronous or long send returns only when its receive has started",
			"use Sendrecv, post the receives first with Irecv, or let one side receive first"
	}
	return "a call that waits for a message returns only when another rank has started to send it",
		"start the sends before waiting, with Isend or Sendrecv, or let one side send first"
}

// nearMiss returns the one part of its envelope in which a message from the right source fails to match a receive, or "".
func nearMiss(op operation, unreceived []operation) string {
	if op.Kind != receiving {
		return ""
	}
	for _, m := range unreceived {
		sameComm, sameTag := m.Context == op.Context, m.Tag == op.Tag || op.Tag == comm.AnyTag
		switch {
		case len(op.Peers) > 0 && !slices.Equal(m.Peers, op.Peers):
		case sameComm && !sameTag:
			return "tag"
		case sameTag && !sameComm:
			return "communicator"
		}
	}
	return ""
}
