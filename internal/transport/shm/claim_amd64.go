package shm

// claim starts to fetch a slot's line for writing, and does not wait for it.
//
//go:noescape
func claim(s *slot)
