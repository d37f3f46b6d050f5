//go:build unix && !linux

package launch

import "syscall"

const canBind = false

func rankAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// withAffinity does not bind: only Linux lets a launcher do that.
func withAffinity(_ []int, fork func() error) error { return fork() }
