package file

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A Replacement is a new file that takes the place of another in one step, once it is whole.
// Until then it has a hidden name in the same folder. It is local to one rank.
type Replacement struct {
	prefix       string // of the file system, with its colon
	target, path string
	permissions  fs.FileMode // those that it ends with
	// held is open, with a lock where the system has them, which tells this file from one whose writer has died.
	held *os.File
}

// maxLinks is the longest chain of symbolic links that Linux follows.
const maxLinks = 40

// Replace starts an empty replacement for a file, which need not exist, and removes those that dead
// writers have left. It follows symbolic links, and keeps the permissions and, if it may, the owner.
func Replace(name string, info map[string]string) (*Replacement, error) {
	prefix, path, err := parseName(name, true)
	if err != nil {
		return nil, err
	}
	r := &Replacement{permissions: permissionsOf(info)}
	if prefix != "" {
		r.prefix = prefix + ":"
	}
	var old fs.FileInfo
	if r.target, old, err = replaceable(path); err != nil {
		return nil, classify(err)
	}
	if old != nil {
		r.permissions = ownerAccess // nobody else may open it before it has the old file's group
	}
	folder, base := filepath.Split(r.target)
	// A name has 255 bytes at most.
	stem := "." + strings.ToValidUTF8(base[:min(len(base), 200)], "") + ".tutti-"
	removeAbandoned(folder, stem)
	if err := r.create(folder + stem); err != nil {
		return nil, classify(err)
	}
	if err := r.takeAfter(old); err != nil {
		return nil, errors.Join(classify(err), r.Discard())
	}
	return r, nil
}

// replaceable follows path to a regular file that may be written, or to a name that is free.
func replaceable(path string) (target string, old fs.FileInfo, err error) {
	for range maxLinks {
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil, nil
		case err != nil:
			return "", nil, err
		case info.Mode().IsRegular():
			// Renaming asks only the folder, and would get past a file that has been made read-only.
			f, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return "", nil, err
			}
			return path, info, f.Close()
		case info.Mode()&fs.ModeSymlink == 0:
			return "", nil, errs.New(errs.BadFile, "%s is a folder, a device, a pipe or a socket, which cannot be replaced", path)
		}
		link, err := os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(link) {
			folder, _ := filepath.Split(path)
			link = folder + link // cleaning it would change what ".." means after a link
		}
		path = link
	}
	return "", nil, &fs.PathError{Op: "open", Path: path, Err: syscall.ELOOP}
}

const temporarySuffix = ".tmp"

// create tries again if another writer's removeAbandoned has come between the making of the file and its lock.
func (r *Replacement) create(stem string) (err error) {
	for {
		r.path = stem + rand.Text() + temporarySuffix
		r.held, err = os.OpenFile(r.path, os.O_RDWR|os.O_CREATE|os.O_EXCL, r.permissions)
		if err != nil {
			return fmt.Errorf("cannot make the new file in its folder: %w", err)
		}
		if claim(r.held) {
			if _, err := os.Lstat(r.path); !errors.Is(err, fs.ErrNotExist) {
				return nil
			}
		}
		if err := r.Discard(); err != nil {
			return err
		}
	}
}

// takeAfter settles the final permissions, and lends the owner those that the other ranks need meanwhile.
func (r *Replacement) takeAfter(old fs.FileInfo) error {
	made, err := r.held.Stat()
	if err != nil {
		return err
	}
	r.permissions = made.Mode().Perm()
	if old != nil {
		r.permissions = old.Mode().Perm()
		if !inheritOwner(r.held, old) {
			r.permissions &= 0o707 | r.permissions<<3 // another group gets no more than everybody had
		}
	}
	return r.chmod(made.Mode().Perm() | ownerAccess)
}

// chmod asks for no change that is not needed, as some file systems refuse all.
func (r *Replacement) chmod(permissions fs.FileMode) error {
	info, err := r.held.Stat()
	if err != nil || info.Mode().Perm() == permissions {
		return err
	}
	return r.held.Chmod(permissions)
}

// removeAbandoned does what it can: a file that it leaves costs only space.
func removeAbandoned(folder, stem string) {
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && strings.HasPrefix(name, stem) && strings.HasSuffix(name, temporarySuffix) {
			removeUnclaimed(folder + name)
		}
	}
}

// Name returns the name under which all ranks open the new file.
func (r *Replacement) Name() string {
	if r.prefix == "" && !filepath.IsAbs(r.path) && filepath.VolumeName(r.path) == "" {
		return "./" + r.path // so that no part of it is taken for a prefix
	}
	return r.prefix + r.path
}

// Commit gives the new file its name, and moves that to storage. All ranks have closed it, and so synced it.
// If it cannot be renamed, it is discarded.
func (r *Replacement) Commit() error {
	err := r.chmod(r.permissions)
	if err == nil {
		err = renameHeld(r.held, r.path, r.target)
	}
	if err != nil {
		return errors.Join(classify(err), r.Discard())
	}
	target, err := absolute(r.target)
	if err != nil {
		return err
	}
	return classify(host{}.syncEntry(target))
}

// Discard removes the new file, and leaves the old one.
func (r *Replacement) Discard() error {
	_ = r.held.Close() // its contents no longer matter
	if err := os.Remove(r.path); !errors.Is(err, fs.ErrNotExist) {
		return classify(err)
	}
	return nil
}

// Watch returns a function that reports whether a name, as for Open, has come to mean another file meanwhile.
func Watch(name string) (replaced func() bool) {
	_, path, _ := parseName(name, false)
	before, errBefore := os.Stat(path)
	return func() bool {
		after, err := os.Stat(path)
		if errBefore != nil || err != nil {
			return (errBefore == nil) != (err == nil)
		}
		// A number that has been freed may go to a later file.
		return !os.SameFile(before, after) || !before.ModTime().Equal(after.ModTime())
	}
}
