//go:build !linux

package pmi

func peerPID(int) int { return 0 }
