package shmem

import "errors"

// ErrNoProcess says that the other process of a Batch has ended.
var ErrNoProcess = errors.New("the process has ended")

// The bounds of one system call. The first is the kernel's.
const (
	maxVectors    = 1024
	maxBatchBytes = 1 << 20
)

// Batch has the kernel copy between this process and others, in order and with as few
// system calls as it can. The local memory must be on no stack. The zero Batch is empty.
type Batch struct {
	pid   int
	write bool
	size  int
	here  []localVector
	there []remoteVector
}

type localVector struct {
	base   *byte
	length int
}

type remoteVector struct {
	base   uintptr
	length int
}

// Add appends a copy of local to an address of a process or, unless write is set, from there.
// It may carry out earlier copies. After an error the batch is empty.
func (b *Batch) Add(pid int, local []byte, remote uintptr, write bool) error {
	for len(local) > 0 {
		if pid != b.pid || write != b.write || b.size == maxBatchBytes || len(b.here) == maxVectors {
			if err := b.Flush(); err != nil {
				return err
			}
			b.pid, b.write = pid, write
		}
		n := min(len(local), maxBatchBytes-b.size)
		b.here = append(b.here, localVector{&local[0], n})
		// The kernel pins pages for each remote vector, which costs a quarter of a call.
		if last := len(b.there) - 1; last >= 0 && b.there[last].base+uintptr(b.there[last].length) == remote {
			b.there[last].length += n
		} else {
			b.there = append(b.there, remoteVector{remote, n})
		}
		b.size += n
		local, remote = local[n:], remote+uintptr(n)
	}
	return nil
}

// Flush carries out the copies, and empties the batch.
func (b *Batch) Flush() error {
	if b.size == 0 {
		return nil
	}
	err := b.call()
	clear(b.here)
	b.here, b.there, b.size = b.here[:0], b.there[:0], 0
	return err
}
