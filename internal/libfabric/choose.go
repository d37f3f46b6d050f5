//go:build linux && (amd64 || arm64)

package libfabric

import (
	"fmt"
	"iter"
	"net/netip"
	"os"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	neededCaps = capMessages | capRMA
	usualModes = modeContext | modeContext2 | modeAsyncIOV | modeRxCQData
)

// offers is a list of the library's, best first.
type offers struct{ first *info }

func (o offers) all() iter.Seq[*info] {
	return func(yield func(*info) bool) {
		for i := o.first; i != nil && yield(i); i = i.next {
		}
	}
}

func (o offers) free() { _ = callRarely(lib.freeInfo, addressOf(o.first)) } // it returns void

func (i *info) providerName() string { return unix.BytePtrToString(i.fabric.provider) }

// ip is not valid for a network that has addresses of its own.
func (i *info) ip() netip.Addr {
	switch {
	case i.source == nil:
	case i.addressFormat == formatIPv4:
		return netip.AddrFrom4((*unix.RawSockaddrInet4)(unsafe.Pointer(i.source)).Addr)
	case i.addressFormat == formatIPv6:
		return netip.AddrFrom16((*unix.RawSockaddrInet6)(unsafe.Pointer(i.source)).Addr)
	}
	return netip.Addr{}
}

// ask lists the reliable, connectionless endpoints that have the capabilities, and demand no more than the modes.
// It asks for no order of messages or of copies, which some providers lack.
func ask(caps, modes uint64) (o offers) {
	hints := lib.copyInfo(nil)
	defer offers{hints}.free()
	hints.caps, hints.mode, hints.endpoint.kind = caps, modes, endpointRDM
	if caps&capAtomic != 0 {
		hints.tx.order, hints.rx.order = orderOfAtomics, orderOfAtomics
	}
	d := hints.domain
	d.threading, d.management = threadDomain, managementEnabled
	d.mrMode = mrLocal | mrVirtualAddress | mrAllocated | mrProviderKey | mrEndpoint
	// A plug-in can be older than the library, and is then left out of a newer interface.
	for _, version := range [...]uint32{lib.version, oldestVersion} {
		if callRarely(lib.getInfo, uintptr(version), 0, 0, 0, addressOf(hints), uintptr(unsafe.Pointer(&o.first))) == OK {
			return o
		}
	}
	return offers{}
}

// pick returns a copy of the best offer of a provider, or of the first provider if that is "". Among
// its interfaces it prefers one that has one of the addresses.
func (o offers) pick(provider string, addresses []netip.Addr) *info {
	defer o.free()
	var best *info
	for i := range o.all() {
		if unix.BytePtrToString(i.fabric.name) == "efa-direct" { // it neither retries nor introduces peers
			continue
		}
		if provider == "" {
			provider = i.providerName()
		}
		if i.providerName() == provider && (best == nil || !slices.Contains(addresses, best.ip()) && slices.Contains(addresses, i.ip())) {
			best = i
		}
	}
	if best == nil {
		return nil
	}
	return lib.copyInfo(best)
}

// hasBrokenAtomics names the providers whose atomics can hang or crash. In ofi_rxd one that fetches takes over
// the length of an earlier read or write. Before 2.5, shm frees the buffer of a visible one that does not fetch twice.
func hasBrokenAtomics(provider string, release uint32) bool {
	return strings.HasSuffix(provider, "ofi_rxd") || provider == "shm" && release < 2<<16|5
}

// dropsSendsWhenFull names the providers that report success for a send that their queue has no room for, as ofi_rxd
// does before 2.4. Injections have no completions by which to count their share of that queue, so there must be none.
func dropsSendsWhenFull(provider string, release uint32) bool {
	return strings.HasSuffix(provider, "ofi_rxd") && release < 2<<16|4
}

// choose returns the endpoint to open, which the caller frees.
func choose(addresses []netip.Addr) (*info, error) {
	// A provider that can do without a prefix is slower with one.
	for _, modes := range [...]uint64{usualModes, usualModes | modePrefix} {
		plain := ask(neededCaps, modes).pick("", addresses)
		if plain == nil {
			continue
		}
		if hasBrokenAtomics(plain.providerName(), lib.loaded) {
			return plain, nil
		}
		// Atomics are not worth another provider.
		if atomic := ask(neededCaps|capAtomic, modes).pick(plain.providerName(), addresses); atomic != nil {
			offers{plain}.free()
			return atomic, nil
		}
		return plain, nil
	}
	chosen := "on this host"
	if names := os.Getenv("FI_PROVIDER"); names != "" {
		chosen = fmt.Sprintf("for FI_PROVIDER=%q", names)
	}
	return nil, fmt.Errorf("libfabric %s has no provider with reliable messages and remote access %s; tutti info lists those that it has, and FI_LOG_LEVEL=info gives its reasons", Release(), chosen)
}

// Provider is one that this host can use.
type Provider struct {
	Name    string
	Devices []string
}

// Providers lists those that FI_PROVIDER allows and that Open would take, best first. It needs Load.
func Providers() (list []Provider) {
	asGuest(func() {
		o := ask(neededCaps, usualModes|modePrefix)
		defer o.free()
		for i := range o.all() {
			at := slices.IndexFunc(list, func(p Provider) bool { return p.Name == i.providerName() })
			if at < 0 {
				at, list = len(list), append(list, Provider{Name: i.providerName()})
			}
			if device := unix.BytePtrToString(i.domain.name); !slices.Contains(list[at].Devices, device) {
				list[at].Devices = append(list[at].Devices, device)
			}
		}
	})
	return list
}
