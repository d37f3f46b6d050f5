package trace

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
)

// Salvage gathers the spools of ranks that have not come through Finalize, and completes their jobs' traces. The zero value has none.
type Salvage struct {
	mu     sync.Mutex
	store  *Scratch
	size   int64
	spools map[int]*stored
	err    error // the first
}

// stored is a spool's file in a store. All its pieces but the last have areaSize bytes.
type stored struct {
	store  io.ReaderAt
	pieces []int64 // their offsets
	size   int64
}

// Add takes the next piece from [Loan.Recall] of the rank with this key, on any goroutine.
func (s *Salvage) Add(key int, piece []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.store == nil && s.err == nil {
		s.store, s.err = NewScratch()
		s.spools = map[int]*stored{}
	}
	if s.err == nil {
		_, s.err = s.store.WriteAt(piece, s.size)
	}
	if s.err != nil {
		return
	}
	if s.spools[key] == nil {
		s.spools[key] = &stored{store: s.store}
	}
	spool := s.spools[key]
	spool.pieces, spool.size = append(spool.pieces, s.size), spool.size+int64(len(piece))
	s.size += int64(len(piece))
}

// Size returns the bytes that it has taken.
func (s *Salvage) Size() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.size
}

// ReadAt implements io.ReaderAt.
func (s *stored) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) && err == nil {
		if offset < 0 || offset >= s.size {
			return n, io.EOF
		}
		var more int
		length := min(int64(len(p)-n), areaSize-offset%areaSize, s.size-offset)
		more, err = s.store.ReadAt(p[n:][:length], s.pieces[offset/areaSize]+offset%areaSize)
		n, offset = n+more, offset+int64(more)
	}
	return n, err
}

func (s *stored) snapshot() *snapshot {
	area := make([]byte, areaSize)
	if _, err := s.ReadAt(area, 0); err != nil {
		clear(area)
	}
	return &snapshot{area, s}
}

// Save completes the traces, and takes no more pieces. Failure says why the job has ended, and may be nil.
func (s *Salvage) Save(failure error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.err
	s.err = os.ErrClosed
	if s.store == nil {
		return explain(err)
	}
	var spools []func() *snapshot
	for _, key := range slices.Sorted(maps.Keys(s.spools)) {
		spools = append(spools, s.spools[key].snapshot)
	}
	return explain(cmp.Or(err, saveAll(spools, failure, true), s.store.Close()))
}

// SaveOwn is a Salvage for ranks of this process, whose logs it closes. None of their spools is lent.
func SaveOwn(failure error, ranks ...*Tracer) error {
	var spools []func() *snapshot
	for _, t := range ranks {
		t.mu.Lock()
		defer t.mu.Unlock()
		if s := &t.log.spool; s.scratch != nil {
			defer func() { _ = t.log.close() }()
			binary.LittleEndian.PutUint64(s.area[8*wordStopped:], uint64(t.clock.now()))
			spools = append(spools, s.snapshot)
		}
	}
	return explain(saveAll(spools, failure, false))
}

// remains is the spool of one rank.
type remains struct {
	about
	snapshot func() *snapshot // taken when needed, as there may be many
}

func saveAll(spools []func() *snapshot, failure error, mayCreate bool) (err error) {
	jobs := map[int64][]remains{}
	for _, snapshot := range spools {
		if a, ok := snapshot().about(); ok {
			jobs[a.Fix.Origin] = append(jobs[a.Fix.Origin], remains{a, snapshot})
		}
	}
	for _, origin := range slices.Sorted(maps.Keys(jobs)) {
		err = cmp.Or(err, save(jobs[origin], failure, mayCreate))
	}
	return err
}

// save adds the spools of one job to its file. Unless mayCreate is set, it does so only where the job has begun that.
func save(ranks []remains, failure error, mayCreate bool) error {
	first := &ranks[0].about
	flags := os.O_RDWR
	if mayCreate {
		flags |= os.O_CREATE
	}
	file, err := os.OpenFile(string(first.Path), flags, 0o666)
	if !mayCreate && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	lockFile(file)
	o := &output{file: file}
	found, size, finished := inspect(file)
	alone := true
	switch began := first.header().Began; {
	case found.Began.Equal(began) && finished:
		// A rank may have been stopped when Finalize had written its records, and not yet dropped them.
		ranks = slices.DeleteFunc(slices.Clone(ranks), func(r remains) bool {
			return r.End < size-int64(len(trailer)) && r.snapshot().word(wordHanded) != 0
		})
		if len(ranks) == 0 {
			return o.close()
		}
		o.cut(size - int64(len(trailer)))
		alone = false
	case found.Began.Equal(began):
		end := slices.MaxFunc(ranks, func(a, b remains) int { return cmp.Compare(a.End, b.End) }).End
		if end > size { // earlier sessions have written to another host's file
			end = int64(len(first.preamble()))
		}
		if hasFailureAt(file, end) { // ranks have saved their own events, and the last was killed meanwhile
			end, alone = endOfEvents(file, end, size), false
		}
		o.cut(end)
	case !mayCreate:
		return o.close()
	default:
		o.cut(0)
		o.write(first.preamble())
	}
	err = writeRemains(o, ranks, failure, alone)
	return cmp.Or(o.close(), err)
}

// inspect returns what a file has of a trace.
func inspect(file *os.File) (h Header, size int64, finished bool) {
	const longestHeader = 256
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return h, 0, false
	}
	_ = json.NewDecoder(io.NewSectionReader(file, int64(len(headerKey)), longestHeader)).Decode(&h) // or it is no job's
	last := make([]byte, len(trailer))
	_, err = file.ReadAt(last, info.Size()-int64(len(last)))
	return h, info.Size(), err == nil && string(last) == trailer
}

func hasFailureAt(file io.ReaderAt, offset int64) bool {
	text := make([]byte, len(failureHead))
	_, err := file.ReadAt(text, offset)
	return err == nil && string(text) == failureHead
}

// endOfEvents returns that of the last whole one in a file that is cut short, or least if it finds none after that.
func endOfEvents(file io.ReaderAt, least, size int64) int64 {
	from := max(least, size-maxRecordText)
	tail := make([]byte, size-from)
	_, err := file.ReadAt(tail, from)
	last := bytes.LastIndex(tail, []byte(",\n"))
	switch {
	case err != nil || last < 0:
		return least
	case json.Valid(tail[last+1:]):
		return size
	}
	return from + int64(last)
}

// writeRemains ends the file. Alone says that no other rank has written what it had.
func writeRemains(o *output, ranks []remains, failure error, alone bool) (err error) {
	if failure != nil { // first, so that a reader knows why the file may lack its end
		first := between(ranks[0].Fix, ranks[0].Fix)
		o.write(appendFailure(nil, failure.Error(), first.convert(ranks[0].snapshot().word(wordStopped))))
	}
	saved := map[int]bool{}
	for _, rank := range ranks {
		spool := rank.snapshot()
		r := &renderer{about: &rank.about, times: between(rank.Fix, rank.Fix), emit: o.write}
		err = cmp.Or(err, r.render(spool.records()))
		r.stop(spool.word(wordStopped))
		r.flush()
		saved[rank.Rank] = true
	}
	var text []byte
	for rank := range ranks[0].Ranks {
		if alone && !saved[rank] {
			text = appendInstant(text, Died, rank, 0)
		}
	}
	o.write(text)
	o.finish()
	return err
}
