//go:build !linux

package file

import "errors"

func (*osFile) isLocal() bool { return false }

func (*osFile) isCached(int64) bool { return false }

func (*osFile) mapRange(int64, int) ([]byte, func(), error) { return nil, nil, errors.ErrUnsupported }
