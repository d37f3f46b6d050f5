package rank

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// links is how a process reaches the rest of its job.
type links struct {
	directory  *directory
	transports []transport.Transport // the preferred one first
	arena      *shmem.Arena
}

func (r *recipe) connect(client *pmi.Client) (l links, err error) {
	mine := card{Transport: r.Transport, TLS: r.TLS, Check: r.Check, Traced: r.Trace != ""}
	mine.Name, _ = os.Hostname()
	mine.Device = fastDevice("/sys")
	host, err := openHost(&mine)
	if err != nil {
		return l, err
	}
	defer host.close()
	if l.directory, err = r.meetWithTuning(client, mine); err != nil {
		return l, err
	}
	if err := host.join(r, client, &l); err != nil {
		return l, fmt.Errorf("sharing memory: %w", err)
	}
	if len(l.directory.Islands) == 1 && r.Transport != "ofi" {
		return l, nil
	}
	listener, own, err := r.listen(len(l.directory.Hosts) > 1)
	if err != nil {
		return l, fmt.Errorf("listening on %s: %w", mine.Name, err)
	}
	place, err := r.openFabric(client.Rank(), l.directory, &own)
	if err != nil {
		return l, errors.Join(fmt.Errorf("on %s: %w", mine.Name, err), listener.Close())
	}
	ports, err := meet(client, "port", own, newPortList)
	if err != nil {
		return l, errors.Join(err, listener.Close())
	}
	if notice := r.slowNetworkNotice(l.directory, own.Provider); notice != "" && client.Rank() == 0 {
		fmt.Fprintln(os.Stderr, "tutti:", notice)
	}
	network, err := r.network(client.Rank(), l.directory, ports, listener, place, failRank(client))
	l.transports = append(l.transports, network)
	return l, err
}

// listen stays on loopback unless the job has other hosts.
func (r *recipe) listen(otherHosts bool) (listener net.Listener, own port, err error) {
	only := tcp.Loopback
	own.Addresses = []netip.Addr{only}
	if otherHosts {
		if own.Addresses, err = tcp.HostAddresses(r.Interface); err != nil {
			return nil, own, err
		}
		only = netip.Addr{}
		if tcp.Selects(r.Interface) {
			only, own.Addresses = own.Addresses[0], own.Addresses[:1]
		}
	}
	listener, own.Number, err = tcp.Listen(only)
	return listener, own, err
}

// network returns TCP, or the fabric if the rank has a place there. TCP is then its lifelines.
func (r *recipe) network(self int, d *directory, ports *portList, listener net.Listener, place transport.FabricPlace, fail func(error)) (transport.Transport, error) {
	addresses := func(peer int) []netip.AddrPort { return ports.routes(self, peer) }
	network, err := tcp.New(tcp.Config{
		Self: self, Size: len(d.IslandOf), Secret: d.Secret, TLS: r.TLS, Listener: listener, Addresses: addresses, OutOfFiles: fail,
	})
	switch {
	case err != nil:
		return nil, err
	case place != nil:
		return place.Join(ports.OnFabric, network), nil
	}
	return network, nil
}
