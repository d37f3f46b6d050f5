package dynamic

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// moveListener applies the hints ip_address and ip_port (MPI 5.0, section 11.9.5) to the
// usual listener, which it takes over. They never open the rank to a network that it is closed to.
func moveListener(usual net.Listener, addresses []netip.Addr, info map[string]string) (net.Listener, []netip.Addr, error) {
	address, number := strings.TrimSpace(info["ip_address"]), strings.TrimSpace(info["ip_port"])
	if address == "" && number == "" {
		return usual, addresses, nil
	}
	at := &net.TCPAddr{IP: usual.Addr().(*net.TCPAddr).IP}
	_ = usual.Close() // nobody knows of it
	if number != "" {
		n, err := strconv.ParseUint(number, 10, 16)
		if err != nil {
			return nil, nil, errs.New(errs.InfoValue, "ip_port is %.40q, and not a number from 0 to 65535", number)
		}
		at.Port = int(n)
	}
	if address != "" {
		ip, err := netip.ParseAddr(address)
		if err != nil || !ip.IsLoopback() && !slices.Contains(addresses, ip) {
			return nil, nil, errs.New(errs.InfoValue, "ip_address is %.60q, and this rank listens only at %v; see TUTTI_INTERFACE", address, addresses)
		}
		at.IP, addresses = ip.AsSlice(), []netip.Addr{ip}
	}
	listener, err := net.ListenTCP("tcp", at)
	if err != nil {
		return nil, nil, errs.New(errs.Port, "%w", err)
	}
	return listener, addresses, nil
}
