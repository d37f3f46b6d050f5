//go:build unix

package launch

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// The protocol between a helper and its parent. The helper first writes a
// line with greeting and protocolVersion. Then both sides write messages: a
// length, and that many bytes, which hold the kind, the job, the rank and the
// number, and each text after its length. All integers are 32 bits, big-endian.
const (
	greeting        = "tutti-helper "
	protocolVersion = "2"

	headerBytes     = 16
	batchBytes      = 16 << 20  // a batch takes no further message past this
	maxMessageBytes = 256 << 20 // room for that, and the longest line of PMI
	maxChatterBytes = 64 << 10  // what a login script may print before the greeting
)

type kind int

// The kinds of message, with what their number and texts hold.
const (
	kindHeartbeat kind = iota
	kindCredit         // bytes of input, output or files that have been dealt with
	kindPMI            // on the way up, its urgency; a line
	kindBatch          // messages of other kinds, one in each text

	// From the parent.
	kindSetUp    // a setup, in gob
	kindFile     // a relative name, and bytes to append
	kindBrief    // what a deputy must know of a job, before its first rank
	kindStart    // how many arguments; the path, the directory, further fields, libraries, the arguments, and variables
	kindInput    // bytes for the rank that reads standard input; none at its end
	kindBulletin // one for a job's deputies
	kindHangUp   // nothing
	kindSignal   // its name, since numbers differ between systems
	kindKill     // the name of a signal for one rank

	// From the helper.
	kindOpened    // the indices of the hosts below it that it has missed; not sent if there are no hosts below
	kindBadPMI    // why no more lines can be read
	kindOutput    // the stream; bytes
	kindExited    // the exit code, or minus the signal
	kindFailed    // the launcher's exit code; why
	kindDismissed // the name of the signal that the rank's helper got
	kindDrained   // nothing

	kinds
)

// leastTexts is how many texts a message of each kind must have.
var leastTexts = [kinds]int{
	kindPMI: 1, kindBatch: 1, kindSetUp: 1, kindFile: 2, kindBrief: 4, kindStart: startTexts, kindInput: 1, kindBulletin: 1,
	kindSignal: 1, kindKill: 1, kindBadPMI: 1, kindOutput: 1, kindFailed: 1, kindDismissed: 1,
}

type message struct {
	kind   kind
	id     rankID
	number int
	texts  []string
}

var errMalformed = errors.New("a message is malformed")

func (m message) encode() []byte {
	buf := make([]byte, 4)
	for _, n := range []int{int(m.kind), m.id.job, m.id.rank, m.number} {
		buf = binary.BigEndian.AppendUint32(buf, uint32(n))
	}
	for _, text := range m.texts {
		buf = append(binary.BigEndian.AppendUint32(buf, uint32(len(text))), text...)
	}
	binary.BigEndian.PutUint32(buf, uint32(len(buf)-4))
	return buf
}

// readMessage returns a message whose texts and number suit its kind.
func readMessage(r io.Reader) (message, error) {
	var length [4]byte
	if _, err := io.ReadFull(r, length[:]); err != nil {
		return message{}, err
	}
	size := binary.BigEndian.Uint32(length[:])
	if size < headerBytes || size > maxMessageBytes {
		return message{}, errMalformed
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r, body); err != nil {
		return message{}, err
	}
	next := func() int {
		n := int32(binary.BigEndian.Uint32(body))
		body = body[4:]
		return int(n)
	}
	m := message{kind: kind(next()), id: rankID{next(), next()}, number: next()}
	for len(body) >= 4 {
		n := next()
		if n < 0 || n > len(body) {
			return message{}, errMalformed
		}
		m.texts, body = append(m.texts, string(body[:n])), body[n:]
	}
	if len(body) > 0 || !m.wellFormed() {
		return message{}, errMalformed
	}
	return m, nil
}

func (m message) wellFormed() bool {
	if m.kind < 0 || m.kind >= kinds || len(m.texts) < leastTexts[m.kind] {
		return false
	}
	least, most := 0, 0
	switch m.kind {
	case kindCredit:
		most = windowBytes
	case kindPMI:
		most = int(pmi.Urgent)
	case kindStart:
		most = len(m.texts) - startTexts
	case kindOutput:
		most = int(traceStream)
	case kindExited:
		least, most = -127, 255
	case kindFailed:
		least, most = 1, 255
	}
	return least <= m.number && m.number <= most
}

// each calls handle with m, or with the messages in it if it is a batch.
func (m message) each(handle func(message) error) error {
	if m.kind != kindBatch {
		return handle(m)
	}
	for _, text := range m.texts {
		inner, err := readMessage(strings.NewReader(text))
		if err != nil {
			return errMalformed
		}
		if err := handle(inner); err != nil {
			return err
		}
	}
	return nil
}

func (m message) entersBarrier() bool { return m.kind == kindPMI && pmi.Urgency(m.number) == pmi.Joint }

// setup is what a helper hears first.
type setup struct {
	Dir    string // for ranks that name none
	Env    []string
	Remote Remote
	Grace  time.Duration
	Hosts  []destination // its own, and then those that it must open
}

func (s setup) message() message {
	var encoded strings.Builder
	_ = gob.NewEncoder(&encoded).Encode(s) // plain values cannot fail
	return message{kind: kindSetUp, texts: []string{encoded.String()}}
}

func (m message) setup() (s setup, err error) {
	err = gob.NewDecoder(strings.NewReader(m.texts[0])).Decode(&s)
	if err != nil || len(s.Hosts) == 0 || s.Hosts[0].Ranks < 1 || s.Hosts[0].Ranks > MaxRanks || len(s.Hosts) > 1 && len(s.Remote.Command) == 0 {
		return s, errMalformed
	}
	return s, nil
}

func briefMessage(p process) message {
	return message{kind: kindBrief, id: p.id, texts: []string{p.brief.Greeting, p.brief.Universe, p.brief.Space, p.brief.Mapping}}
}

func (m message) brief() pmi.Brief {
	return pmi.Brief{Greeting: m.texts[0], Universe: m.texts[1], Space: m.texts[2], Mapping: m.texts[3]}
}

// startTexts is how many texts of kindStart come before the arguments.
const startTexts = 4

func startMessage(p process) message {
	fields := fmt.Sprint(p.readsStdin, p.appNum, p.host, p.place)
	return message{kindStart, p.id, len(p.args), slices.Concat([]string{p.path, p.dir, fields, strings.Join(p.libraries, "\x00")}, p.args, p.env)}
}

// process leaves out the brief.
func (m message) process() (process, error) {
	rest := m.texts[startTexts:]
	p := process{id: m.id, path: m.texts[0], dir: m.texts[1], args: rest[:m.number], env: rest[m.number:]}
	p.libraries = strings.FieldsFunc(m.texts[3], func(r rune) bool { return r == 0 })
	_, err := fmt.Sscan(m.texts[2], &p.readsStdin, &p.appNum, &p.host, &p.place)
	return p, err
}

// readMark skips what a login script prints, up to a line that starts with mark, and returns the rest of that line.
func readMark(r *bufio.Reader, mark string) (string, error) {
	for skipped := 0; skipped < maxChatterBytes; {
		line, err := r.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return "", err
		}
		if rest, ok := strings.CutPrefix(string(line), mark); ok {
			return strings.TrimSuffix(rest, "\n"), nil
		}
		skipped += len(line)
	}
	return "", errors.New("something other than tutti answers")
}

func readGreeting(r *bufio.Reader) error {
	version, err := readMark(r, greeting)
	if err == nil && version != protocolVersion {
		err = fmt.Errorf("its tutti speaks protocol %.20q and this one %q: install the same version, or use --preload", version, protocolVersion)
	}
	return err
}
