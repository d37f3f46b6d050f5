package trace

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

// style is the JSON that the slices of one label and phase share. Each event
// begins with the comma that parts it from the one before.
type style struct {
	phase      string
	head, args string
	link       string // the key of the record's link
	arrow      string // the head of a message's flow event, if it has one
}

func (s *style) texts() []*string { return []*string{&s.phase, &s.head, &s.args, &s.link, &s.arrow} }

// checksum keeps damaged text out of the JSON.
func (s *style) checksum() int64 {
	return int64(crc32.ChecksumIEEE([]byte(s.phase + s.head + s.args + s.link + s.arrow)))
}

const (
	arrowStart = ",\n" + `{"ph":"s","cat":"message","name":"message"`
	arrowEnd   = ",\n" + `{"ph":"f","bp":"e","cat":"message","name":"message"`
	// Perfetto draws an arrow towards the slice that begins later. So one does not end in a blocking receive, but in this.
	arrowTip = ",\n" + `{"ph":"X","cat":"message","name":"arrival","dur":0.001`
)

func styleOf(key styleKey) style {
	name := key.call
	if key.phase == Waited {
		name = "wait: " + name
	}
	s := style{
		phase: string(key.phase),
		head:  fmt.Sprintf(",\n"+`{"ph":"X","cat":"%s","name":%s`, key.category, quote(name)),
		args:  fmt.Sprintf(`,"args":{"phase":"%s"`, key.phase),
		link:  `,"link":`,
	}
	if line := lineOf(key.site); line != "" {
		s.args += `,"line":` + quote(line)
	}
	if key.comm != "" {
		s.args += `,"comm":` + quote(key.comm)
	}
	if key.on != "" {
		s.args += `,"on":` + quote(string(key.on))
	}
	switch {
	case key.phase == Waited || key.onlyAwaits:
		s.link = `,"awaits":`
	case key.category == Send:
		s.arrow = arrowStart
	case key.category == Receive:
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

const (
	headerKey = `{"otherData":`
	trailer   = "\n]}\n"
)

func (a *about) header() Header {
	return Header{Format, Version, a.Ranks, time.Unix(0, a.Fix.Origin).UTC()}
}

// preamble is the file up to the ranks' events.
func (a *about) preamble() []byte {
	header, _ := json.Marshal(a.header()) // never fails
	return fmt.Appendf(nil, headerKey+`%s,"displayTimeUnit":"ns","traceEvents":[`+"\n"+
		`{"ph":"M","name":"thread_name","pid":0,"tid":0,"args":{"name":"calls"}}`, header)
}

// appendRank names a rank for the viewers.
func appendRank(text []byte, rank int, host string) []byte {
	const event = ",\n" + `{"ph":"M","name":"process_%s","pid":%d,"args":{"%s":%s}}`
	text = fmt.Appendf(text, event, "name", rank, "name", quote("rank "+strconv.Itoa(rank)))
	text = fmt.Appendf(text, event, "labels", rank, "labels", quote(host))
	return fmt.Appendf(text, event, "sort_index", rank, "sort_index", strconv.Itoa(rank))
}

// appendInstant says what has become of a rank.
func appendInstant(text []byte, name string, rank int, at int64) []byte {
	text = fmt.Appendf(text, ",\n"+`{"ph":"i","s":"p","name":"%s","pid":%d,"tid":%[2]d,"ts":`, name, rank)
	return append(appendMicroseconds(text, at), '}')
}

const failureHead = ",\n" + `{"ph":"i","s":"g","name":"` + Failed + `"`

func appendFailure(text []byte, reason string, at int64) []byte {
	firstLine, _, _ := strings.Cut(reason, "\n")
	text = fmt.Appendf(text, failureHead+`,"pid":0,"tid":0,"args":{"reason":%s},"ts":`, quote(firstLine))
	return append(appendMicroseconds(text, at), '}')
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

const (
	// chunkSize is the length past which a renderer hands its text over.
	chunkSize = 256 << 10
	// maxRecordText bounds the text of one record, whose three names take up to six bytes for each of theirs.
	maxRecordText = 32*maxName + 64*maxLegs
)

// renderer turns one rank's records into chunks of JSON, none of which is empty.
type renderer struct {
	*about
	times timeline
	emit  func(chunk []byte)

	text  []byte
	lanes lanes
	last  int64                  // the latest time of a record
	open  map[uint64]*unfinished // by opening
	spare *unfinished
}

type unfinished struct {
	style  style
	record record
}

// render leaves some text for flush. It keeps all that comes before an error.
func (r *renderer) render(records io.Reader) error {
	r.text, r.lanes, r.open = appendRank(r.text, r.Rank, r.Host), lanes{0}, map[uint64]*unfinished{}
	reader := &logReader{source: bufio.NewReaderSize(records, 64<<10)}
	var rec record
	for s := reader.next(&rec); s != nil; s = reader.next(&rec) {
		if !r.plausible(&rec) {
			return errDamagedLog
		}
		r.last = max(r.last, rec.end)
		if s.phase == string(Unfinished) {
			if r.spare == nil {
				r.spare = new(unfinished)
			}
			r.spare.style, r.spare.record, r.spare.record.legs = *s, rec, nil
			r.open[rec.opening], r.spare = r.spare, nil
			continue
		}
		if closed := r.open[rec.opening]; closed != nil {
			delete(r.open, rec.opening)
			r.spare = closed
		}
		r.slice(s, &rec)
	}
	if errors.Is(reader.err, io.EOF) {
		return nil
	}
	return reader.err
}

func (r *renderer) plausible(rec *record) bool {
	const longest = 10 * 365 * 24 * time.Hour
	return rec.peer < r.Ranks && rec.pending >= 0 && time.Duration(rec.end-r.Fix.Local).Abs() < longest && time.Duration(rec.start-r.Fix.Local).Abs() < longest &&
		!slices.ContainsFunc(rec.legs, func(l leg) bool { return uint(l.peer) >= uint(r.Ranks) || l.bytes < 0 })
}

// stop adds the end of a rank that has not come through Finalize.
func (r *renderer) stop(local int64) {
	local = max(local, r.last+1, r.Fix.Local)
	for _, opening := range slices.Sorted(maps.Keys(r.open)) {
		u := r.open[opening]
		u.record.end = local
		r.slice(&u.style, &u.record)
	}
	r.text = appendInstant(r.text, Stopped, r.Rank, r.times.convert(local))
}

func (r *renderer) flush() {
	if len(r.text) > 0 {
		r.emit(r.text)
		r.text = r.text[:0]
	}
}

// slice renders a record, and the end of an arrow that lies in it.
func (r *renderer) slice(s *style, rec *record) {
	if len(r.text) >= chunkSize {
		r.flush()
	}
	start, end, lane := r.times.convert(rec.start), r.times.convert(rec.end), 0
	if end > start {
		lane = r.lanes.place(start, end)
	} else {
		end = start + 1 // an arrow needs a slice around it
	}
	text := r.appendPlace(append(r.text, s.head...), lane, start)
	text = append(appendMicroseconds(append(text, `,"dur":`...), end-start), s.args...)
	r.text = append(r.appendMessage(text, s, rec), "}}"...)
	if s.arrow == "" || rec.link == 0 || rec.peer < 0 {
		return
	}
	if s.arrow == arrowEnd && end-start > 1 {
		start = end - 1
		r.text = append(r.appendPlace(append(r.text, arrowTip...), lane, start), '}')
	}
	text = r.appendPlace(append(r.text, s.arrow...), lane, start)
	r.text = append(strconv.AppendUint(append(text, `,"id":`...), rec.link, 10), '}')
}

func (r *renderer) appendMessage(text []byte, s *style, rec *record) []byte {
	if rec.peer >= 0 {
		text = appendInt(appendInt(text, `,"peer":`, rec.peer), `,"tag":`, rec.tag)
	}
	if rec.bytes >= 0 {
		text = appendInt(text, `,"bytes":`, rec.bytes)
	}
	if rec.link != 0 {
		text = strconv.AppendUint(append(text, s.link...), rec.link, 10)
	}
	if rec.pending > 0 {
		text = appendMicroseconds(append(text, `,"posted":`...), r.times.convert(rec.start-rec.pending))
	}
	return appendLegs(appendLegs(text, `,"from":[[`, rec.legs, false), `,"to":[[`, rec.legs, true)
}

func appendLegs(text []byte, key string, legs []leg, sent bool) []byte {
	length := len(text)
	for _, l := range legs {
		if l.sent == sent {
			text, key = appendInt(appendInt(appendInt(text, key, l.peer), ",", l.messages), ",", l.bytes), "],["
		}
	}
	if len(text) > length {
		text = append(text, "]]"...)
	}
	return text
}

func (r *renderer) appendPlace(text []byte, lane int, at int64) []byte {
	text = appendInt(appendInt(text, `,"pid":`, r.Rank), `,"tid":`, lane*r.Ranks+r.Rank) // viewers want them unique in the file
	return appendMicroseconds(append(text, `,"ts":`...), at)
}

func appendInt(text []byte, key string, n int) []byte {
	return strconv.AppendInt(append(text, key...), int64(n), 10)
}

func appendMicroseconds(text []byte, nanoseconds int64) []byte {
	part := nanoseconds % 1000
	return append(strconv.AppendInt(text, nanoseconds/1000, 10), '.', '0'+byte(part/100), '0'+byte(part/10%10), '0'+byte(part%10))
}
