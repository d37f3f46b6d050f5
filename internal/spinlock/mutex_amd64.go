//go:build !race

package spinlock

// Unlock relies on x86 making stores visible in order, and on the compiler keeping them so.
func (m *Mutex) Unlock() { m.held = 0 }
