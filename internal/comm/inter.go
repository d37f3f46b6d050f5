package comm

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// IsInter reports whether c is an intercommunicator.
func (c *Comm) IsInter() bool { return c.RemoteSize() > 0 }

// RemoteSize returns the size of the remote group, or 0 if there is none.
func (c *Comm) RemoteSize() int {
	if c == nil || c.state == nil {
		return 0
	}
	return len(c.state.party.Remote)
}

func (c *Comm) checkInter() error {
	if !c.IsInter() {
		return errs.New(errs.Comm, "the call needs an intercommunicator")
	}
	return nil
}

func (c *Comm) checkIntra() error {
	if c.IsInter() {
		return errs.New(errs.Comm, "the call is not for an intercommunicator")
	}
	return nil
}

// Bridge is how one group's leader reaches the other's. It matters only on the leader.
type Bridge struct {
	Peer              *Comm
	RemoteLeader, Tag int
	refusal           error // why there is no Peer
}

// The words with which a leader announces an intercommunicator to its group.
const (
	newsContext = iota
	newsSize    // of the remote group, or 0 if the groups are not all of one job
	newsFailure // the class of the leader's error, or 0
	newsWords
)

// IntercommCreate joins c's group to another. An error of the leader's reaches its whole group.
func (c *Comm) IntercommCreate(call string, leader int, bridge Bridge, info map[string]string) (*Comm, error) {
	if err := c.CheckIntra(); err != nil {
		return nil, c.Explain(call, err)
	}
	if leader < 0 || leader >= c.Size() {
		return nil, c.Explain(call, errs.New(errs.Rank, "local leader %d is not from 0 to %d", leader, c.Size()-1))
	}
	news := make([]uint64, newsWords)
	var remote []int
	var failure error
	if c.Rank() == leader {
		if news[newsContext], remote, failure = c.meetLeader(call, bridge); failure != nil {
			class, _ := errors.AsType[errs.Class](failure)
			news[newsFailure] = uint64(cmp.Or(class, errs.Other))
		}
		news[newsSize] = uint64(len(remote))
	}
	if err := cmp.Or(failure, c.Collective(call, &coll.Call{Kind: coll.Bcast, Recv: wordSide(news), Root: leader})); err != nil {
		return nil, err
	}
	if class := errs.Class(news[newsFailure]); class != 0 {
		return nil, c.Explain(call, errs.New(class, "the call failed on the local leader, rank %d", leader))
	}
	if news[newsSize] == 0 {
		return c.session.process.Jobs.Link(c, call, leader, info, func(message []byte) ([]byte, error) {
			return c.leaders(call, bridge).swapBytes(message, bridge.RemoteLeader)
		})
	}
	if c.Rank() != leader {
		remote = make([]int, news[newsSize])
	}
	if err := c.Collective(call, &coll.Call{Kind: coll.Bcast, Recv: wordSide(remote), Root: leader}); err != nil {
		return nil, err
	}
	return c.Child(news[newsContext], sched.Party{Rank: c.Rank(), Local: c.state.party.Local, Remote: remote}, info), nil
}

// meetLeader swaps members with the other leader, unless any is in another job. Each draws a fresh context, and the new one derives from both.
func (c *Comm) meetLeader(call string, b Bridge) (context uint64, remote []int, err error) {
	local := c.state.party.Local
	if err := b.check(local); err != nil {
		return 0, nil, c.Explain(call, err)
	}
	talk := c.leaders(call, b)
	mine, theirs := []uint64{c.session.process.FreshContext(), uint64(len(local))}, make([]uint64, 2)
	if c.state.spans || c.session.process.InOtherJob(b.Peer.state.targets[b.RemoteLeader]) {
		mine[1] = 0 // peer numbers would mean nothing there
	}
	if err := talk.swap(wordBuffer(mine), wordBuffer(theirs), b.RemoteLeader); err != nil || mine[1] == 0 || theirs[1] == 0 {
		return 0, nil, err
	}
	remote = make([]int, theirs[1])
	if err := talk.swap(wordBuffer(local), wordBuffer(remote), b.RemoteLeader); err != nil {
		return 0, nil, err
	}
	if both := group.Common(local, remote); len(both) > 0 {
		return 0, nil, c.Explain(call, errs.New(errs.Comm, "local rank %d is in the remote group too", slices.Index(local, both[0])))
	}
	return DeriveContext(min(mine[0], theirs[0]), max(mine[0], theirs[0])), remote, nil
}

func (c *Comm) leaders(call string, b Bridge) creation {
	return creation{c: b.Peer, call: call, ctx: cmp.Or(c.ctx, b.Peer.ctx), tag: b.Tag, mark: markLeaders}
}

func (b Bridge) check(local []int) error {
	if err := cmp.Or(b.refusal, b.Peer.Check(), checkCreationTag(b.Tag)); err != nil {
		return err
	}
	targets := b.Peer.state.targets
	if b.RemoteLeader < 0 || b.RemoteLeader >= len(targets) {
		return b.Peer.badRank("remote leader", b.RemoteLeader)
	}
	if slices.Contains(local, targets[b.RemoteLeader]) {
		return errs.New(errs.Rank, "remote leader %d is in the local group", b.RemoteLeader)
	}
	return nil
}

// Merge returns the intracommunicator of both groups, with the high one last.
// If they say the same, the one whose rank 0 has the lower identity is first.
func (c *Comm) Merge(call string, high bool, info map[string]string) (*Comm, error) {
	if err := cmp.Or(c.Check(), c.checkInter()); err != nil {
		return nil, c.Explain(call, err)
	}
	height := 0
	if high {
		height = 1
	}
	local, remote, err := c.poll(call, height)
	if err != nil {
		return nil, err
	}
	if slices.Contains(local, 1-local[0]) || slices.Contains(remote, 1-remote[0]) {
		return nil, c.Explain(call, errs.New(errs.Arg, "the ranks of one group disagree on high"))
	}
	old := &c.state.party
	rank, first, second := old.Rank, old.Local, old.Remote
	if cmp.Or(local[0]-remote[0], c.session.process.Jobs.Identity(first[0]).Compare(c.session.process.Jobs.Identity(second[0]))) > 0 {
		rank, first, second = rank+len(second), second, first
	}
	return c.Child(c.nextContext(0), sched.Party{Rank: rank, Local: slices.Concat(first, second)}, info), nil
}
