//go:build !amd64

package shm

func claim(*slot) {}

func claimLines([]byte) {}

func fetchLines([]byte) {}

const canStream = false

func streamLines(dst, src []byte) { copy(dst, src) }
