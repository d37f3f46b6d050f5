//go:build linux && (amd64 || arm64)

package libfabric

import (
	"cmp"
	"math/rand/v2"
)

// Rights says what registered memory is for.
type Rights uint64

// The rights. Memory that is only read may be on read-only pages.
const (
	Source      Rights = capSend | capWrite | capRemoteRead
	Destination Rights = capReceive | capRead
	Staging     Rights = capSend | capWrite | capReceive | capRead
	Target      Rights = capRemoteRead | capRemoteWrite
)

// Descriptor names local memory to its endpoint. It may be 0 unless that NeedsDescriptors.
type Descriptor uintptr

// Region is registered memory.
type Region struct {
	// Mem keeps the memory from the collector.
	Mem        []byte
	Descriptor Descriptor
	// Key names it to peers.
	Key uint64

	endpoint *Endpoint
	id       *regionID
}

// Register makes r, which is new or closed, the region of memory that is not empty, and on no stack.
func (e *Endpoint) Register(r *Region, mem []byte, rights Rights) error {
	d := e.info.domain
	s := keyInUse
	for tries := 0; s == keyInUse && tries < 64; tries++ {
		// A key that cannot be guessed is all that guards the memory. One with all bits set means none.
		key := rand.Uint64() >> (65 - 8*min(cmp.Or(d.keySize, 4), 8))
		s = statusOf(e.call(e.domain.memory.register, addressOf(e.domain), startOf(mem), uintptr(len(mem)), uintptr(rights), 0, uintptr(key), 0, addressOf(&e.opened), 0))
	}
	if s != OK {
		return s.in("fi_mr_reg")
	}
	*r = Region{Mem: mem, endpoint: e, id: e.opened}
	e.regions[r], e.opened = rights, nil
	if d.mrMode&mrEndpoint != 0 {
		if err := e.enableRegion(r.id); err != nil {
			r.Close()
			return err
		}
	}
	r.Descriptor, r.Key = r.id.descriptor, r.id.key // only now final
	return nil
}

func (e *Endpoint) enableRegion(id *regionID) error {
	if err := e.bind(&id.fid, &e.endpoint.fid, 0); err != nil {
		return err
	}
	return e.enable(&id.fid)
}

// Close ends the registration, unless it has ended. No operation may be using it.
func (r *Region) Close() {
	if r.id != nil {
		r.endpoint.call(r.id.ops.close, addressOf(r.id))
		delete(r.endpoint.regions, r)
		r.id, r.Mem = nil, nil
	}
}
