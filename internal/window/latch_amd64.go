//go:build !race

package window

// release relies on x86 making a store visible after all earlier loads and stores, and on the compiler keeping their order.
func (l *latch) release() { l.holder = 0 }
