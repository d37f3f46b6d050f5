//go:build !amd64 || race

package spinlock

import "sync/atomic"

// Unlock releases the lock.
func (m *Mutex) Unlock() { atomic.StoreUint32(&m.held, 0) }
