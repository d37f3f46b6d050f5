package rank

import (
	"errors"
	"net"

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
	if len(d.Islands) == 1 {
		return d, transports, nil
	}
	listeners, ports := make([]net.Listener, n), make([]port, n)
	for i := 0; i < n && err == nil; i++ {
		listeners[i], ports[i], err = r.listen(false)
	}
	list, _ := newPortList(ports)
	var networks []transport.Transport
	for i, listener := range listeners {
		if err == nil {
			var network transport.Transport
			if network, err = r.network(i, d, list, listener, fail); err == nil {
				networks, transports[i] = append(networks, network), append(transports[i], network)
			}
		} else if listener != nil {
			_ = listener.Close()
		}
	}
	if err != nil {
		for _, network := range networks {
			err = errors.Join(err, network.Close())
		}
	}
	return d, transports, err
}
