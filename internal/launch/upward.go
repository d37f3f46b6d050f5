//go:build unix

package launch

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// upward is the reporter of a helper. It answers what the ranks of its own host
// ask, and tells the parent the rest, along with the reports of the helpers below.
type upward struct {
	*digest
	ending atomic.Bool    // the launcher has asked all ranks to stop, so no exit is news
	live   sync.WaitGroup // counts own

	mu       sync.Mutex          // held from a rank's answer until the report of it, which its exit must not overtake
	deputies map[int]*pmi.Deputy // by job
	own      map[rankID]bool     // the ranks of this host that are not drained
}

func newUpward(c *channel) *upward {
	return &upward{digest: newDigest(c), deputies: map[int]*pmi.Deputy{}, own: map[rankID]bool{}}
}

// adopt has a rank served that is about to start on h, this host.
func (u *upward) adopt(p process, h host) {
	u.mu.Lock()
	defer u.mu.Unlock()
	job := p.id.job
	if u.deputies[job] == nil {
		u.deputies[job] = pmi.NewDeputy(p.brief, func(rank int, line string) { h.reply(rankID{job, rank}, line) })
	}
	u.deputies[job].Add(p.id.rank, p.appNum)
	u.own[p.id] = true
	u.live.Add(1)
}

func (u *upward) apply(job int, bulletin pmi.Bulletin) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if deputy := u.deputies[job]; deputy != nil {
		return deputy.Apply(bulletin)
	}
	return nil
}

// dismissOwn tells the launcher that this helper got a signal, and reports whether it has ever had a rank.
func (u *upward) dismissOwn(sig syscall.Signal) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, id := range slices.SortedFunc(maps.Keys(u.own), rankID.compare) {
		u.dismissed(id, sig)
	}
	return len(u.deputies) > 0
}

func (u *upward) request(id rankID, line string, err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	var urgency pmi.Urgency
	if err == nil {
		urgency, err = u.deputies[id.job].Handle(id.rank, line)
	}
	if err != nil {
		u.add(message{kind: kindBadPMI, id: id, texts: []string{err.Error()}}, true)
	} else if urgency != pmi.Settled {
		u.relayed(id, line, urgency)
	}
}

func (u *upward) relayed(id rankID, line string, urgency pmi.Urgency) {
	u.add(message{kindPMI, id, int(urgency), []string{line}}, urgency == pmi.Urgent)
}

func (u *upward) output(id rankID, s stream, data []byte) {
	_ = u.channel.sendBulk(message{kindOutput, id, int(s), []string{string(data)}}) // fails once the parent is gone
}

func (u *upward) exited(id rankID, status exitStatus) {
	u.mu.Lock()
	defer u.mu.Unlock()
	number := cmp.Or(status.code, -int(status.signal))
	u.add(message{kind: kindExited, id: id, number: number}, number != 0 && !u.ending.Load())
}

func (u *upward) failed(id rankID, code int, err error) {
	u.add(message{kindFailed, id, code, []string{err.Error()}}, true)
}

func (u *upward) dismissed(id rankID, sig syscall.Signal) {
	u.add(message{kind: kindDismissed, id: id, texts: []string{unix.SignalName(sig)}}, false)
}

func (u *upward) drained(id rankID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.add(message{kind: kindDrained, id: id}, false)
	if u.own[id] {
		delete(u.own, id)
		u.live.Done()
	}
}
