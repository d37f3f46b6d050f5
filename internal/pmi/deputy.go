package pmi

import (
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// maxStoredBytes bounds the keys and values of one rank.
const maxStoredBytes = 16 << 20

// A Brief is what a Deputy must know of its job: the replies that are the same for all ranks.
type Brief struct{ Greeting, Universe, Space, Mapping string }

// A Bulletin is news from a Server for all its deputies: a subject, and what belongs to it.
type Bulletin []string

// The subjects of bulletins.
const (
	valuesBulletin   = "values"   // keys and their values, in turns
	releaseBulletin  = "release"  // the reply to the ranks in the barrier
	deathBulletin    = "death"    // a rank
	reprieveBulletin = "reprieve" // nothing
)

// Urgency says how soon a Server must hear of a request that a Deputy has seen.
type Urgency int

// The urgencies. Whatever theirs, requests must reach the server in their order.
const (
	Settled Urgency = iota // never
	Noted                  // at leisure, since the rank has its answer
	Joint                  // once all ranks have made it, since none gets an answer before
	Urgent                 // now
)

// A Deputy serves some ranks of a job where they run, so that the Server is
// asked nothing in a start or an end that goes well. It is not safe for concurrent use.
type Deputy struct {
	brief     Brief
	reply     func(rank int, line string)
	charges   map[int]*charge
	values    map[string]string
	waiting   []int // ranks in the barrier
	dead      []string
	reprieved bool
}

// A charge is a rank that a Deputy serves.
type charge struct {
	appNum, storedBytes               int
	inBarrier, watches, hearsReprieve bool
}

// NewDeputy returns a deputy that sends its ranks messages through reply. It may number the ranks in any way.
func NewDeputy(brief Brief, reply func(rank int, line string)) *Deputy {
	return &Deputy{brief: brief, reply: reply, charges: map[int]*charge{}, values: map[string]string{}}
}

// Add comes before a rank's first request.
func (d *Deputy) Add(rank, appNum int) { d.charges[rank] = &charge{appNum: appNum} }

// Handle answers a request if it can. An error means that rank broke the protocol, and gets no reply.
func (d *Deputy) Handle(rank int, line string) (Urgency, error) {
	request, err := parse(line)
	if err != nil {
		return Settled, err
	}
	c := d.charges[rank]
	answer := func(u Urgency, reply string) (Urgency, error) {
		d.reply(rank, reply)
		return u, nil
	}
	switch request["cmd"] {
	case "init":
		if request["pmi_version"] != "1" {
			return Settled, errs.New(errs.Other, "PMI version %.20q is not served, only version 1", request["pmi_version"])
		}
		return answer(Noted, d.brief.Greeting)
	case "get_maxes":
		return answer(Settled, fmt.Sprintf("cmd=maxes rc=0 kvsname_max=%d keylen_max=%d vallen_max=%d", maxName, maxKey, maxValue))
	case "get_appnum":
		if c.hearsReprieve = request[reprieveOffer] != ""; c.hearsReprieve && d.reprieved {
			d.reply(rank, reprieveNotice)
		}
		return answer(Noted, fmt.Sprint("cmd=appnum rc=0 appnum=", c.appNum))
	case "get_universe_size":
		return answer(Settled, d.brief.Universe)
	case "get_my_kvsname":
		return answer(Settled, d.brief.Space)
	case "put":
		if refusal := d.put(c, request["key"], request["value"]); refusal != "" {
			return answer(Settled, "cmd=put_result rc=-1 msg="+refusal)
		}
		return answer(Noted, "cmd=put_result rc=0")
	case "get":
		return answer(Settled, "cmd=get_result "+d.get(request["key"]))
	case "finalize":
		return answer(Noted, "cmd=finalize_ack rc=0")
	case "watch":
		c.watches = true
		for _, dead := range d.dead {
			d.reply(rank, deathNotice+dead)
		}
		return Joint, d.enterBarrier(rank)
	case "barrier_in", meetCommand:
		return Joint, d.enterBarrier(rank)
	}
	return Urgent, nil
}

func (d *Deputy) put(c *charge, key, value string) (refusal string) {
	switch {
	case key == "" || len(key) > maxKey:
		return "bad_key_length"
	case len(value) > maxValue:
		return "value_too_long"
	case c.storedBytes+len(key)+len(value) > maxStoredBytes:
		return "too_much_stored"
	}
	c.storedBytes += len(key) + len(value)
	d.values[key] = value
	return ""
}

// get knows what the deputy's own ranks have put, and what all had before the last barrier.
func (d *Deputy) get(key string) (result string) {
	value, ok := d.values[key]
	if !ok && key == mappingKey {
		value, ok = d.brief.Mapping, d.brief.Mapping != ""
	}
	if !ok {
		return "rc=-1 msg=key_not_found"
	}
	return "rc=0 value=" + value
}

func (d *Deputy) enterBarrier(rank int) error {
	if d.charges[rank].inBarrier {
		return errs.New(errs.Other, "entered the PMI barrier twice")
	}
	d.charges[rank].inBarrier, d.waiting = true, append(d.waiting, rank)
	return nil
}

// Apply acts on the server's next bulletin.
func (d *Deputy) Apply(b Bulletin) error {
	switch {
	case len(b)%2 == 1 && b[0] == valuesBulletin:
		for pair := range slices.Chunk(b[1:], 2) {
			d.values[pair[0]] = pair[1]
		}
	case len(b) == 2 && b[0] == releaseBulletin:
		for _, rank := range d.waiting {
			d.charges[rank].inBarrier = false
			d.reply(rank, b[1])
		}
		d.waiting = nil
	case len(b) == 2 && b[0] == deathBulletin:
		d.dead = append(d.dead, b[1])
		d.notify(deathNotice+b[1], func(c *charge) bool { return c.watches })
	case len(b) == 1 && b[0] == reprieveBulletin:
		d.reprieved = true
		d.notify(reprieveNotice, func(c *charge) bool { return c.hearsReprieve })
	default:
		return errs.New(errs.Other, "malformed PMI bulletin %.80q", []string(b))
	}
	return nil
}

func (d *Deputy) notify(notice string, listens func(*charge) bool) {
	for rank, c := range d.charges {
		if listens(c) {
			d.reply(rank, notice)
		}
	}
}
