package trace

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
)

// spool keeps pieces of a log in a temporary file, each behind its length.
type spool struct {
	mu     sync.Mutex
	file   *os.File
	linked bool // Windows cannot remove a file that is open
	spare  []byte
	err    error // the first; later pieces are dropped
}

func (s *spool) open() (err error) {
	s.file, err = os.CreateTemp("", "tutti-trace")
	if err == nil {
		s.linked = os.Remove(s.file.Name()) != nil
	}
	return err
}

// add stores the piece that take gives in exchange for a spare buffer.
func (s *spool) add(take func(spare []byte) []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spare = take(s.spare)
	if s.err == nil && s.file == nil { // a session has opened after the last one closed
		s.err = s.open()
	}
	if s.err == nil {
		s.err = binary.Write(s.file, binary.LittleEndian, int64(len(s.spare)))
	}
	if s.err == nil {
		_, s.err = s.file.Write(s.spare)
	}
}

// drain shows use every piece, and leaves the spool empty.
func (s *spool) drain(use func(piece []byte)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.err
	s.err = nil
	if err == nil {
		_, err = s.file.Seek(0, io.SeekStart)
	}
	for err == nil {
		var size int64
		err = binary.Read(s.file, binary.LittleEndian, &size)
		if errors.Is(err, io.EOF) {
			return s.close()
		}
		if err == nil {
			s.spare = slices.Grow(s.spare[:0], int(size))[:size]
			_, err = io.ReadFull(s.file, s.spare)
		}
		if err == nil {
			use(s.spare)
		}
	}
	return errors.Join(err, s.close())
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.linked {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	s.file = nil
	return err
}
