//go:build unix

package launch

import (
	"bytes"
	"io"
	"math"
	"os"
	"sync"
	"sync/atomic"
)

// A replay gives each start of a job the same standard input. A file is read again, and what
// comes through a pipe is kept in a file. A terminal is left to the user, who can type again.
type replay struct {
	source io.Reader
	file   *os.File // the source, if that is a regular file
	start  int64    // of the input in file
	direct bool     // the source is nil or the terminal

	// The reader of an earlier start may still wait for the source. What it then gets is kept for the others.
	reading sync.Mutex // held while reading the source and keeping the result
	spool   *os.File
	kept    atomic.Int64
	lost    atomic.Pointer[error] // why some input is missing from spool
	latest  atomic.Pointer[replayReader]
	unkept  []byte // what an earlier start's reader has got for the latest, and spool could not take; under reading
}

func newReplay(source io.Reader, scratch string) *replay {
	r := &replay{source: source, direct: source == nil}
	if file, ok := source.(*os.File); ok {
		_, noTerminal := foregroundGroup(file)
		info, err := file.Stat()
		if r.direct = noTerminal == nil; err == nil && info.Mode().IsRegular() {
			r.file = file
			r.start, _ = file.Seek(0, io.SeekCurrent) // a regular file has a position
		}
	}
	if r.direct || r.file != nil {
		return r
	}
	err := os.MkdirAll(scratch, 0o700)
	if err == nil {
		r.spool, err = os.CreateTemp(scratch, "input")
	}
	if err != nil {
		r.lost.Store(&err)
	}
	return r
}

// fromStart returns the input of the next start.
func (r *replay) fromStart() io.Reader {
	switch {
	case r.direct:
		return r.source
	case r.file != nil:
		return io.NewSectionReader(r.file, r.start, math.MaxInt64-r.start)
	}
	next := &replayReader{replay: r}
	r.latest.Store(next)
	return next
}

// failure returns why the reader that fromStart has just returned would miss some input, or nil.
func (r *replay) failure() error {
	if err := r.lost.Load(); err != nil {
		return *err
	}
	return nil
}

func (r *replay) close() {
	if r.spool != nil {
		_ = r.spool.Close() // nothing reads it any more
	}
}

type replayReader struct {
	*replay
	offset int64
}

func (r *replayReader) Read(buf []byte) (n int, err error) {
	defer func() { r.offset += int64(n) }()
	if r.offset >= r.kept.Load() {
		r.reading.Lock()
		defer r.reading.Unlock()
	}
	if left := r.kept.Load() - r.offset; left > 0 {
		return r.spool.ReadAt(buf[:min(int64(len(buf)), left)], r.offset)
	}
	if r.latest.Load() != r {
		return 0, io.EOF
	}
	if len(r.unkept) > 0 {
		n = copy(buf, r.unkept)
		r.unkept = r.unkept[n:]
		return n, nil
	}
	n, err = r.source.Read(buf)
	if !r.keep(buf[:n]) && r.latest.Load() != r {
		r.unkept = bytes.Clone(buf[:n])
	}
	return n, err
}

func (r *replay) keep(data []byte) (kept bool) {
	if r.failure() != nil {
		return false
	}
	if _, err := r.spool.Write(data); err != nil {
		r.lost.Store(&err)
		return false
	}
	r.kept.Add(int64(len(data)))
	return true
}
