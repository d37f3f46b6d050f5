// Package profile makes a rank's CPU and heap profiles, if its launcher wants them.
// Only package mpi links it: in a C program SIGPROF is the program's, and Go sees none of its code.
package profile

import (
	"bytes"
	"runtime"
	"runtime/pprof"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// The runtime writes a CPU profile only when that ends. So a rank ends one and begins
// the next every so often, and a rank that is killed loses only the last of them.
const (
	minInterval = time.Second
	maxInterval = time.Minute
	lossPart    = 10 // of the time so far
)

// A profiler lasts from Init until Finalize.
type profiler struct {
	client *pmi.Client
	began  time.Time

	// These are guarded by the mutex of current.
	timer *time.Timer
	cpu   *output // nil unless the process's one CPU profile is ours
}

// current is the process's profiler, as the runtime has but one.
var current struct {
	sync.Mutex
	*profiler
}

// output is where the runtime puts a CPU profile. The program may end that at any time, from any goroutine.
type output struct {
	mu   sync.Mutex
	data []byte
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.data = append(o.data, p...)
	return len(p), nil
}

func (o *output) bytes() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.data
}

// Start begins the profiles that the launcher wants, unless they have begun. The client may be nil.
func Start(client *pmi.Client) {
	if client == nil || !client.WantsProfile(pmi.CPUProfile) && !client.WantsProfile(pmi.HeapProfile) {
		return
	}
	current.Lock()
	defer current.Unlock()
	if current.profiler != nil {
		return
	}
	p := &profiler{client: client, began: time.Now()}
	current.profiler = p
	if client.WantsProfile(pmi.CPUProfile) {
		p.startCPU()
	}
	p.timer = time.AfterFunc(minInterval, func() { p.send(false, false) })
	client.OnProfiles(func(final bool) { p.send(true, final) })
}

// startCPU leaves the profile to a program that has begun its own.
func (p *profiler) startCPU() {
	if p.cpu = new(output); pprof.StartCPUProfile(p.cpu) != nil {
		p.cpu = nil
	}
}

// send sends what there is. The heap profile is that of the last collection, and so an exact one needs another.
func (p *profiler) send(exact, final bool) {
	current.Lock()
	defer current.Unlock()
	if current.profiler != p {
		return
	}
	if cpu := p.cpu; cpu != nil {
		p.cpu = nil
		if cpu.bytes() == nil { // or else the program has stopped it, and any that runs now is its own
			pprof.StopCPUProfile()
			if !final {
				p.startCPU()
			}
		}
		p.client.SendProfile(pmi.CPUProfile, cpu.bytes())
	}
	if p.client.WantsProfile(pmi.HeapProfile) {
		if exact {
			runtime.GC()
		}
		var heap bytes.Buffer
		_ = pprof.Lookup("allocs").WriteTo(&heap, 0) // a buffer takes all
		p.client.SendProfile(pmi.HeapProfile, heap.Bytes())
	}
	if final {
		p.timer.Stop()
		current.profiler = nil
	} else {
		p.timer.Reset(min(max(time.Since(p.began)/lossPart, minInterval), maxInterval))
	}
}
