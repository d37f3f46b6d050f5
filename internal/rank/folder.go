package rank

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// folder is a name service with a file for each name. Only its owner can read
// that, since a port's name is a secret.
type folder string

const nameHeader = "tutti-name 1\n"

func (f folder) path(key string) string { return filepath.Join(string(f), "name-"+key) }

func folderError(err error) error {
	if err == nil {
		return nil
	}
	return errs.New(errs.Other, "using the folder of TUTTI_NAMES: %w", err)
}

// Publish links a finished file, so that no reader sees part of one and only one publisher wins.
func (f folder) Publish(key, port string) error {
	draft, err := os.CreateTemp(string(f), "draft-")
	if err != nil {
		return folderError(err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(nameHeader + port)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Link(draft.Name(), f.path(key))
	}
	if errors.Is(err, fs.ErrExist) {
		return pmi.ErrRefused
	}
	return folderError(err)
}

func (f folder) Lookup(key string) (string, error) {
	text, err := os.ReadFile(f.path(key))
	if errors.Is(err, fs.ErrNotExist) {
		return "", pmi.ErrRefused
	}
	port, ok := strings.CutPrefix(string(text), nameHeader)
	if err == nil && !ok {
		err = errors.New(f.path(key) + " was not written by this release")
	}
	return port, folderError(err)
}

func (f folder) Unpublish(key, port string) error {
	if published, err := f.Lookup(key); err != nil {
		return err
	} else if published != port {
		return pmi.ErrRefused
	}
	return folderError(os.Remove(f.path(key)))
}
