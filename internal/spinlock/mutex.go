// Package spinlock has a lock for state that is touched with every message.
package spinlock

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Mutex is a lock that is nearly always free, and held briefly. Its Unlock is a plain store where the
// processor allows, and an atomic instruction costs a tenth of a short message. So Unlock cannot
// wake anybody: of the goroutines that find it held, one polls it and the others queue behind that one.
type Mutex struct {
	held    uint32
	waiters atomic.Int32
	queue   sync.Mutex
}

// TryLock fails also if others wait, so that none of them starves.
func (m *Mutex) TryLock() bool {
	return m.waiters.Load() == 0 && atomic.CompareAndSwapUint32(&m.held, 0, 1)
}

// Lock takes the lock.
func (m *Mutex) Lock() {
	if !m.TryLock() {
		m.await()
	}
}

const (
	mutexSpins  = 2000 // a few microseconds
	mutexYields = 100
	mutexNap    = 20 * time.Microsecond
)

func (m *Mutex) await() {
	m.waiters.Add(1)
	m.queue.Lock()
	for tries := 0; atomic.LoadUint32(&m.held) != 0 || !atomic.CompareAndSwapUint32(&m.held, 0, 1); tries++ {
		switch {
		case tries < mutexSpins:
		case tries < mutexSpins+mutexYields: // the holder may need this processor, or this core
			runtime.Gosched()
			YieldCore()
		default:
			time.Sleep(mutexNap)
		}
	}
	m.waiters.Add(-1)
	m.queue.Unlock()
}
