package errs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"syscall"
)

// MaxEncoded is the most bytes that Append adds.
const MaxEncoded = 1024

const encodedHead = 6

// ClassOf returns the class of err, or Other if it has none.
func ClassOf(err error) Class {
	if class, ok := errors.AsType[Class](err); ok {
		return class
	}
	return Other
}

// Append encodes err for another rank: its class, its system error and its text.
func Append(b []byte, err error) []byte {
	errno, _ := errors.AsType[syscall.Errno](err)
	text := err.Error()
	text = text[:min(len(text), MaxEncoded-encodedHead)]
	for _, field := range [...]uint16{uint16(ClassOf(err)), uint16(errno), uint16(len(text))} {
		b = binary.LittleEndian.AppendUint16(b, field)
	}
	return append(b, text...)
}

// Decode returns the error that a rank encoded. It matches what the original matched.
func Decode(b []byte, rank int) error {
	if len(b) < encodedHead {
		return New(Intern, "rank %d sent a malformed error", rank)
	}
	field := func(i int) int { return int(binary.LittleEndian.Uint16(b[2*i:])) }
	text := string(b[encodedHead:min(len(b), encodedHead+field(2))])
	remote := &remoteError{fmt.Sprintf("rank %d failed: %s", rank, strings.ToValidUTF8(text, "")), []error{Class(field(0))}}
	if errno := field(1); errno != 0 {
		remote.causes = append(remote.causes, syscall.Errno(errno))
	}
	return remote
}

type remoteError struct {
	text   string
	causes []error
}

func (e *remoteError) Error() string   { return e.text }
func (e *remoteError) Unwrap() []error { return e.causes }
