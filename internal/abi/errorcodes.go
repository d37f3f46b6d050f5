package abi

import (
	"strings"
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Tutti's own codes are their classes, since programs compare the two. So the
// text of a class also tells of the latest error that had it.
var codes = struct {
	sync.Mutex
	latest   map[int]string
	added    map[int]addedError
	lastUsed int32 // MPI_LASTUSEDCODE, which C reads in place
}{latest: map[int]string{}, added: map[int]addedError{}, lastUsed: mpiErrLastcode}

type addedError struct {
	class int
	text  string
}

func rememberError(code int, err error) {
	codes.Lock()
	defer codes.Unlock()
	if errs.ClassOf(err) == errs.Class(code) {
		codes.latest[code] = err.Error()
	}
}

func isClass(code int) bool {
	return code >= mpiSuccess && code <= mpiErrAbi || code >= int(errs.ProcFailed) && code <= int(errs.Revoked) ||
		code >= mpiTErrCannotInit && code <= mpiTErrPvarNoAtomic || code == mpiErrLastcode
}

func describeError(code int) string {
	codes.Lock()
	defer codes.Unlock()
	switch added, isAdded := codes.added[code]; {
	case isAdded:
		return added.text
	case code == mpiSuccess:
		return "no error"
	case code >= mpiTErrCannotInit && code <= mpiTErrPvarNoAtomic:
		return "the tools interface: " + strings.Split(toolErrors, ", ")[code-mpiTErrCannotInit]
	case codes.latest[code] != "":
		return errs.Class(code).Error() + ", most recently from " + codes.latest[code]
	}
	return errs.Class(code).Error()
}

const toolErrors = "cannot start, not accessible, not initialized, not supported, out of memory, invalid argument, invalid index, " +
	"invalid item, invalid session, invalid handle, invalid name, out of handles, out of sessions, cannot be set now, " +
	"can never be set, cannot be written, cannot be started or stopped, cannot be read and reset at once"

func classOf(code int) int {
	codes.Lock()
	defer codes.Unlock()
	if isClass(code) {
		return code
	}
	return addedOne(code).class
}

// addedOne needs the lock.
func addedOne(code int) addedError {
	added, ok := codes.added[code]
	if !ok {
		fail(errs.Arg, "%d is no error code that the program has added", code)
	}
	return added
}

func (*Call) errorClass(code int, class ints) { class.set(classOf(code)) }

func (*Call) errorString(code int, text address, length ints) {
	classOf(code)
	length.set(text.setText(describeError(code), mpiMaxErrorString))
}

// addError adds a code of the class, or a class if that is 0.
func addError(class int) int {
	codes.Lock()
	defer codes.Unlock()
	code := mpiErrLastcode + 1
	for codes.added[code].class != 0 {
		code++
	}
	if class == 0 {
		class, codes.lastUsed = code, max(codes.lastUsed, int32(code))
	}
	codes.added[code] = addedError{class: class}
	return code
}

func (*Call) addErrorClass(result ints) { result.set(addError(0)) }

func (*Call) addErrorCode(class int, result ints) {
	if class == mpiSuccess || classOf(class) != class {
		fail(errs.Arg, "%d is no error class", class)
	}
	result.set(addError(class))
}

func (*Call) addErrorString(code int, text string) {
	codes.Lock()
	defer codes.Unlock()
	if len(text) >= mpiMaxErrorString {
		fail(errs.Arg, "the text has %d bytes, and the limit is %d", len(text), mpiMaxErrorString-1)
	}
	codes.added[code] = addedError{addedOne(code).class, text}
}

func (*Call) removeErrorString(code int) {
	codes.Lock()
	defer codes.Unlock()
	if addedOne(code).text == "" {
		fail(errs.Arg, "error code %d has no text", code)
	}
	codes.added[code] = addedError{class: addedOne(code).class}
}

func (*Call) removeError(asClass bool, code int) {
	codes.Lock()
	defer codes.Unlock()
	if added := addedOne(code); added.text != "" || (added.class == code) != asClass {
		fail(errs.Arg, "%d still has a text, or is a class where a code is meant or the other way round", code)
	}
	lastUsed := mpiErrLastcode
	for other, added := range codes.added {
		switch {
		case other == code:
		case added.class == code:
			fail(errs.Arg, "error class %d still has the code %d", code, other)
		case added.class == other:
			lastUsed = max(lastUsed, other)
		}
	}
	delete(codes.added, code)
	codes.lastUsed = int32(lastUsed)
}
