package rank

import (
	"errors"
	"io"
	"net"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
)

// connectLocal returns the transports of n ranks in this process, by rank. Fail ends their job.
func (r *recipe) connectLocal(n int, fail func(error)) (d *directory, transports [][]transport.Transport, err error) {
	cards := make([]card, n)
	for i := range cards {
		cards[i] = card{Door: "heap", Transport: r.Transport}
	}
	if d, err = newDirectory(cards); err != nil {
		return nil, nil, err
	}
	transports = make([][]transport.Transport, n)
	for first, size := 0, islandSize(r.Transport, n); first < n; first += size {
		members := worldOf(min(first+size, n))[first:]
		for i, endpoint := range shm.InProcess(members) {
			transports[first+i] = append(transports[first+i], endpoint)
		}
	}
	if len(d.Islands) == 1 && r.Transport != "ofi" {
		return d, transports, nil
	}
	listeners, ports, places := make([]net.Listener, n), make([]port, n), make([]transport.FabricPlace, n)
	for i := 0; i < n && err == nil; i++ {
		if listeners[i], ports[i], err = r.listen(false); err == nil {
			places[i], err = r.openFabric(i, d, &ports[i])
		}
		if err == nil && i > 0 && ports[i].Provider == "shm" { // they would share mappings, of which it keeps no count
			err = errs.New(errs.Arg, "libfabric's provider shm crashes with several ranks in one process; choose another with FI_PROVIDER")
		}
	}
	list, _ := newPortList(ports) // they have one provider, unless err is set
	var opened []io.Closer
	for i, listener := range listeners {
		var network transport.Transport
		if err == nil {
			network, err = r.network(i, d, list, listener, places[i], fail)
		} else if listener != nil {
			opened = append(opened, listener)
		}
		if network != nil {
			opened, transports[i] = append(opened, network), append(transports[i], network)
		} else if places[i] != nil {
			opened = append(opened, places[i])
		}
	}
	if err != nil {
		for _, c := range opened {
			err = errors.Join(err, c.Close())
		}
	}
	return d, transports, err
}
