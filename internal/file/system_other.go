//go:build !linux && !darwin

package file

import "errors"

func (host) onNFS(string) bool { return false }

func (*osFile) setLock(lockKind, int64, int64) error { return errors.ErrUnsupported }

func (*osFile) reserve(int64) error { return errors.ErrUnsupported }
