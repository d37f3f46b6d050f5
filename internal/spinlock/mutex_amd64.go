//go:build !race

package spinlock

// Unlock relies on x86 making stores visible in order, and on the compiler keeping them so.
// It is no fence for later loads: a hand-shake between a store and a load needs atomics of its own.
func (m *Mutex) Unlock() { m.held = 0 }
