//go:build !linux

package engine

func goHome(_, _ int) {}
