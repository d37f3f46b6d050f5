package engine

import (
	"cmp"
	"maps"
	"slices"
)

// A rank that gives up cannot know on which communicator each other rank waits: that may be one
// which it never came to make. So a context can follow a leader, and each rank that hears of
// the leader's revocation revokes the followers that it has.
//
// An attempt is a leader that all which is made from it follows, and that a member's death revokes.
// Unlike any other revocation, that of an attempt also ends agreements, which a rank that has left would never join.

// lineage is a context's place among leaders and followers.
type lineage struct {
	leader    *Context
	followers map[*Context]struct{}
	peers     []int // who must hear of its revocation
	attempt   bool  // from BeginAttempt until EndAttempt
	working   bool  // from BeginAttempt until LeaveAttempt
	calledOff bool  // it is revoked along with an attempt; never cleared
}

func (c *Context) needLineage() *lineage {
	if c.lineage == nil {
		c.lineage = new(lineage)
	}
	return c.lineage
}

// attemptOf returns the innermost attempt that c is or follows, or nil.
func attemptOf(c *Context) *Context {
	for c != nil && c.lineage != nil {
		if c.lineage.attempt {
			return c
		}
		c = c.lineage.leader
	}
	return nil
}

// Inherit has c follow the attempt to which its parent belongs, and nothing else.
func (c *Context) Inherit(parent *Context, peers func() []int) {
	e := c.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if attempt := attemptOf(parent); attempt != nil {
		e.follow(c, attempt, peers())
	} else {
		c.unfollow()
	}
}

// Follow has c revoked along with a leader, until Inherit.
func (c *Context) Follow(leader *Context, peers []int) {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.engine.follow(c, leader, peers)
}

func (e *Engine) follow(c, leader *Context, peers []int) {
	c.unfollow()
	own, above := c.needLineage(), leader.needLineage()
	own.leader, own.peers = leader, peers
	if above.followers == nil {
		above.followers = map[*Context]struct{}{}
	}
	above.followers[c] = struct{}{}
	if leader.revoked.Load() {
		e.revokeFollower(c, leader)
	}
}

func (c *Context) unfollow() {
	if own := c.lineage; own != nil && own.leader != nil {
		delete(own.leader.lineage.followers, c)
		own.leader = nil
	}
}

func (e *Engine) revokeFollower(c, leader *Context) {
	if leader.lineage.calledOff {
		e.callOff(c, leader.revocation)
	} else {
		e.revokeAll(c.id, c.lineage.peers, leader.revocation)
	}
}

// callOff revokes c, its agreements included.
func (e *Engine) callOff(c *Context, why *revocation) {
	news := !c.lineage.calledOff
	c.lineage.calledOff = true
	if !c.revoked.Load() {
		e.revokeAll(c.id, c.lineage.peers, why)
	} else if news {
		e.applyRevocation(c)
	}
}

// revokeFollowers follows the revocation of c.
func (e *Engine) revokeFollowers(c *Context) {
	own := c.lineage
	own.calledOff = own.calledOff || own.working
	if own.attempt && !own.calledOff { // it may have succeeded, and a faster rank has revoked it since
		return
	}
	for _, follower := range c.followersInOrder() {
		e.revokeFollower(follower, c)
	}
}

// followersInOrder does not depend on a map's order, so that a seed can repeat a run.
func (c *Context) followersInOrder() []*Context {
	return slices.SortedFunc(maps.Keys(c.lineage.followers), func(a, b *Context) int { return cmp.Compare(a.id, b.id) })
}

// BeginAttempt makes c an attempt of these peers, and holds it until EndAttempt.
func (c *Context) BeginAttempt(peers []int) {
	e := c.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	c.holders++
	own := c.needLineage()
	own.peers, own.attempt, own.working = peers, true, true
	if c.revoked.Load() { // a faster rank has failed already
		e.applyRevocation(c)
	}
	e.revokeForDeath(c)
}

// revokeForDeath revokes c if it is an attempt that has lost a member.
func (e *Engine) revokeForDeath(c *Context) {
	if c.lineage != nil && c.lineage.working && c.membership != nil && len(c.dead) > 0 {
		e.revokeAll(c.id, c.members, e.newRevocation(diedInAttempt, c.dead[0]))
	}
}

// LeaveAttempt says that this rank's work is over. If that has failed, it revokes the attempt.
func (c *Context) LeaveAttempt(failed bool) {
	e := c.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	c.lineage.working = false
	if failed {
		e.callOff(c, e.newRevocation(failedAttempt, e.config.Self))
	}
}

// EndAttempt hands c's followers to the attempt around it, if any. It returns their contexts.
func (c *Context) EndAttempt() (followers []uint64) {
	e := c.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	c.lineage.attempt = false
	for _, follower := range c.followersInOrder() {
		followers = append(followers, follower.id)
		if outer := attemptOf(c); outer != nil {
			e.follow(follower, outer, follower.lineage.peers)
		} else {
			follower.unfollow()
		}
	}
	e.letGo(c, 1)
	return followers
}
