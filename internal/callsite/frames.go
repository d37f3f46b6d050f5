//go:build amd64 || arm64

package callsite

// followFrames stores the return addresses along the chain of frame pointers.
// It never leaves the goroutine's stack, as the chain does under a call from C.
//
//go:noescape
func followFrames(into *uintptr, most int)

// fingerprint tells the caller's stack from others, at a small part of Take's cost.
// It lacks inlined calls and has wrappers, so it cannot be read.
func (s *Stack) fingerprint() { followFrames(&s[0], len(s)) }
