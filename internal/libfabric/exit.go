//go:build linux && (amd64 || arm64)

package libfabric

import (
	"errors"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

var exiting atomic.Int64

// Exiting reports whether a C program has called exit. The library's destructor then unloads the
// providers, right after the program's own handlers, which may yet need them.
func Exiting() bool { return exiting.Load() != 0 }

// watchExit has exit set the word, and then pause for a call that is under way. Both are
// functions of the C library, since a process that has been forked cannot run Go.
func watchExit() error {
	const pause = 2000 // microseconds
	atExit, err1 := purego.Dlsym(purego.RTLD_DEFAULT, "__cxa_atexit")
	sleep, err2 := purego.Dlsym(purego.RTLD_DEFAULT, "usleep")
	storeTime, err3 := purego.Dlsym(purego.RTLD_DEFAULT, "time")
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	purego.SyscallN(atExit, sleep, pause, 0)
	purego.SyscallN(atExit, storeTime, addressOf(&exiting), 0) // the last is called first
	return nil
}
