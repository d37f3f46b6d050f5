package shm

import "golang.org/x/sys/unix"

// The kernel spends half of a copy between processes pinning small pages, one
// by one. So memory that keeps being copied is moved onto huge pages, once its
// copies have cost about as much as that move.
const (
	hugePage     = 2 << 20
	minHugeCopy  = maxEagerLimit // shorter messages go through a ring
	maxHugeCopy  = 8 << 20       // longer ones wait for memory instead, and moving them is a long pause
	hugeAfter    = 16 << 20      // bytes copied from or to one huge page's addresses
	hugeAgain    = 256 << 20     // and then again, since an allocator that returns memory splits its pages
	maxHugeHeats = 1 << 14
)

// heat counts the bytes exposed in each huge page's addresses.
type heat map[uint64]int

func (h heat) note(mem []byte) {
	if len(mem) < minHugeCopy || len(mem) > maxHugeCopy {
		return
	}
	if len(h) > maxHugeHeats {
		clear(h)
	}
	var hot []uint64
	start := addressOf(mem)
	for page := start / hugePage; page*hugePage < start+uint64(len(mem)); page++ {
		if h[page] += min(len(mem), hugePage); h[page] > hugeAfter {
			h[page], hot = -hugeAgain, append(hot, page)
		}
	}
	if hot != nil {
		go collapse(hot)
	}
}

// collapse changes no byte, and fails harmlessly on old kernels and on memory that is gone or cannot move.
func collapse(pages []uint64) {
	for _, page := range pages {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, uintptr(page*hugePage), hugePage, unix.MADV_COLLAPSE)
	}
}
