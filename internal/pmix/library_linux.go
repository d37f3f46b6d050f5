package pmix

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

const (
	libraryVariable = "TUTTI_PMIX_LIBRARY"
	libraryName     = "libpmix.so.2"
)

// library is the functions of libpmix that a rank needs. A count follows each array.
type library struct {
	init        func(self *proc, infos *info, n uintptr) status
	finalize    func(infos *info, n uintptr) status
	abort       func(code int32, message string, procs *proc, n uintptr) status
	put         func(scope uint8, key string, v *value) status
	commit      func() status
	fence       func(procs *proc, nProcs uintptr, infos *info, n uintptr) status
	get         func(owner *proc, key string, infos *info, n uintptr, v **value) status
	publish     func(infos *info, n uintptr) status
	lookup      func(wanted *published, nWanted uintptr, infos *info, n uintptr) status
	unpublish   func(keys **byte, infos *info, n uintptr) status
	onEvent     func(codes *status, nCodes uintptr, infos *info, n, handler, registered, data uintptr) status
	errorString func(status) string
	free        func(unsafe.Pointer)
}

// load prefers the library that the launcher itself uses, which is often outside the system's folders.
func load(launcher int) (*library, error) {
	paths := []string{libraryName}
	if named := os.Getenv(libraryVariable); named != "" {
		paths = []string{named}
	} else if own := pmi.LoadedLibrary(strconv.Itoa(launcher), libraryName); own != "" {
		paths = []string{own, libraryName}
	}
	runtime.LockOSThread() // dlerror tells only the thread that has failed
	defer runtime.UnlockOSThread()
	var failure error
	for _, path := range paths {
		handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_GLOBAL) // its plug-ins use its symbols
		if err == nil {
			var l *library
			if l, err = bind(handle); err == nil {
				return l, nil
			}
		}
		failure = cmp.Or(failure, err)
	}
	return nil, fmt.Errorf("this launcher offers only PMIx, whose library cannot be loaded (%w): "+
		"install it (libpmix2 on Debian, pmix on Red Hat), or set %s to the path of the site's %s", failure, libraryVariable, libraryName)
}

func bind(handle uintptr) (*library, error) {
	l := new(library)
	for _, f := range []struct {
		name    string
		pointer any
	}{
		{"PMIx_Init", &l.init}, {"PMIx_Finalize", &l.finalize}, {"PMIx_Abort", &l.abort},
		{"PMIx_Put", &l.put}, {"PMIx_Commit", &l.commit}, {"PMIx_Fence", &l.fence}, {"PMIx_Get", &l.get},
		{"PMIx_Publish", &l.publish}, {"PMIx_Lookup", &l.lookup}, {"PMIx_Unpublish", &l.unpublish},
		{"PMIx_Register_event_handler", &l.onEvent}, {"PMIx_Error_string", &l.errorString}, {"free", &l.free},
	} {
		address, err := purego.Dlsym(handle, f.name)
		if err != nil {
			return nil, err
		}
		purego.RegisterFunc(f.pointer, address)
	}
	return l, nil
}

// check puts the failure of a call into words.
func (l *library) check(call string, s status) error {
	if s == success || s == operationSucceeded {
		return nil
	}
	return fmt.Errorf("%s has failed with %s", call, l.errorString(s))
}

// release frees the text of a value that the library has filled in.
func (l *library) release(v *value) {
	if v.kind == typeString {
		l.free(unsafe.Pointer(*member[*byte](v)))
	}
}

// findLauncher returns the nearest ancestor that is not itself of the job, as a wrapper script is, or else 0.
func findLauncher() int {
	const variable = "PMIX_NAMESPACE"
	mark := variable + "=" + os.Getenv(variable)
	for pid := os.Getppid(); pid > 0; pid = parentOf(pid) {
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)) // another user's cannot be read
		if !slices.Contains(strings.Split(string(environment), "\x00"), mark) {
			return pid
		}
	}
	return 0
}

func parentOf(pid int) (parent int) {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(text), "\nPPid:")
	_, _ = fmt.Sscan(rest, &parent) // 0 if it has gone
	return parent
}
