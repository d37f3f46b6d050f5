// Package atomicfile writes a command's result so that it appears whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Check says, before long work, why Write would fail.
func Check(path string) error {
	draft, _, err := begin(path)
	if draft == nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// Write replaces the file at path, or the one to which it links. A device or a pipe is written in place.
func Write(path string, data []byte) error {
	draft, target, err := begin(path)
	if err != nil {
		return err
	}
	if draft == nil {
		return os.WriteFile(path, data, 0o666)
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), target)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // err is the cause
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// begin makes a file beside the target, unless that cannot be replaced.
func begin(path string) (draft *os.File, target string, err error) {
	target = path
	old, err := os.Stat(path)
	switch {
	case path == "":
		return nil, "", errors.New("name a file")
	case err != nil:
	case old.IsDir():
		return nil, "", fmt.Errorf("cannot write %s: it is a folder", path)
	case !old.Mode().IsRegular():
		return nil, path, nil
	default:
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, "", err
		}
	}
	draft, err = os.OpenFile(filepath.Join(filepath.Dir(target), ".tutti-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if cause, failed := errors.AsType[*fs.PathError](err); failed {
		return nil, "", fmt.Errorf("cannot write %s: %w", path, cause.Err)
	}
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	return draft, target, err
}
