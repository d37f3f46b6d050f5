package rank

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// newJob returns the number of a job that has no launcher.
func newJob() uint64 { return jobOf([]byte(rand.Text())) }

func jobOf(unique []byte) uint64 {
	sum := sha256.Sum256(unique)
	return binary.LittleEndian.Uint64(sum[:])
}

// ownHost describes the host of a job that has no launcher.
func ownHost(ranks int) hostEntry { return hostEntry{Ranks: ranks, Cores: runtime.NumCPU()} }

// lookOutside readies a rank to meet other jobs, and to be the launcher of those that it spawns.
// Wide says that they may be on other hosts. End ends the rank's job with the failure of a spawned one.
func (r *recipe) lookOutside(p *session.Process, job uint64, host hostEntry, wide bool, names pmi.Names, end func(error)) {
	if r.Names != "" {
		dir, _ := filepath.Abs(r.Names) // the program may change its directory
		names = folder(cmp.Or(dir, r.Names))
	}
	p.Dynamic = dynamic.Attach(p.Process, dynamic.Config{
		Job: job, TLS: r.TLS, SharesMemory: islandSize(r.Transport, 2) > 1, Names: names, Universe: runtime.NumCPU, ConnectTimeout: r.ConnectTimeout,
		HostRanks: host.Ranks, HostCores: host.Cores, Checked: r.Check != "off",
		Spawner: &ownSpawner{stopped: p.Engine.Stopped(), wide: wide, names: names, end: end, jobs: r.spawned},
		Listen: func() (net.Listener, []netip.Addr, error) {
			listener, own, err := r.listen(wide || tcp.Selects(r.Interface))
			return listener, own.Addresses, ulimit.Explain(err)
		},
	})
	if !r.Survive {
		p.Dynamic.Lost = r.spawned.lost
	}
}

// meetFamily is lookOutside for a rank that has a launcher. It also connects a spawned job to its parents.
func (r *recipe) meetFamily(p *session.Process, client *pmi.Client, d *directory) error {
	host := d.Hosts[d.hostOf(client.Rank())]
	r.lookOutside(p, cmp.Or(client.Job(), jobOf(d.Secret[:])), host, client.Wide() || len(d.Hosts) > 1, client, endProcess(p))
	p.Dynamic.Universe = sync.OnceValue(client.Universe)
	if client.Spawns() {
		p.Dynamic.Lost = func(id tcp.Identity) { client.LostInOtherJob(id.Job, int(id.Rank)) }
		p.Dynamic.Spawner = launcherSpawner{client}
	}
	if !client.Spawned() {
		return nil
	}
	if ext := filepath.Ext(r.Trace); r.Trace != "" { // the parents write to that file
		r.Trace = fmt.Sprintf("%s.spawned-%08x%s", strings.TrimSuffix(r.Trace, ext), uint32(p.Dynamic.Job), ext)
	}
	return p.ConnectToParents(client.Parent)
}
