//go:build linux && (amd64 || arm64)

package ofi

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/tutti-mpi/tutti/internal/libfabric"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// The most operations that a rank has pending with its provider.
const (
	maxSends    = 256
	maxReceives = 64
)

// Open opens an endpoint on the provider that libfabric prefers, among those that FI_PROVIDER allows.
func Open(c transport.FabricConfig) (transport.FabricPlace, error) {
	if err := libfabric.Load(libfabric.Job{ID: c.Job, Size: c.Size}); err != nil {
		return nil, err
	}
	endpoint, err := libfabric.Open(libfabric.Request{Peers: c.Size, Addresses: c.Addresses, Sends: maxSends, Receives: maxReceives})
	if err != nil {
		return nil, err
	}
	t := &Transport{config: c, endpoint: endpoint, cookie: binary.LittleEndian.Uint64(c.Job[:]), links: map[int]*link{}}
	if err := t.prepare(); err != nil {
		return nil, errors.Join(fmt.Errorf("libfabric's provider %s: %w", endpoint.Provider, err), t.Close())
	}
	return t, nil
}

func (t *Transport) prepare() (err error) {
	e := t.endpoint
	if t.name, err = e.Name(); err != nil {
		return err
	}
	t.buffers = pool{endpoint: e, size: min(usualPacket, e.MaxMessage) &^ 63}
	if t.buffers.size < e.Prefix+minPacket || e.Sends == 0 || e.Receives == 0 {
		return fmt.Errorf("it takes %d sends and %d receives of %d bytes, which is too little", e.Sends, e.Receives, e.MaxMessage)
	}
	if err := t.buffers.grow(e.Receives + growth); err != nil {
		return err
	}
	t.operations = make([]operation, e.Receives+e.Sends)
	for i := range t.operations {
		if op := &t.operations[i]; i < e.Receives {
			op.buffer, t.spent = t.buffers.take(), append(t.spent, op)
		} else {
			t.idle = append(t.idle, op)
		}
	}
	for kind, number := range numbers {
		t.maxAtomic[kind] = e.MaxAtomic(number)
	}
	if e.WaitFD >= 0 {
		t.alarm, err = transport.NewAlarm(e.WaitFD)
	}
	return err
}

// Address implements transport.FabricPlace.
func (t *Transport) Address() []byte { return t.name }

// Provider implements transport.FabricPlace.
func (t *Transport) Provider() string { return t.endpoint.Provider }

// Join implements transport.FabricPlace.
func (t *Transport) Join(names [][]byte, lifelines transport.Transport) transport.Fabric {
	t.names, t.lifelines = names, lifelines
	return t
}

// Close implements transport.Transport.
func (t *Transport) Close() (err error) {
	if t.nap != nil {
		t.nap.Stop()
		t.inspection.Stop()
	}
	if t.alarm != nil {
		err = t.alarm.Close()
		t.waker.Wait()
	}
	if t.lifelines != nil {
		err = errors.Join(err, t.lifelines.Close())
	}
	return errors.Join(err, t.endpoint.Close(), t.buffers.close())
}

// Describe returns the release of libfabric, and the name and the devices of each provider that Open could use, best first.
func Describe() (release string, providers [][2]string, err error) {
	if err := libfabric.Load(libfabric.Job{}); err != nil {
		return "", nil, err
	}
	for _, p := range libfabric.Providers() {
		providers = append(providers, [2]string{p.Name, strings.Join(p.Devices, ", ")})
	}
	return libfabric.Release(), providers, nil
}
