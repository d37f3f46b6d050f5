package file

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// hints are the info keys that Tutti acts on while a file is open. As in
// ROMIO, a value that makes no sense is no error, and changes nothing.
type hints struct {
	bufferSize    int    // cb_buffer_size
	aggregators   int    // cb_nodes
	buffering     bool   // collective_buffering, which decides where the next two are automatic
	reads, writes toggle // romio_cb_read and romio_cb_write
	syncOnClose   bool
}

// toggle says when a collective access goes through aggregators.
type toggle uint8

const (
	automatic toggle = iota // where the ranks' accesses interleave
	enable
	disable
)

var toggleNames = []string{automatic: "automatic", enable: "enable", disable: "disable"}

const (
	maxBufferSize = 1 << 30
	// maxNumber is where a number in a hint saturates.
	maxNumber = 1<<31 - 1
)

func defaultHints() hints {
	return hints{bufferSize: 4 << 20, aggregators: 16, buffering: true, syncOnClose: true}
}

// with returns h as info changes it, for a file of so many ranks.
func (h hints) with(info map[string]string, ranks int) hints {
	for key, value := range info {
		switch text := strings.ToLower(strings.TrimSpace(value)); key {
		case "cb_buffer_size":
			if n, _ := parseNumber(text); n > 0 {
				h.bufferSize = min(n, maxBufferSize)
			}
		case "cb_nodes":
			if n, ok := parseNumber(text); n > 0 {
				h.aggregators = n
			} else if ok {
				h.aggregators = ranks
			}
		case "collective_buffering":
			h.buffering = parseBool(text, h.buffering) || text == toggleNames[automatic]
		case "romio_cb_read":
			h.reads = parseToggle(text, h.reads)
		case "romio_cb_write":
			h.writes = parseToggle(text, h.writes)
		case "tutti_sync_on_close":
			h.syncOnClose = parseBool(text, h.syncOnClose)
		}
	}
	return h
}

// parseNumber reads the integer at the start of text, as C's atoi does, and a binary k, m or g after it.
func parseNumber(text string) (n int, ok bool) {
	rest := strings.TrimLeft(strings.TrimLeft(text, "+-"), "0123456789")
	digits := text[:len(text)-len(rest)]
	value, err := strconv.ParseInt(digits, 10, 32)
	if err != nil && value == 0 { // one that is out of range has saturated
		return 0, false
	}
	if rest = strings.TrimSpace(rest); rest != "" {
		value <<= 10 * (1 + strings.IndexByte("kmg", rest[0]))
	}
	return int(min(max(value, -maxNumber), maxNumber)), true
}

func parseBool(text string, old bool) bool {
	if value, err := strconv.ParseBool(text); err == nil {
		return value
	}
	if t := parseToggle(text, automatic); t != automatic {
		return t == enable
	}
	return old
}

func parseToggle(text string, old toggle) toggle {
	if i := slices.Index(toggleNames, text); i >= 0 {
		return toggle(i)
	}
	return old
}

// permissionsOf returns those of a new file, before the umask.
func permissionsOf(info map[string]string) fs.FileMode {
	text := strings.TrimPrefix(strings.TrimSpace(info["file_perm"]), "0o")
	if n, err := strconv.ParseUint(text, 8, 32); err == nil {
		return fs.FileMode(n).Perm()
	}
	return 0o666
}

// aggregation says when a collective read or write takes two phases.
func (h hints) aggregation(write bool) toggle {
	t := h.reads
	if write {
		t = h.writes
	}
	if t == automatic && !h.buffering {
		return disable
	}
	return t
}

// adopt puts h in effect, and needs the lock once the file is open. The file's communicator
// keeps the keys of info that all kinds of object have.
func (f *File) adopt(h hints, info map[string]string) {
	f.hints = h
	_ = f.comm.SetInfo("", info) // it fails only once the session has ended
}

// info returns the hints in effect.
func (h hints) info() map[string]string {
	return map[string]string{
		"cb_buffer_size":       strconv.Itoa(h.bufferSize),
		"cb_nodes":             strconv.Itoa(h.aggregators),
		"collective_buffering": strconv.FormatBool(h.buffering),
		"romio_cb_read":        toggleNames[h.reads],
		"romio_cb_write":       toggleNames[h.writes],
		"tutti_sync_on_close":  strconv.FormatBool(h.syncOnClose),
	}
}

// same returns the hints on which the ranks must agree. That includes the sync, as a rank writes others' data.
func (h hints) same() []comm.Same {
	reads, writes := h.aggregation(false), h.aggregation(true)
	sizes := int64(h.bufferSize)<<32 | int64(h.aggregators)
	if reads == disable && writes == disable {
		sizes = 0
	}
	return []comm.Same{
		{Name: "one of the hints collective_buffering, romio_cb_read and romio_cb_write", Value: int64(reads)<<8 | int64(writes)},
		{Name: "one of the hints cb_buffer_size and cb_nodes", Value: sizes},
		{Name: "the hint tutti_sync_on_close", Value: bit(h.syncOnClose)},
	}
}
