//go:build linux && (amd64 || arm64)

package ofi

import (
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/libfabric"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// The cache lets go of a registration after idleTicks, or sooner if it has more than these.
const (
	maxCached      = 64
	maxCachedBytes = 1 << 30
	idleTicks      = 4
)

// registration is the program's memory, registered for as long as it has users or is cached.
type registration struct {
	libfabric.Region
	transport *Transport
	rights    libfabric.Rights
	users     int
	idle      int // inspections since its last use
	cached    bool
}

// cache keeps the registrations of memory on Go's heap. An entry refers to its memory, so the collector
// cannot release that first. Nothing tells when any other memory is freed, so that is never kept.
type cache struct {
	entries []*registration // the least recently used first
	bytes   int
}

// The runtime keeps this open to other packages, with its signature. Base is 0 outside the heap.
//
//go:linkname findObject runtime.findObject
func findObject(p, refBase, refOff uintptr) (base uintptr, span unsafe.Pointer, index uintptr)

func addressOf(mem []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(mem))) }

func onHeap(mem []byte) bool {
	base, _, _ := findObject(addressOf(mem), 0, 0)
	return base != 0
}

// register returns one that starts where mem does, or nil if the system refuses.
func (t *Transport) register(mem []byte, rights libfabric.Rights) *registration {
	c := &t.cache
	for i, r := range slices.Backward(c.entries) {
		if &r.Mem[0] == &mem[0] && len(r.Mem) >= len(mem) && r.rights == rights {
			r.users, r.idle, c.entries = r.users+1, 0, append(slices.Delete(c.entries, i, i+1), r)
			return r
		}
	}
	r := t.spareRegistrations.take()
	*r = registration{transport: t, rights: rights, users: 1}
	err := t.endpoint.Register(&r.Region, mem, rights)
	if err != nil && len(c.entries) > 0 {
		c.evict(func(*registration) bool { return true })
		err = t.endpoint.Register(&r.Region, mem, rights)
	}
	if err != nil {
		return nil
	}
	if t.endpoint.Pins && rights != libfabric.Target && onHeap(mem) {
		r.cached, c.entries, c.bytes = true, append(c.entries, r), c.bytes+len(mem)
		excess := len(c.entries) - maxCached
		c.evict(func(*registration) bool {
			excess--
			return excess >= 0 || c.bytes > maxCachedBytes
		})
		t.scheduleInspection()
	}
	return r
}

// release also takes nil.
func (r *registration) release() {
	if r == nil {
		return
	}
	if r.users--; r.users == 0 && !r.cached {
		r.close()
	}
}

func (r *registration) close() {
	r.Close()
	r.transport.spareRegistrations.put(r)
}

// evict asks about each entry in turn. One that is in use is closed by its last user.
func (c *cache) evict(goes func(*registration) bool) {
	c.entries = slices.DeleteFunc(c.entries, func(r *registration) bool {
		if !goes(r) {
			return false
		}
		r.cached, c.bytes = false, c.bytes-len(r.Mem)
		if r.users == 0 {
			r.close()
		}
		return true
	})
}

func (c *cache) age() {
	c.evict(func(r *registration) bool {
		r.idle++
		return r.idle > idleTicks
	})
}

type exposure struct{ *registration }

// Expose implements transport.Fabric.
func (t *Transport) Expose(mem []byte, forWindow bool) transport.Exposure {
	if t.config.Sealed {
		return nil
	}
	rights := libfabric.Source
	if forWindow {
		rights = libfabric.Target
	}
	r := t.register(mem, rights)
	if r == nil {
		return nil
	}
	t.exposed++
	return exposure{r}
}

func (x exposure) Region() transport.Region {
	return transport.Region{Address: uint64(addressOf(x.Mem)), Shared: x.Key}
}

func (x exposure) Withdraw() {
	x.transport.exposed--
	x.release()
}
