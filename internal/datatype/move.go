package datatype

// On x86 a single copy as large as the second cache is done past the caches,
// which pays only when the data would not fit the third either.
const (
	movePiece     = 256 << 10
	maxCachedMove = 8 << 20
)

// Move is the built-in copy, but a third faster for a few megabytes.
func Move(dst, src []byte) int {
	n := min(len(dst), len(src))
	if n <= movePiece || n > maxCachedMove || startsWithin(dst, src[:n]) {
		return copy(dst, src)
	}
	for at := 0; at < n; at += movePiece {
		copy(dst[at:n], src[at:min(at+movePiece, n)])
	}
	return n
}

func startsWithin(a, b []byte) bool {
	return uintptr(Bytes(a).Base)-uintptr(Bytes(b).Base) < uintptr(len(b))
}
