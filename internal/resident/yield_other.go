//go:build !linux || !amd64

package resident

// Supported says whether Yield and LoadLocal exist. Here each call is a cgo callback.
const Supported = false

// Yield must not be called.
func Yield(*Thread) { panic("threads are not resident on this system") }

// LoadLocal must not be called.
func LoadLocal(uintptr) uintptr { panic("threads are not resident on this system") }
