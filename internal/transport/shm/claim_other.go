//go:build !amd64

package shm

func claim(*slot) {}

func claimLines([]byte) {}
