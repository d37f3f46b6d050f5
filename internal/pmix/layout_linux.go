package pmix

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// What follows mirrors pmix_common.h, and a test holds it to that.

type status int32

const (
	success            status = 0
	errNotFound        status = -46
	errNotSupported    status = -47
	errDuplicateKey    status = -53
	errLostConnection  status = -61
	errLostServer      status = -101 // what releases before 4 report instead
	operationSucceeded status = -157
)

const (
	typeBool   = 1
	typeString = 3
	typeUint32 = 14

	scopeGlobal  = 3
	rankWildcard = 1<<32 - 2

	keyJobSize      = "pmix.job.size"
	keyUniverseSize = "pmix.univ.size"
	keyAppNum       = "pmix.appnum"
	keyCollectData  = "pmix.collect"
)

// proc is pmix_proc_t.
type proc struct {
	namespace [256]byte
	rank      uint32
}

// value is pmix_value_t. Its kind says what starts the union.
type value struct {
	kind  uint16
	union [3]uintptr
}

// keyName is pmix_key_t.
type keyName [512]byte

// info is pmix_info_t.
type info struct {
	key   keyName
	flags uint32
	value value
}

// published is pmix_pdata_t.
type published struct {
	owner proc
	key   keyName
	value value
}

func keyOf(text string) (key keyName) {
	copy(key[:len(key)-1], text)
	return key
}

// member views the union as one of its members, none of which is longer or more aligned than it.
func member[T bool | uint32 | *byte](v *value) *T { return (*T)(unsafe.Pointer(&v.union)) }

// cString returns a copy of text that stays in place until the pinner lets go.
func cString(text string, pinner *runtime.Pinner) *byte {
	first := &append([]byte(text), 0)[0]
	pinner.Pin(first)
	return first
}

func stringValue(text string, pinner *runtime.Pinner) value {
	return value{kind: typeString, union: [3]uintptr{uintptr(unsafe.Pointer(cString(text, pinner)))}}
}

func trueValue() value {
	v := value{kind: typeBool}
	*member[bool](&v) = true
	return v
}

// text returns "" for a value of another kind.
func (v *value) text() string {
	if v.kind != typeString {
		return ""
	}
	return unix.BytePtrToString(*member[*byte](v))
}

// number returns 0 for a value of another kind.
func (v *value) number() int {
	if v.kind != typeUint32 {
		return 0
	}
	return int(*member[uint32](v))
}
