//go:build !linux

package progress

func goHome(_, _ int) {}
