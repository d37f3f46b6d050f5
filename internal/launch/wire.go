//go:build unix

package launch

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The protocol between the launcher and a helper. The helper first writes a
// line with greeting and protocolVersion. Then both sides write messages: a
// length, and that many bytes, which hold the kind, the job, the rank and the
// number, and each text after its length. All integers are 32 bits, big-endian.
const (
	greeting        = "tutti-helper "
	protocolVersion = "1"

	headerBytes     = 16
	maxMessageBytes = 16 << 20 // more than a process's arguments and environment may be
	maxChatterBytes = 64 << 10 // what a login script may print before the greeting
)

type kind int

// The kinds of message, with what their number and texts hold.
const (
	kindHeartbeat kind = iota
	kindCredit         // bytes of input, output or files that have been dealt with
	kindPMI            // a line, which only the launcher's server and the rank understand

	// From the launcher.
	kindSetUp  // how many ranks will come; the binding, the default directory, and variables
	kindFile   // a relative name, and bytes to append
	kindStart  // how many arguments; the path, the directory, whether it reads input, the arguments, and variables
	kindInput  // bytes for the rank that reads standard input; none at its end
	kindHangUp // nothing
	kindSignal // its name, since numbers differ between systems

	// From the helper.
	kindBadPMI  // why no more lines can be read
	kindOutput  // the stream; bytes
	kindExited  // the exit code, or minus the signal
	kindFailed  // the launcher's exit code; why
	kindDrained // nothing

	kindKill      // from the launcher; nothing
	kindPlace     // from a launcher on the same host: which of the host's placements the next rank takes
	kindLibraries // from the launcher; the paths of those that the next rank preloads

	kinds
)

// leastTexts is how many texts a message of each kind must have.
var leastTexts = [kinds]int{
	kindPMI: 1, kindSetUp: 2, kindFile: 2, kindStart: startTexts, kindInput: 1, kindSignal: 1,
	kindBadPMI: 1, kindOutput: 1, kindFailed: 1, kindLibraries: 1,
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
	case kindSetUp:
		least, most = 1, MaxRanks
	case kindPlace:
		most = MaxRanks - 1
	case kindStart:
		most = len(m.texts) - startTexts
	case kindOutput:
		most = int(streams) - 1
	case kindExited:
		least, most = -127, 255
	case kindFailed:
		least, most = 1, 255
	}
	return least <= m.number && m.number <= most
}

// startTexts is how many texts of kindStart come before the arguments.
const startTexts = 3

func startMessage(p process) message {
	texts := slices.Concat([]string{p.path, p.dir, fmt.Sprint(p.readsStdin)}, p.args, p.env)
	return message{kindStart, p.id, len(p.args), texts}
}

func (m message) process() process {
	rest := m.texts[startTexts:]
	return process{
		id: m.id, path: m.texts[0], dir: m.texts[1], readsStdin: m.texts[2] == "true",
		args: rest[:m.number], env: rest[m.number:],
	}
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
