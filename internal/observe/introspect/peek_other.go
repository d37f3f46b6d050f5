//go:build !linux

package introspect

func peek(uintptr, []byte) int { return 0 }
