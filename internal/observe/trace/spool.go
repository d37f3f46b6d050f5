package trace

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync/atomic"
	"unsafe"
)

// A spool's file has some words, the rank's about in JSON, the latest records, and then all earlier ones.
// The words are little-endian, as on every machine that Tutti runs on.
const (
	wordTotal   = iota // the bytes of all records
	wordSpilled        // and of the earlier ones
	wordAbout          // the length of the about, or 0 while there is none
	wordHanded         // 1 once Finalize has rendered the records
	wordStopped        // when the rank ended, on its clock; whoever saw that writes it

	aboutOffset  = 64
	latestOffset = 8 << 10
	areaSize     = latestOffset + 64<<10
)

// spoolVersion is that of the layout above, and of the log.
const spoolVersion = 1

// about is what it takes to render a rank's records without the rank.
type about struct {
	Version     int
	Path        []byte // of the trace; a string would have to be UTF-8
	Host        string
	Rank, Ranks int
	Fix         fix   // the last one taken
	End         int64 // of the events that earlier sessions have put in the trace
}

// spool keeps a rank's log in a file. If that is lent, the area before the earlier
// records is mapped, so a record is safe from the moment that wordTotal covers it.
type spool struct {
	lent    *os.File
	scratch *Scratch // in its place
	file    *os.File
	area    []byte // nil while it is closed
	err     error  // the first; later records are dropped
}

func (s *spool) open() (err error) {
	if s.file = s.lent; s.lent != nil {
		// The blocks come first, since a store to a hole in a full disk would be fatal.
		if _, err = s.file.WriteAt(make([]byte, areaSize), 0); err == nil {
			s.area, err = mapFile(s.file, areaSize)
		}
		return err
	}
	if s.scratch, err = NewScratch(); err == nil {
		s.file, s.area = s.scratch.File, make([]byte, areaSize)
	}
	return err
}

// word is sound, as the area is aligned to a page.
func (s *spool) word(i int) *atomic.Int64 { return (*atomic.Int64)(unsafe.Pointer(&s.area[8*i])) }

func (s *spool) describe(a *about) error {
	a.Version = spoolVersion
	text, _ := json.Marshal(a) // never fails
	if len(text) > latestOffset-aboutOffset {
		return errors.New("its path is too long")
	}
	s.word(wordAbout).Store(0)
	s.word(wordAbout).Store(int64(copy(s.area[aboutOffset:], text)))
	return nil
}

// add takes whole records.
func (s *spool) add(records []byte) {
	total := s.word(wordTotal).Load()
	spilled := s.word(wordSpilled).Load()
	if s.err == nil && latestOffset+total-spilled+int64(len(records)) > areaSize {
		if _, s.err = s.file.WriteAt(s.area[latestOffset:][:total-spilled], areaSize+spilled); s.err == nil {
			spilled = total
			s.word(wordSpilled).Store(spilled)
		}
	}
	if s.err == nil {
		s.word(wordTotal).Store(total + int64(copy(s.area[latestOffset+total-spilled:], records)))
	}
}

// snapshot is the spool as it is now. It is valid until that closes.
func (s *spool) snapshot() *snapshot { return &snapshot{bytes.Clone(s.area), s.file} }

// close leaves a lent file empty, which tells its lender that there is nothing to save.
func (s *spool) close() (err error) {
	switch {
	case s.scratch != nil:
		err = s.scratch.Close()
	case s.area != nil:
		err = cmp.Or(unmapFile(s.area), s.file.Truncate(0))
	}
	*s = spool{lent: s.lent}
	return err
}

// snapshot is a spool that no longer changes.
type snapshot struct {
	area []byte
	file io.ReaderAt
}

func (s *snapshot) word(i int) int64 { return int64(binary.LittleEndian.Uint64(s.area[8*i:])) }

// about reports false for a spool whose rank had not begun, or that it cannot read.
func (s *snapshot) about() (a about, ok bool) {
	length := min(max(s.word(wordAbout), 0), latestOffset-aboutOffset)
	err := json.Unmarshal(s.area[aboutOffset:][:length], &a)
	return a, err == nil && a.Version == spoolVersion && 0 <= a.Rank && a.Rank < a.Ranks
}

func (s *snapshot) records() io.Reader {
	spilled := s.word(wordSpilled)
	latest := min(max(s.word(wordTotal)-spilled, 0), areaSize-latestOffset)
	return io.MultiReader(whole{io.NewSectionReader(s.file, areaSize, spilled)}, bytes.NewReader(s.area[latestOffset:][:latest]))
}

// whole fails where its file is shorter than its section, as what follows would make no sense.
type whole struct{ *io.SectionReader }

func (w whole) Read(p []byte) (int, error) {
	n, err := w.SectionReader.Read(p)
	if at, _ := w.Seek(0, io.SeekCurrent); errors.Is(err, io.EOF) && at < w.Size() {
		err = errDamagedLog
	}
	return n, err
}
