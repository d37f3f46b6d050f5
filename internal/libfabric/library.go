//go:build linux && (amd64 || arm64)

package libfabric

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

const (
	libraryVariable = "TUTTI_OFI_LIBRARY"
	libraryName     = "libfabric.so.1"
	// From 1.18 on, efa uses its device's remote access by default.
	oldestVersion, preferredVersion = 1<<16 | 9, 1<<16 | 18
)

// lib is set once, by Load. Its mutex is held while anything is opened.
var lib struct {
	sync.Mutex
	loaded, version               uint32 // of the library, and of the interface that we ask it for
	getInfo, freeInfo, openFabric uintptr
	copyInfo                      func(*info) *info
	describe                      func(int32) string
}

// Load loads the library, unless it has been.
func Load(job Job) (err error) {
	asGuest(func() {
		if lib.version == 0 {
			err = load(job)
		}
	})
	return err
}

func load(job Job) error {
	if err := prepareProcess(job); err != nil {
		return err
	}
	handle, err := purego.Dlopen(cmp.Or(os.Getenv(libraryVariable), libraryName), purego.RTLD_NOW|purego.RTLD_GLOBAL) // its plug-ins use its symbols
	if err != nil {
		return fmt.Errorf("libfabric cannot be loaded (%w): install it (libfabric1 on Debian, libfabric on Red Hat), or set %s to the path of the site's %s",
			err, libraryVariable, libraryName)
	}
	var version, copyInfo, describe uintptr
	for name, function := range map[string]*uintptr{
		"fi_getinfo": &lib.getInfo, "fi_freeinfo": &lib.freeInfo, "fi_fabric": &lib.openFabric,
		"fi_version": &version, "fi_dupinfo": &copyInfo, "fi_strerror": &describe,
	} {
		if *function, err = purego.Dlsym(handle, name); err != nil {
			return fmt.Errorf("%s does not name libfabric: %w", libraryVariable, err)
		}
	}
	purego.RegisterFunc(&lib.copyInfo, copyInfo)
	purego.RegisterFunc(&lib.describe, describe)
	loaded, _, _ := purego.SyscallN(version)
	if lib.loaded = uint32(loaded); lib.loaded < oldestVersion {
		return fmt.Errorf("libfabric is of release %s, and 1.9 is the oldest that will do", Release())
	}
	lib.version = min(lib.loaded, preferredVersion)
	return watchExit()
}

// Release returns that of the loaded library, such as "1.17".
func Release() string { return fmt.Sprint(lib.loaded>>16, ".", lib.loaded&0xffff) }

// takenSignals are those for which some provider installs a handler that Go's runtime, or the program, cannot live with.
var takenSignals = [...]unix.Signal{unix.SIGSEGV, unix.SIGBUS, unix.SIGILL, unix.SIGABRT, unix.SIGINT, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2}

// asGuest calls f so that the library keeps no handler of a signal, and the threads that it starts take none.
func asGuest(f func()) {
	lib.Lock()
	defer lib.Unlock()
	runtime.LockOSThread() // for the mask, and for dlerror
	defer runtime.UnlockOSThread()

	var all, mask unix.Sigset_t
	all.Val[0] = ^uint64(0) &^ (3 << 31) // but for the two that the C library's threads need
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &all, &mask)
	var before [len(takenSignals)]action
	for i, signal := range takenSignals {
		swapAction(signal, nil, &before[i])
	}
	f()
	for i, signal := range takenSignals {
		swapAction(signal, &before[i], nil)
	}
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &mask, nil)
}

// action is the kernel's struct sigaction.
type action [4]uint64

func swapAction(signal unix.Signal, to, from *action) {
	const maskSize = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(to)), uintptr(unsafe.Pointer(from)), maskSize, 0, 0)
}
