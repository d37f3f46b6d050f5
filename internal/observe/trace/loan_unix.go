//go:build unix

package trace

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// loanVariable holds a descriptor, and the identity of its file. Like all that begin so, a launcher within the job drops it.
const loanVariable = "PMI_TUTTI_SPOOL"

// Loan is a spool that a launcher makes for a rank, so that it outlives the rank.
type Loan struct{ *Scratch }

// NewLoan returns one, and the variable for a rank that inherits it as a descriptor.
func NewLoan(descriptor int) (l Loan, variable string, err error) {
	if l.Scratch, err = NewScratch(); err != nil {
		return l, "", err
	}
	return l, loanVariable + "=" + describeDescriptor(descriptor, int(l.Fd())), nil
}

func describeDescriptor(number, fd int) string {
	var stat unix.Stat_t
	_ = unix.Fstat(fd, &stat) // or it describes no file
	return fmt.Sprint(number, ":", stat.Dev, ":", stat.Ino)
}

// Recall closes the loan of a rank that has ended. It returns, in pieces for [Salvage.Add], any records that the trace lacks.
func (l Loan) Recall(ended time.Time, deliver func(piece []byte)) {
	defer func() { _ = l.Close() }()
	if info, err := l.Stat(); err != nil || info.Size() == 0 {
		return
	}
	_, _ = l.WriteAt(binary.LittleEndian.AppendUint64(nil, uint64(ended.UnixNano())), 8*wordStopped) // or it ends with its last record
	piece := make([]byte, areaSize)
	for offset, err := int64(0), error(nil); err == nil; offset += areaSize {
		var n int
		if n, err = l.ReadAt(piece, offset); n > 0 && (err == nil || errors.Is(err, io.EOF)) {
			deliver(piece[:n])
		}
	}
}

// BorrowSpool returns the file that the launcher has lent to this process, or nil. A script in between may have put another there.
func BorrowSpool() *os.File {
	var fd int
	text := os.Getenv(loanVariable)
	if _, err := fmt.Sscanf(text, "%d:", &fd); err != nil || describeDescriptor(fd, fd) != text {
		return nil
	}
	unix.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), "the trace's spool")
}

func mapFile(file *os.File, size int) ([]byte, error) {
	mem, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	return mem, os.NewSyscallError("mmap", err)
}

func unmapFile(mem []byte) error { return os.NewSyscallError("munmap", unix.Munmap(mem)) }

// lockFile keeps ranks that fail together from writing at once, where the file system can. Closing the file unlocks it.
func lockFile(file *os.File) {
	for unix.Flock(int(file.Fd()), unix.LOCK_EX) == unix.EINTR {
	}
}
