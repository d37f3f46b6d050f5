//go:build !linux

package tune

import "time"

func watchQueue() (waited func() time.Duration) { return func() time.Duration { return 0 } }
