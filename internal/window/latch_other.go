//go:build !amd64 || race

package window

import "sync/atomic"

func (l *latch) release() { atomic.StoreUint32(&l.holder, 0) }
