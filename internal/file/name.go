package file

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// prefixes are the file systems that ROMIO lets a name start with, as in "nfs:data". Any other colon is part of the path.
var prefixes = []string{"daos", "gpfs", "ime", "lustre", "nfs", "panfs", "pvfs2", "quobyte", "testfs", "ufs", "xfs"}

// parseName takes the prefix off a name. Unless the file is to be created, a name
// that exists only with its prefix is a path as it stands.
func parseName(name string, create bool) (prefix, path string, err error) {
	prefix, path, found := strings.Cut(name, ":")
	if !found || !slices.Contains(prefixes, prefix) || !create && existsOnlyAs(name, path) {
		prefix, path = "", name
	}
	if path == "" || strings.ContainsRune(path, 0) {
		return "", "", errs.New(errs.BadFile, "%q is empty or has a zero byte", name)
	}
	return prefix, path, nil
}

func existsOnlyAs(name, other string) bool {
	if _, err := os.Lstat(other); !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	_, err := os.Lstat(name)
	return err == nil
}

func absolute(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	// Cleaning the path would change what ".." means after a symbolic link.
	dir, err := os.Getwd()
	return dir + string(filepath.Separator) + path, classify(err)
}

// folderOf returns the folder that holds the file to which an absolute path leads.
func folderOf(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, _ := filepath.Split(path)
	return folder
}

// Delete removes a file that is not a folder.
func Delete(name string) error {
	_, path, err := parseName(name, false)
	if err != nil {
		return err
	}
	return remove(path)
}

func remove(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return errs.New(errs.BadFile, "%s is a folder", path)
	}
	return classify(os.Remove(path))
}
