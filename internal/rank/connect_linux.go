package rank

import (
	"fmt"
	"math/big"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
)

func (r *recipe) connect(client *pmi.Client) (l links, err error) {
	door, err := shmem.OpenDoor()
	if err != nil {
		return l, err
	}
	defer func() { _ = door.Close() }()
	d, err := meet(client, card{Host: hostID(), Door: door.Name(), Cores: allowedCores()})
	if err != nil {
		return l, err
	}
	if len(d.Hosts) > 1 {
		return l, fmt.Errorf("the job spans %d hosts, and shared memory reaches only one", len(d.Hosts))
	}
	l.hostOf = d.HostOf
	host := d.HostOf[client.Rank()]
	members := d.members(host)
	if len(members) > d.Hosts[host].Cores {
		l.crowding = engine.Processes
	}
	endpoint, arena, err := shm.Join(shm.HostConfig{
		Members: members, Self: client.Rank(), Door: door, FirstDoor: d.Hosts[host].Door,
		Launcher: client.LauncherPID(), NoCrossCopies: !r.CrossCopies,
	})
	if err != nil {
		return l, fmt.Errorf("sharing memory: %w", err)
	}
	l.transports, l.arena = append(l.transports, endpoint), arena
	return l, nil
}

// hostID is equal for the processes that can reach each other's abstract
// sockets, and accept each other: one boot, one network namespace, one user.
func hostID() string {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	network, _ := os.Readlink("/proc/self/ns/net")
	name, _ := os.Hostname()
	return fmt.Sprint(name, string(boot), network, os.Geteuid())
}

func allowedCores() *big.Int {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set) // an empty set counts as crowded, which is safe
	cores := new(big.Int)
	for core, left := 0, set.Count(); left > 0; core++ {
		if set.IsSet(core) {
			cores.SetBit(cores, core, 1)
			left--
		}
	}
	return cores
}
