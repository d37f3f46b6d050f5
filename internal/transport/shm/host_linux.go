package shm

import (
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/shmem"
)

// HostConfig describes the processes of one host.
type HostConfig struct {
	Members []int // their peer numbers, sorted
	Self    int
	// Door is this rank's own. The first member shares the arena at it.
	Door      *shmem.Door
	FirstDoor string // the name of the first member's
	// Launcher is the id of a process from which all members descend, or 0.
	Launcher int
	// NoCrossCopies keeps the ranks from asking the kernel to copy between them.
	NoCrossCopies bool
	// Fail ends this rank, which cannot wake a peer.
	Fail func(error)
}

// host is the medium of processes. The arena starts with every member's
// mailbox and every pair's ring; a page costs memory once it is touched.
type host struct {
	arena     *shmem.Arena
	mem       []byte
	ranks     int
	me        int
	bell      *bell
	lifelines shmem.Lifelines   // between the first member and each other one
	windows   map[uint64][]byte // mapped parts of the arena, by number
	heat      heat
	fail      func(error)
	refused   bool // the kernel does not copy between these processes
}

// Join connects the members of a host, all of which call it at once.
func Join(c HostConfig) (*Endpoint, *shmem.Arena, error) {
	if len(c.Members) > MaxRanks {
		return nil, nil, fmt.Errorf("%d ranks on one host, and the limit is %d", len(c.Members), MaxRanks)
	}
	h := &host{ranks: len(c.Members), me: slices.Index(c.Members, c.Self), windows: map[uint64][]byte{}, heat: heat{}, refused: c.NoCrossCopies}
	size := h.ringOffset(0, h.ranks)
	var err error
	if h.me > 0 {
		h.arena, h.lifelines, err = shmem.Fetch(c.FirstDoor, h.me)
	} else if h.arena, err = shmem.Create(size); err == nil {
		h.lifelines, err = c.Door.Share(h.arena, h.ranks-1)
	}
	if err != nil {
		return nil, nil, err
	}
	h.mem, h.fail = h.arena.Reserved(), c.Fail
	box := h.mailbox(h.me)
	if h.bell, err = newBell(&box.bell); err != nil {
		return nil, nil, err
	}
	box.pid, box.pidSpace = uint64(os.Getpid()), pidSpace()
	if c.Launcher > 0 && !h.refused {
		// Yama lets only ancestors copy from a process, unless it names another family. Other kernels refuse the call.
		_ = unix.Prctl(unix.PR_SET_PTRACER, uintptr(c.Launcher), 0, 0, 0)
	}
	return newEndpoint(h, c.Members, h.me), h.arena, nil
}

func (h *host) ringOffset(from, to int) int {
	return h.ranks*mailboxSpace + (to*h.ranks+from)*geometryFor(h.ranks).ringSize()
}

func (h *host) ringMemory(from, to int) []byte {
	return h.mem[h.ringOffset(from, to):h.ringOffset(from+1, to)]
}

func (h *host) mailbox(rank int) *mailbox {
	return (*mailbox)(unsafe.Pointer(&h.mem[rank*mailboxSpace])) // aligned, and free of pointers
}

func (h *host) listen(wake func(), died func(rank int)) {
	go h.bell.listen(wake)
	for rank, line := range h.lifelines {
		go func() {
			if _, err := line.Read(make([]byte, 1)); !errors.Is(err, net.ErrClosed) {
				died(rank)
			}
		}()
	}
}

func (h *host) ringBell(rank int) {
	if err := h.bell.ring(&h.mailbox(rank).bell); err != nil {
		h.fail(fmt.Errorf("cannot wake a rank of its host: %w", err))
	}
}

func (h *host) close() error {
	for _, line := range h.lifelines {
		_ = line.Close()
	}
	return errors.Join(h.bell.close(), h.unmapWindows(), shmem.Unmap(h.mem))
}

// pidSpace identifies this process's namespace of process ids, or is 0.
func pidSpace() uint64 {
	var st unix.Stat_t
	_ = unix.Stat("/proc/self/ns/pid", &st)
	return st.Ino
}
