//go:build !amd64 && !arm64

package callsite

// fingerprint tells the caller's stack from others. Go keeps no frame pointers here.
func (s *Stack) fingerprint() { s.Take() }
