package tcp

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// MaxAddresses bounds how many of a host's addresses its peers try.
const MaxAddresses = 16

// Loopback is where the ranks of a job on one host listen.
var Loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// HostAddresses returns this host's addresses that another host might reach,
// IPv4 first. Choice, unless empty, lists the interfaces or subnets to use, with commas;
// or after a ^, those to leave out.
func HostAddresses(choice string) ([]netip.Addr, error) {
	list := strings.TrimPrefix(choice, "^")
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	var found []netip.Addr
	var seen []string
	for _, nic := range interfaces {
		assigned, err := nic.Addrs()
		if err != nil {
			return nil, err
		}
		for _, a := range assigned {
			prefix, err := netip.ParsePrefix(a.String())
			if address := prefix.Addr(); err == nil && nic.Flags&net.FlagUp != 0 && !address.IsLinkLocalUnicast() {
				seen = append(seen, nic.Name+" "+prefix.String())
				if listed := chosen(list, nic.Name, address); Selects(choice) && listed || !Selects(choice) && !listed && !address.IsLoopback() {
					found = append(found, address)
				}
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no address for other hosts to reach, with TUTTI_INTERFACE=%q, among: %s", choice, strings.Join(seen, ", "))
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return found[:min(len(found), MaxAddresses)], nil
}

// Selects reports whether a choice names what to use, and not what to leave out.
func Selects(choice string) bool { return choice != "" && choice[0] != '^' }

func chosen(choice, name string, address netip.Addr) bool {
	for item := range strings.SplitSeq(choice, ",") {
		item = strings.TrimSpace(item)
		if subnet, err := netip.ParsePrefix(item); item == name || item == address.String() || err == nil && subnet.Contains(address) {
			return true
		}
	}
	return false
}

// Listen listens on the address if there is one, and otherwise on all of this host's.
func Listen(only netip.Addr) (l net.Listener, port uint16, err error) {
	at := &net.TCPAddr{IP: only.AsSlice()}
	if l, err = net.ListenTCP("tcp", at); err != nil {
		return nil, 0, err
	}
	return l, l.Addr().(*net.TCPAddr).AddrPort().Port(), nil
}
