package shm

import (
	"sync"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// InProcess returns connected endpoints for ranks that are goroutines, one for
// each of the sorted peer numbers.
func InProcess(members []int) []*Endpoint {
	ranks := make([]localRank, len(members))
	endpoints := make([]*Endpoint, len(members))
	for i := range endpoints {
		endpoints[i] = newEndpoint(&heap{ranks, i}, members, i)
	}
	return endpoints
}

type localRank struct {
	box  mailbox
	wake func() // set before the rank first stores asleep, and read only after a load of that

	mu    sync.Mutex
	rings map[int][]byte // incoming, by producer
}

// heap is the medium of goroutines. The race detector sees all of it.
type heap struct {
	ranks []localRank
	me    int
}

func (h *heap) ringMemory(from, to int) []byte {
	r := &h.ranks[to]
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rings == nil {
		r.rings = map[int][]byte{}
	}
	if r.rings[from] == nil {
		r.rings[from] = make([]byte, geometryFor(len(h.ranks)).ringSize())
	}
	return r.rings[from]
}

func (h *heap) mailbox(rank int) *mailbox       { return &h.ranks[rank].box }
func (h *heap) listen(wake func(), _ func(int)) { h.ranks[h.me].wake = wake }
func (h *heap) ringBell(rank int)               { h.ranks[rank].wake() }
func (h *heap) close() error                    { return nil }

func (h *heap) expose(mem []byte) transport.Region {
	return transport.Region{Address: addressOf(mem)}
}

func (h *heap) copy(_ int, local []byte, remote transport.Region, offset int, write bool) error {
	// The owner's request holds the memory, which has escaped to the heap and so does not move.
	address := uintptr(remote.Address) + uintptr(offset)
	exchange(local, unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), len(local)), write)
	return nil
}

func addressOf(mem []byte) uint64 { return uint64(uintptr(unsafe.Pointer(unsafe.SliceData(mem)))) }

// exchange copies between this rank's memory and a view of the peer's.
func exchange(local, remote []byte, write bool) int {
	if write {
		return datatype.Move(remote, local)
	}
	return datatype.Move(local, remote)
}
