package shm

// claim starts to fetch a slot's line for writing, and does not wait for it.
//
//go:noescape
func claim(s *slot)

// claimLines does the same for memory that starts on a line and is not empty.
//
//go:noescape
func claimLines(mem []byte)

const canStream = true

// streamLines fills dst, which is one or more whole lines, with stores that bypass the caches.
// Those are not ordered as others are, so it ends with a fence.
//
//go:noescape
func streamLines(dst, src []byte)

// fetchLines starts to fetch memory for reading, as claimLines does for writing.
//
//go:noescape
func fetchLines(mem []byte)
