package file

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// maxWorkers bounds the threads and stages that a file's pending requests take.
const maxWorkers = 16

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
	lockErr := f.words.locked(a.Write, func() { n, err = f.staged(a) })
	return n, errors.Join(err, lockErr)
}

func (f *File) staged(a *access) (done int, err error) {
	if mem, ok := a.memory.plain(); ok {
		return f.stream(a, a.start, mem)
	}
	s := stages.Get().(*stage)
	defer stages.Put(s)
	for done < a.size {
		part := congruent(s[:], a.view.first+a.start+int64(done), min(stageSize, a.size-done))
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
