//go:build unix

package launch

import (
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
	return &replayReader{replay: r}
}

// failure returns why the next start would miss some input, or nil.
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
	n, err = r.source.Read(buf)
	r.keep(buf[:n])
	return n, err
}

func (r *replay) keep(data []byte) {
	if r.failure() != nil {
		return
	}
	if _, err := r.spool.Write(data); err != nil {
		r.lost.Store(&err)
		return
	}
	r.kept.Add(int64(len(data)))
}
