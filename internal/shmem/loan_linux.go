package shmem

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// Neighborhood is equal in processes that may be able to borrow from each other: those of one boot, namespace of ids and user.
func Neighborhood() uint64 {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	_, namespace := Identity()
	h := fnv.New64a()
	fmt.Fprint(h, string(boot), namespace, os.Geteuid())
	return h.Sum64()
}

func (t Ticket) name() string { return fmt.Sprintf("tutti-loan-%016x", t.Token) }

// Lend maps size bytes, and keeps a descriptor open for the borrower until Withdraw.
func Lend(size int) (l *Loan, err error) {
	if ulimit.FileSize() < int64(size) { // the kernel would send SIGXFSZ
		return nil, unix.EFBIG
	}
	l = &Loan{Ticket: Ticket{PID: os.Getpid(), Token: rand.Uint64()}, open: true}
	if l.FD, err = unix.MemfdCreate(l.name(), unix.MFD_CLOEXEC); err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	if err = errors.Join(unix.Fchmod(l.FD, 0o600), unix.Ftruncate(l.FD, int64(size))); err == nil {
		l.Mem, err = mapShared(l.FD, 0, size, 0)
	}
	if err != nil {
		l.Withdraw()
		return nil, err
	}
	return l, nil
}

// Withdraw makes the ticket void, and leaves the mappings. A second call does nothing.
func (l *Loan) Withdraw() {
	if l.open {
		l.open = false
		_ = unix.Close(l.FD)
	}
}

// Borrow maps a loan of this user's. It opens nothing before it knows that to be the loan, since a ticket could name any file.
func Borrow(t Ticket, size int) ([]byte, error) {
	place, err := unix.Open(fmt.Sprintf("/proc/%d/fd/%d", t.PID, t.FD), unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("open", err)
	}
	defer func() { _ = unix.Close(place) }()
	path := fmt.Sprint("/proc/self/fd/", place)
	var st unix.Stat_t
	target, _ := os.Readlink(path)
	if target != "/memfd:"+t.name()+" (deleted)" || unix.Fstat(place, &st) != nil || int(st.Uid) != os.Geteuid() || st.Size != int64(size) {
		return nil, errors.New("the ticket names no loan of this user's and of this size")
	}
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("open", err)
	}
	defer func() { _ = unix.Close(fd) }()
	return mapShared(fd, 0, size, 0)
}
