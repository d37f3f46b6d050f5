package dynamic

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Two groups that may be of different jobs are linked in one way, whatever call
// does it. Each root gathers its group's contacts, the roots swap them, and
// each passes on what it got. Then every rank connects to each one of another job,
// so that it learns at once if that is out of reach, and later if it dies.

// A root's message is a fresh context, and a contact for each rank.
const messageHead = 8

var contactSize = binary.Size(contact{})

// Link implements comm.Jobs.
func (*Process) Link(c *comm.Comm, call string, root int, info map[string]string, swap comm.Swap) (*comm.Comm, error) {
	return link(c, call, root, info, swap)
}

// link returns the intercommunicator of c's group and another. An error of the root's reaches its whole group.
// The ranks do not watch c's context, whose end would revoke c: only swap may.
func link(c *comm.Comm, call string, root int, info map[string]string, swap comm.Swap) (*comm.Comm, error) {
	if err := c.CheckIntra(); err != nil {
		return nil, c.Explain(call, err)
	}
	if root < 0 || root >= c.Size() {
		return nil, c.Explain(call, errs.New(errs.Root, "root %d is not from 0 to %d", root, c.Size()-1))
	}
	c = c.WithContext(context.Background())
	own, failure := processOf(c).ownContact()
	mine, _ := binary.Append(nil, binary.LittleEndian, own) // its size is fixed
	gather := coll.Call{Kind: coll.Gather, Send: bytesSide(mine), Root: root}
	var message []byte
	if c.Rank() == root {
		message = make([]byte, messageHead+c.Size()*contactSize)
		gather.Recv = bytesSide(message[messageHead:][:contactSize])
	}
	if err := c.Collective(call, &gather); err != nil {
		return nil, err
	}
	var result []byte // the other root's message, with the new context at its head
	if c.Rank() == root && failure == nil {
		result, failure = swapContacts(c, message, swap)
	}
	received, err := bcastResult(c, call, root, result, failure)
	if received == nil && result == nil {
		return nil, err
	}
	if received == nil {
		received = result
	}
	made, unfit := adopt(c, received, info)
	if unfit != nil {
		return nil, c.Explain(call, unfit)
	}
	if err == nil { // if a rank has missed the result, those that have it must say so
		err = c.Collective(call, &coll.Call{Kind: coll.Barrier})
	}
	if err == nil {
		err = made.Handshake(call)
	}
	if err != nil {
		abandon(made)
		return nil, err
	}
	return made, nil
}

func swapContacts(c *comm.Comm, message []byte, swap comm.Swap) ([]byte, error) {
	if i := slices.IndexFunc(contactsIn(message), func(c contact) bool { return c.Port == 0 }); i >= 0 {
		return nil, errs.New(errs.Other, "rank %d cannot listen for other jobs", i)
	}
	mine := c.Process().FreshContext()
	binary.LittleEndian.PutUint64(message, mine)
	answer, err := swap(message)
	if err != nil {
		return nil, err
	}
	if len(answer) <= messageHead || (len(answer)-messageHead)%contactSize != 0 {
		return nil, errs.New(errs.Other, "the other group has sent %d bytes, which are no list of ranks", len(answer))
	}
	theirs := binary.LittleEndian.Uint64(answer)
	binary.LittleEndian.PutUint64(answer, comm.DeriveContext(min(mine, theirs), max(mine, theirs)))
	return answer, nil
}

func contactsIn(message []byte) []contact {
	contacts := make([]contact, (len(message)-messageHead)/contactSize)
	_, _ = binary.Decode(message[messageHead:], binary.LittleEndian, contacts) // they fit
	return contacts
}

// bcastResult gives all ranks the root's result, or else its failure. A rank with a failure of its own returns that.
func bcastResult(c *comm.Comm, call string, root int, result []byte, failure error) ([]byte, error) {
	head := []int64{int64(len(result)), 0}
	if failure != nil {
		result = errs.Append(nil, failure)
		head = []int64{int64(len(result)), 1}
	}
	if err := c.Collective(call, &coll.Call{Kind: coll.Bcast, Recv: coll.Side{Buffer: comm.Ints(head), Limit: coll.Unlimited}, Root: root}); err != nil {
		return nil, err
	}
	if c.Rank() != root {
		result = make([]byte, head[0])
	}
	if err := c.Collective(call, &coll.Call{Kind: coll.Bcast, Recv: bytesSide(result), Root: root}); err != nil {
		return nil, err
	}
	if head[1] != 0 {
		return nil, c.Explain(call, cmp.Or(failure, errs.Decode(result, root)))
	}
	return result, nil
}

func adopt(c *comm.Comm, result []byte, info map[string]string) (*comm.Comm, error) {
	party := sched.Party{Rank: c.Rank(), Local: c.Peers()}
	for _, contact := range contactsIn(result) {
		party.Remote = append(party.Remote, processOf(c).peerOf(contact))
	}
	if both := group.Common(party.Local, party.Remote); len(both) > 0 {
		return nil, errs.New(errs.Comm, "local rank %d is in the remote group too", slices.Index(party.Local, both[0]))
	}
	return c.Child(binary.LittleEndian.Uint64(result), party, info), nil
}

func bytesSide(b []byte) coll.Side {
	return coll.Side{Buffer: datatype.Bytes(b), Limit: coll.Unlimited}
}
