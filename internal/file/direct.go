package file

import (
	"errors"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

const (
	// stageSize bounds the memory that an independent access takes to convert or sieve.
	stageSize = 1 << 20
	// A read goes through a hole of up to sieveGap bytes rather than make another system call.
	sieveGap = 4 << 10
	// maxWorkers bounds the threads and stages that a file's pending requests take.
	maxWorkers = 16
)

var stages = sync.Pool{New: func() any { return new([stageSize]byte) }}

// memory is an access's buffer, in the representation of its view.
type memory struct {
	datatype.Buffer
	external bool
}

// plain returns the memory, if the file holds the same bytes.
func (m memory) plain() ([]byte, bool) {
	mem, contiguous := m.Contiguous()
	return mem, contiguous && !m.external
}

func (m memory) pack(dst []byte, offset int) {
	if m.external {
		m.PackExternal(dst, offset)
	} else {
		m.Pack(dst, offset)
	}
}

func (m memory) unpack(src []byte, offset int) {
	if m.external {
		m.UnpackExternal(src, offset)
	} else {
		m.Unpack(src, offset)
	}
}

// independent is direct for an access that no other rank takes part in.
func (f *File) independent(a *access) (int, error) {
	if a.background {
		f.workers <- struct{}{}
		defer func() { <-f.workers }()
	}
	return f.direct(a)
}

// direct moves an access's bytes with this rank's own system calls, and returns how many.
func (f *File) direct(a *access) (n int, err error) {
	if a.size == 0 {
		return 0, nil
	}
	if !a.atomic {
		return f.staged(a)
	}
	lockErr := f.words.exclusively(func() { n, err = f.staged(a) })
	return n, errors.Join(err, lockErr)
}

func (f *File) staged(a *access) (done int, err error) {
	if mem, ok := a.memory.plain(); ok {
		return f.stream(a, a.start, mem)
	}
	stage := stages.Get().(*[stageSize]byte)
	defer stages.Put(stage)
	for done < a.size {
		part := stage[:min(stageSize, a.size-done)]
		if a.Write {
			a.memory.pack(part, done)
		}
		n, err := f.stream(a, a.start+int64(done), part)
		if !a.Write {
			a.memory.unpack(part[:n], done)
		}
		if done += n; n < len(part) || err != nil {
			return done, err
		}
	}
	return done, nil
}

// stream moves data to or from a range of the view. Only a read at the end of the file is short with no error.
func (f *File) stream(a *access, start int64, data []byte) (done int, err error) {
	switch v := a.view; {
	case v.dense && a.Write:
		return f.storage.writeAt(data, v.first+start)
	case v.dense:
		return f.storage.readAt(data, v.first+start)
	case !a.Write:
		return f.sieve(v, start, data)
	}
	return f.scatter(a.view, start, data)
}

// scatter writes run by run. It never covers a hole: the bytes there may be another rank's.
func (f *File) scatter(v *view, start int64, data []byte) (done int, err error) {
	lo, hi := v.place(start), v.place(start+int64(len(data))-1)+1
	err = f.storage.change(lo, hi-lo, func() error {
		for at, length := range v.runs(start, len(data)) {
			n, err := f.storage.raw.WriteAt(data[done:done+length], at)
			done += n
			if err != nil {
				return err
			}
		}
		return nil
	})
	return done, err
}

// sieve reads runs that lie close together with one call.
func (f *File) sieve(v *view, start int64, data []byte) (done int, err error) {
	stage := stages.Get().(*[stageSize]byte)
	defer stages.Put(stage)
	for done < len(data) {
		var lo, hi int64
		bytes, runs := 0, 0
		for at, length := range v.runs(start+int64(done), len(data)-done) {
			if runs == 0 {
				lo = at
			} else if at < hi || at-hi > sieveGap || at+int64(length)-lo > stageSize {
				break
			}
			hi, bytes, runs = at+int64(length), bytes+length, runs+1
		}
		part := data[done : done+bytes]
		var n int
		if runs == 1 {
			n, err = f.storage.readAt(part, lo)
		} else if n, err = f.storage.readAt(stage[:hi-lo], lo); err == nil {
			n = pick(part, stage[:n], lo, v, start+int64(done))
		} else {
			n = 0
		}
		if done += n; n < bytes {
			return done, err
		}
	}
	return done, nil
}

// pick fills dst with the stream from start on, as far as it lies in span, which is the file from lo on.
func pick(dst, span []byte, lo int64, v *view, start int64) (done int) {
	for at, length := range v.runs(start, len(dst)) {
		n := copy(dst[done:done+length], span[min(int(at-lo), len(span)):])
		if done += n; n < length {
			break
		}
	}
	return done
}
