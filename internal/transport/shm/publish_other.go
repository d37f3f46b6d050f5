//go:build !amd64 || race

package shm

import "sync/atomic"

func storeAndFence(word *uint32, value uint32, _ *atomic.Uint32) { atomic.StoreUint32(word, value) }
