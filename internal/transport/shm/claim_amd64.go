package shm

// claim starts to fetch a slot's line for writing, and does not wait for it.
//
//go:noescape
func claim(s *slot)

// claimLines does the same for memory that starts on a line and is not empty.
//
//go:noescape
func claimLines(mem []byte)
