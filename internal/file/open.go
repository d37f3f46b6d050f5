package file

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Open is collective over c. The context of c bounds the wait for the other ranks to arrive.
func Open(call string, c *comm.Comm, name string, mode Mode, info map[string]string, refusal error) (*File, error) {
	return openOn(host{}, call, c, name, mode, info, refusal)
}

func openOn(sys system, call string, c *comm.Comm, name string, mode Mode, info map[string]string, refusal error) (*File, error) {
	defer c.Measure(call).End()
	private, err := c.Private()
	if err != nil {
		return nil, c.Explain(call, err)
	}
	f := &File{comm: private, party: partyOf(private), name: name, mode: mode, view: defaultView(), workers: make(chan struct{}, maxWorkers)}
	f.storage.system, f.storage.readable = sys, mode&WriteOnly == 0
	private.Reached(comm.Sync{Step: comm.Opening})
	if err := f.open(c, info, refusal); err != nil {
		if f.storage.raw != nil {
			_ = f.storage.close(false) // nothing has been written
		}
		return nil, c.Explain(call, err)
	}
	private.OwnedBy("the file " + strconv.Quote(filepath.Base(name)))
	private.Opened(call, comm.HoldFile)
	private.Reached(comm.Sync{Step: comm.Open})
	return f, nil
}

func (f *File) open(c *comm.Comm, info map[string]string, refusal error) error {
	f.adopt(defaultHints().with(info, f.comm.Size()), info)
	prefix, path, err := parseName(f.name, f.mode&Create != 0)
	if err == nil {
		f.storage.path, err = absolute(path)
	}
	same := append(f.hints.same(), comm.Same{Name: "the mode", Value: int64(f.mode)})
	if err := f.comm.Arrive(c, errors.Join(refusal, err, f.mode.check()), same...); err != nil {
		return err
	}
	if err := f.openOnAll(path, permissionsOf(info)); err != nil {
		return err
	}
	if prefix == "" {
		prefix = strings.TrimSuffix(os.Getenv("ROMIO_FSTYPE_FORCE"), ":")
	}
	// The ranks on an NFS server see a local file, and must lock it too.
	found := []int64{bit(prefix == "nfs" || prefix != "ufs" && f.storage.system.onNFS(path)), bit(f.storage.newEntry)}
	found = append(found, bit(!f.storage.raw.isLocal()))
	if err := f.comm.Allreduce(found, reduce.Max); err != nil {
		return err
	}
	f.storage.locks = found[0] != 0
	f.storage.local = found[2] == 0 && !f.storage.locks
	if found[1] != 0 {
		f.createdWith = new(permissionsOf(info))
	}
	return f.startPointers()
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// ownerAccess is what the other ranks need to open a file that the first has created.
const ownerAccess fs.FileMode = 0o600

// openOnAll lets only the first rank create the file, or Exclusive would fail on the others.
func (f *File) openOnAll(path string, permissions fs.FileMode) (err error) {
	s, first := &f.storage, f.comm.Rank() == 0
	if first {
		s.raw, s.newEntry, err = s.system.open(path, f.mode.flags(true), permissions|ownerAccess)
	}
	err = f.comm.Agree(classify(err))
	if err == nil {
		if !first {
			err = f.openCreated(path, permissions)
		}
		err = f.comm.Agree(classify(err))
	}
	var own error
	if lent := ownerAccess &^ permissions; s.newEntry && lent != 0 {
		own = s.withdraw(lent)
	}
	if err != nil {
		return err
	}
	return f.comm.Agree(own)
}

// openCreated opens a file that the first rank has opened. An NFS client may remember that
// the name was missing, but has to ask the server when it is told to create it.
func (f *File) openCreated(path string, permissions fs.FileMode) (err error) {
	s := &f.storage
	s.raw, _, err = s.system.open(path, f.mode.flags(false), 0)
	if errors.Is(err, fs.ErrNotExist) && f.mode&Create != 0 && s.system.onNFS(folderOf(s.path)) {
		s.raw, _, err = s.system.open(path, f.mode.flags(false)|os.O_CREATE, permissions)
	}
	return err
}

// startPointers is collective, and is the last step of Open.
func (f *File) startPointers() (err error) {
	f.words, err = newWords(f.comm)
	if err != nil {
		return err
	}
	if f.mode&Append != 0 {
		f.position, err = f.storage.size()
		if err == nil && f.comm.Rank() == 0 {
			err = f.setShared(f.position)
		}
	}
	if err = f.comm.Agree(err); err != nil {
		return errors.Join(err, f.words.leave(err))
	}
	return nil
}
