package rank

import (
	"fmt"
	"math/big"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
)

// host is this rank's way to the others that it may share memory with.
type host struct{ door *shmem.Door }

// openHost also fills in the card.
func openHost(c *card) (h host, err error) {
	if h.door, err = shmem.OpenDoor(); err != nil {
		return h, err
	}
	// Processes reach each other's abstract sockets, and accept each other, within one boot, network namespace and user.
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	network, _ := os.Readlink("/proc/self/ns/net")
	c.Host, c.Door, c.Cores = fmt.Sprint(c.Name, string(boot), network, os.Geteuid()), h.door.Name(), allowedCores()
	return h, nil
}

func (h host) close() { _ = h.door.Close() }

func (h host) join(r *recipe, client *pmi.Client, l *links) error {
	island := l.directory.IslandOf[client.Rank()]
	members := l.directory.members(island)
	if len(members) == 1 {
		return nil
	}
	endpoint, arena, err := shm.Join(shm.HostConfig{
		Members: members, Self: client.Rank(), Door: h.door, FirstDoor: l.directory.Islands[island].Door,
		Launcher: client.LauncherPID(), NoCrossCopies: !r.CrossCopies, Fail: failRank(client),
	})
	l.transports, l.arena = append(l.transports, endpoint), arena
	return err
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
