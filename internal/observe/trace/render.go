package trace

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

// style is the JSON that the slices of one label and phase share. Each event
// begins with the comma that parts it from the one before.
type style struct {
	head, args string
	arrow      string // the head of a message's flow event
}

const (
	arrowStart = ",\n" + `{"ph":"s","cat":"message","name":"message"`
	arrowEnd   = ",\n" + `{"ph":"f","bp":"e","cat":"message","name":"message"`
)

func styleOf(key styleKey) style {
	name := key.call
	if key.phase == Waited {
		name = "wait: " + name
	}
	s := style{
		head:  fmt.Sprintf(",\n"+`{"ph":"X","cat":"%s","name":%s`, key.category, quote(name)),
		args:  fmt.Sprintf(`,"args":{"phase":"%s"`, key.phase),
		arrow: arrowStart,
	}
	if line := lineOf(key.site); line != "" {
		s.args += `,"line":` + quote(line)
	}
	if key.comm != "" {
		s.args += `,"comm":` + quote(key.comm)
	}
	if key.category == Receive {
		s.arrow = arrowEnd
	}
	return s
}

// lineOf keeps one folder of the path, which tells the files of two packages apart.
func lineOf(site *callsite.Site) string {
	if site == nil || site.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", path.Join(path.Base(path.Dir(site.File)), path.Base(site.File)), site.Line)
}

// maxName is the most bytes that a trace keeps of a name.
const maxName = 256

func quote(name string) string {
	if len(name) > maxName {
		name = strings.ToValidUTF8(name[:maxName], "") + "…"
	}
	text, _ := json.Marshal(name) // never fails for a string
	return string(text)
}

// appendRank names a rank for the viewers.
func appendRank(text []byte, rank int) []byte {
	host, _ := os.Hostname() // the label may be empty
	const event = ",\n" + `{"ph":"M","name":"process_%s","pid":%d,"args":{"%s":%s}}`
	text = fmt.Appendf(text, event, "name", rank, "name", quote("rank "+strconv.Itoa(rank)))
	text = fmt.Appendf(text, event, "labels", rank, "labels", quote(host))
	return fmt.Appendf(text, event, "sort_index", rank, "sort_index", strconv.Itoa(rank))
}

// appendDeath stands for the events of a rank that the job has outlived.
func appendDeath(text []byte, rank int) []byte {
	const event = ",\n" + `{"ph":"i","s":"p","name":"%s","pid":%d,"tid":%[2]d,"ts":0}`
	return fmt.Appendf(text, event, Died, rank)
}

// lanes holds the time at which each of a rank's threads in the trace is free.
// Goroutines block side by side, and the slices of a thread must not cross.
type lanes []int64

// place needs the slices in the order of their ends.
func (l *lanes) place(start, end int64) int {
	for i, free := range *l {
		if free <= start {
			(*l)[i] = end
			return i
		}
	}
	*l = append(*l, end)
	return len(*l) - 1
}

// appendSlice renders a record, and the end of an arrow that lies in it.
func (t *Tracer) appendSlice(text []byte, s *style, r *record, times *timeline) []byte {
	start, end, lane := times.convert(r.start), times.convert(r.end), 0
	if end > start {
		lane = t.lanes.place(start, end)
	} else {
		end = start + 1 // an arrow needs a slice around it
	}
	text = t.appendPlace(append(text, s.head...), lane, start)
	text = append(appendMicroseconds(append(text, `,"dur":`...), end-start), s.args...)
	if r.peer >= 0 {
		text = appendInt(appendInt(text, `,"peer":`, r.peer), `,"tag":`, r.tag)
	}
	if r.bytes >= 0 {
		text = appendInt(text, `,"bytes":`, r.bytes)
	}
	text = append(text, "}}"...)
	if r.flow == 0 {
		return text
	}
	if s.arrow == arrowEnd {
		start = end - 1
	}
	text = t.appendPlace(append(text, s.arrow...), lane, start)
	return append(strconv.AppendUint(append(text, `,"id":`...), r.flow, 10), '}')
}

func (t *Tracer) appendPlace(text []byte, lane int, at int64) []byte {
	text = appendInt(appendInt(text, `,"pid":`, t.rank), `,"tid":`, lane*t.size+t.rank) // viewers want them unique in the file
	return appendMicroseconds(append(text, `,"ts":`...), at)
}

func appendInt(text []byte, key string, n int) []byte {
	return strconv.AppendInt(append(text, key...), int64(n), 10)
}

func appendMicroseconds(text []byte, nanoseconds int64) []byte {
	part := nanoseconds % 1000
	return append(strconv.AppendInt(text, nanoseconds/1000, 10), '.', '0'+byte(part/100), '0'+byte(part/10%10), '0'+byte(part%10))
}
