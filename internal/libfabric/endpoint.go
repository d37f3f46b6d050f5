//go:build linux && (amd64 || arm64)

package libfabric

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"unsafe"
)

// Request says what an endpoint is for.
type Request struct {
	Peers int
	// Addresses are this host's. A provider that has IP addresses uses one of them if it can.
	Addresses []netip.Addr
	// Sends and Receives are the most operations of each kind that the caller would like to have pending.
	Sends, Receives int
}

// Traits is what an endpoint's provider offers and demands.
type Traits struct {
	Provider string
	// Sends, which include remote accesses, and Receives must never be exceeded, or completions could be lost.
	Sends, Receives int
	// Each message starts with Prefix bytes that are the provider's. They count towards MaxInject and MaxMessage.
	Prefix, MaxInject, MaxMessage int
	MaxAccess                     int // bytes in one read or write
	MaxOrdered                    int // bytes up to which atomics to one peer take effect in their order
	// NeedsDescriptors says that local memory must be registered too.
	NeedsDescriptors bool
	// Pins says that a registration locks pages, and so takes long.
	Pins bool
	// VirtualAddresses says that a peer names registered memory by its address, and not by an offset from 0.
	VirtualAddresses bool
	// WaitFD becomes readable when there may be progress to make, after MaySleep. It is -1 if there is none.
	WaitFD int
}

// Endpoint is a process's place on the network. Its methods, and those of its regions, must not overlap.
// Nothing moves unless Completions is called, not even what peers do to this one's memory.
type Endpoint struct {
	Traits
	caller

	info     *info
	fabric   *fabricID
	domain   *domainID
	av       *avID
	cq       *cqID
	endpoint *endpointID
	regions  map[*Region]Rights

	// The library writes these.
	completions [32]Completion
	failure     errorEntry
	opened      *regionID
}

// Address names a peer to one endpoint.
type Address uint64

// Open needs Load.
func Open(r Request) (e *Endpoint, err error) {
	e = &Endpoint{regions: map[*Region]Rights{}}
	asGuest(func() {
		if e.info, err = choose(r.Addresses); err != nil {
			return
		}
		e.Provider = e.info.providerName()
		if err = e.open(&r); err != nil {
			err = fmt.Errorf("libfabric's provider %s: %w", e.Provider, err)
		}
	})
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// bounded keeps a size that means "no limit" within an int.
func bounded(size uintptr) int { return int(min(size, math.MaxInt)) }

// The results of these calls are fields of e, which is on the heap.
func (e *Endpoint) open(r *Request) error {
	i := e.info
	e.Sends, e.Receives = min(r.Sends, bounded(i.tx.size)), min(r.Receives, bounded(i.rx.size))
	if s := callRarely(lib.openFabric, addressOf(i.fabric), addressOf(&e.fabric), 0); s != OK {
		return s.in("fi_fabric")
	}
	if s := callRarely(e.fabric.calls.domain, addressOf(e.fabric), addressOf(i), addressOf(&e.domain), 0); s != OK {
		return s.in("fi_domain")
	}
	av := avAttr{kind: i.domain.avType, count: uintptr(r.Peers)}
	if s := callRarely(e.domain.calls.openAV, addressOf(e.domain), uintptr(unsafe.Pointer(&av)), addressOf(&e.av), 0); s != OK {
		return s.in("fi_av_open")
	}
	if err := e.openCQ(); err != nil {
		return err
	}
	if s := callRarely(e.domain.calls.endpoint, addressOf(e.domain), addressOf(i), addressOf(&e.endpoint), 0); s != OK {
		return s.in("fi_endpoint")
	}
	if err := errors.Join(e.bind(&e.endpoint.fid, &e.av.fid, 0), e.bind(&e.endpoint.fid, &e.cq.fid, capSend|capReceive)); err != nil {
		return err
	}
	if err := e.enable(&e.endpoint.fid); err != nil {
		return err
	}
	e.MaxMessage, e.MaxAccess = e.limit(optionMaxMessage, i.endpoint.maxMessage), e.limit(optionMaxRMA, i.endpoint.maxMessage)
	if !dropsSendsWhenFull(e.Provider, lib.loaded) {
		e.MaxInject = e.limit(optionMaxInject, i.tx.injectSize)
	}
	e.MaxOrdered = bounded(min(i.endpoint.maxRAW, i.endpoint.maxWAR, i.endpoint.maxWAW))
	if i.mode&modePrefix != 0 {
		e.Prefix = bounded(i.endpoint.prefixSize)
	}
	mode := i.domain.mrMode
	e.NeedsDescriptors, e.Pins, e.VirtualAddresses = mode&mrLocal != 0, mode&(mrLocal|mrAllocated) != 0, mode&mrVirtualAddress != 0
	return nil
}

// These providers hand out a descriptor that is no good to sleep on. That of psm has no device behind it, and efa's stays readable.
var falseDescriptors = []string{"psm2", "psm3", "efa"}

// openCQ makes one queue for all completions, with a descriptor to sleep on if the provider has such.
func (e *Endpoint) openCQ() error {
	const failedInjections = 64 // which complete, though the others do not
	e.WaitFD = -1
	attr := cqAttr{size: uintptr(e.Sends + e.Receives + failedInjections), format: cqFormatMessage, wait: waitFD}
	open := func() Status {
		return callRarely(e.domain.calls.openCQ, addressOf(e.domain), uintptr(unsafe.Pointer(&attr)), addressOf(&e.cq), 0)
	}
	if core, _, _ := strings.Cut(e.Provider, ";"); slices.Contains(falseDescriptors, core) || open() != OK {
		attr.wait, e.cq = waitNone, nil
		return open().in("fi_cq_open")
	}
	var fd int32
	if callRarely(e.cq.ops.control, addressOf(e.cq), controlGetWait, uintptr(unsafe.Pointer(&fd))) == OK {
		e.WaitFD = int(fd)
	}
	return nil
}

// limit returns a limit for one kind of operation, where a provider has told only the largest.
func (e *Endpoint) limit(option, general uintptr) int {
	const since = 1<<16 | 22 // before, these numbers were free to mean anything
	var value uintptr
	size := unsafe.Sizeof(value)
	if lib.loaded >= since && callRarely(e.endpoint.calls.option, addressOf(e.endpoint), 0, option, uintptr(unsafe.Pointer(&value)), uintptr(unsafe.Pointer(&size))) == OK {
		general = min(general, value)
	}
	return bounded(general)
}

func (c *caller) bind(f, to *fid, flags uintptr) error {
	return statusOf(c.call(f.ops.bind, addressOf(f), addressOf(to), flags)).in("fi_bind")
}

func (c *caller) enable(f *fid) error {
	return statusOf(c.call(f.ops.control, addressOf(f), controlEnable, 0)).in("fi_enable")
}

// Name returns what peers pass to Insert.
func (e *Endpoint) Name() ([]byte, error) {
	name := make([]byte, 1024)
	size := len(name)
	s := callRarely(e.endpoint.naming.name, addressOf(e.endpoint), uintptr(unsafe.Pointer(&name[0])), uintptr(unsafe.Pointer(&size)))
	return name[:min(size, len(name))], s.in("fi_getname")
}

// Insert makes a peer known.
func (e *Endpoint) Insert(name []byte) (Address, error) {
	address := Address(anyAddress)
	s := callRarely(e.av.calls.insert, addressOf(e.av), uintptr(unsafe.Pointer(&name[0])), 1, uintptr(unsafe.Pointer(&address)), 0, 0)
	if s == OK && address == Address(anyAddress) {
		return 0, fmt.Errorf("libfabric's provider %s does not take its address", e.Provider)
	}
	return address, s.in("fi_av_insert")
}

// Close drops all pending operations, and closes the regions too.
func (e *Endpoint) Close() (err error) {
	// A region that peers reach through the endpoint must go before it. Any other goes after, as operations may use it until then.
	for r, rights := range e.regions {
		if rights&capRemoteRead != 0 && e.info.domain.mrMode&mrEndpoint != 0 {
			r.Close()
		}
	}
	err = closeID(e.endpoint)
	for r := range e.regions {
		r.Close()
	}
	err = errors.Join(err, closeID(e.cq), closeID(e.av), closeID(e.domain), closeID(e.fabric))
	offers{e.info}.free()
	return err
}

// closeID is sound as each of these starts with a fid.
func closeID[T endpointID | cqID | avID | domainID | fabricID](id *T) error {
	if id == nil {
		return nil
	}
	return callRarely((*fid)(unsafe.Pointer(id)).ops.close, addressOf(id)).in("fi_close")
}
