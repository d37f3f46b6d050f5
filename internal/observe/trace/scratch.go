package trace

import (
	"errors"
	"os"
)

// Scratch is a temporary file with no name, so that no crash leaves it behind.
type Scratch struct {
	*os.File
	linked bool // Windows cannot remove a file that is open
}

// NewScratch makes one under TMPDIR.
func NewScratch() (*Scratch, error) {
	file, err := os.CreateTemp("", "tutti-trace")
	if err != nil {
		return nil, err
	}
	return &Scratch{file, os.Remove(file.Name()) != nil}, nil
}

// Close frees its room.
func (s *Scratch) Close() error {
	err := s.File.Close()
	if s.linked {
		err = errors.Join(err, os.Remove(s.Name()))
	}
	return err
}
