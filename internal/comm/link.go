package comm

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Two groups that may be of different jobs are linked in one way, whatever call
// does it. Each root gathers its group's contacts, the roots swap them, and
// each passes on what it got. Then every rank connects to each foreign one, so
// that it learns at once if that is out of reach, and later if it dies.

// A courier takes a root's letter to the other root, and returns that one's.
type courier func(letter []byte) ([]byte, error)

// A letter is a fresh context, and a contact for each rank.
const letterHead = 8

var contactSize = binary.Size(contact{})

// markGreeting is the mark of the first messages on a new link. It is above every rank.
const markGreeting = 1 << 29

// link returns the intercommunicator of c's group and another. An error of the root's reaches its whole group.
// The ranks do not watch c's context, whose end would revoke c: only the courier may.
func (c *Comm) link(call string, root int, info map[string]string, carry courier) (*Comm, error) {
	if err := cmp.Or(c.Check(), c.checkIntra()); err != nil {
		return nil, c.Explain(call, err)
	}
	if root < 0 || root >= c.Size() {
		return nil, c.Explain(call, errs.New(errs.Root, "root %d is not from 0 to %d", root, c.Size()-1))
	}
	c = &Comm{state: c.state, session: c.session}
	own, failure := c.session.process.ownContact()
	mine, _ := binary.Append(nil, binary.LittleEndian, own) // its size is fixed
	gather := coll.Call{Kind: coll.Gather, Send: side(datatype.Bytes(mine)), Root: root}
	var letter []byte
	if c.Rank() == root {
		letter = make([]byte, letterHead+c.Size()*contactSize)
		gather.Recv = side(datatype.Bytes(letter[letterHead:][:contactSize]))
	}
	if err := c.Collective(call, &gather); err != nil {
		return nil, err
	}
	var news []byte // the other root's letter, with the new context at its head
	if c.Rank() == root && failure == nil {
		news, failure = c.swapLetters(letter, carry)
	}
	heard, err := c.spreadNews(call, root, news, failure)
	if heard == nil && news == nil {
		return nil, err
	}
	if heard == nil {
		heard = news
	}
	made, unfit := c.adopt(heard, info)
	if unfit != nil {
		return nil, c.Explain(call, unfit)
	}
	if err == nil { // if a rank has missed the news, those that have it must say so
		err = c.Collective(call, &coll.Call{Kind: coll.Barrier})
	}
	if err == nil {
		err = made.greet(call)
	}
	if err != nil {
		made.forsake()
		return nil, err
	}
	return made, nil
}

func (c *Comm) swapLetters(letter []byte, carry courier) ([]byte, error) {
	if i := slices.IndexFunc(contactsIn(letter), func(c contact) bool { return c.Port == 0 }); i >= 0 {
		return nil, errs.New(errs.Other, "rank %d cannot listen for other jobs", i)
	}
	mine := c.session.process.freshContext()
	binary.LittleEndian.PutUint64(letter, mine)
	answer, err := carry(letter)
	if err != nil {
		return nil, err
	}
	if len(answer) <= letterHead || (len(answer)-letterHead)%contactSize != 0 {
		return nil, errs.New(errs.Other, "the other group has sent %d bytes, which are no list of ranks", len(answer))
	}
	theirs := binary.LittleEndian.Uint64(answer)
	binary.LittleEndian.PutUint64(answer, deriveContext(min(mine, theirs), max(mine, theirs)))
	return answer, nil
}

func contactsIn(letter []byte) []contact {
	contacts := make([]contact, (len(letter)-letterHead)/contactSize)
	_, _ = binary.Decode(letter[letterHead:], binary.LittleEndian, contacts) // they fit
	return contacts
}

// spreadNews gives all ranks the root's news, or else its failure. A rank with a failure of its own returns that.
func (c *Comm) spreadNews(call string, root int, news []byte, failure error) ([]byte, error) {
	head := []int{len(news), 0}
	if failure != nil {
		news = errs.Append(nil, failure)
		head = []int{len(news), 1}
	}
	if err := c.Collective(call, &coll.Call{Kind: coll.Bcast, Recv: wordSide(head), Root: root}); err != nil {
		return nil, err
	}
	if c.Rank() != root {
		news = make([]byte, head[0])
	}
	if err := c.Collective(call, &coll.Call{Kind: coll.Bcast, Recv: side(datatype.Bytes(news)), Root: root}); err != nil {
		return nil, err
	}
	if head[1] != 0 {
		return nil, c.Explain(call, cmp.Or(failure, errs.Decode(news, root)))
	}
	return news, nil
}

func (c *Comm) adopt(news []byte, info map[string]string) (*Comm, error) {
	party := sched.Party{Rank: c.Rank(), Local: c.state.party.Local}
	for _, contact := range contactsIn(news) {
		party.Remote = append(party.Remote, c.session.process.peerOf(contact))
	}
	if both := group.Common(party.Local, party.Remote); len(both) > 0 {
		return nil, errs.New(errs.Comm, "local rank %d is in the remote group too", slices.Index(party.Local, both[0]))
	}
	return c.hintedChild(binary.LittleEndian.Uint64(news), party, info), nil
}

// greet swaps an empty message with each foreign rank of the remote group.
func (c *Comm) greet(call string) error {
	talk := parley{c: c, call: call, mark: markGreeting}
	var pairs [][2]*engine.Op
	for rank, peer := range c.state.party.Remote {
		if c.session.process.IsForeign(peer) {
			pairs = append(pairs, [2]*engine.Op{talk.op(datatype.Buffer{}, c.Rank(), rank), talk.op(datatype.Buffer{}, rank, rank)})
		}
	}
	return swapAll(c.state.engine, pairs)
}

// swapAll runs pairs of a send and a receive at once, and returns the first error.
func swapAll(e *engine.Engine, pairs [][2]*engine.Op) (err error) {
	handles := make([]engine.Handle, len(pairs))
	for i, pair := range pairs {
		handles[i] = e.Exchange(&pair[0].Origin, pair[0], pair[1], false, engine.Empty())
	}
	for _, h := range handles {
		err = cmp.Or(err, h.Wait().Err)
	}
	return err
}

// courier is that of two leaders who can talk.
func (p parley) courier(other int) courier {
	return func(letter []byte) ([]byte, error) {
		size := make([]int, 1)
		if err := p.swap(wordBuffer([]int{len(letter)}), wordBuffer(size), other); err != nil {
			return nil, errors.Unwrap(err) // link names the call
		}
		answer := make([]byte, size[0])
		return answer, errors.Unwrap(p.swap(datatype.Bytes(letter), datatype.Bytes(answer), other))
	}
}
