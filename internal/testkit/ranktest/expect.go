package ranktest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// OK fails the rank if err is not nil.
func OK(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is OK for a call with a result.
func Must[T any](result T, err error) T {
	OK(err)
	return result
}

// ErrOf drops a call's result.
func ErrOf[T any](_ T, err error) error { return err }

// Expect fails the rank unless ok.
func Expect(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

// Equal fails the rank unless got is want.
func Equal[T comparable](got, want T) { Expect(got == want, "got %+v, want %+v", got, want) }

// Same fails the rank unless the slices are equal, and names the first difference.
func Same[T comparable](got, want []T) {
	// The race detector makes a loop over bytes many times slower than bytes.Equal.
	if b, ok := any(got).([]byte); ok && bytes.Equal(b, any(want).([]byte)) || slices.Equal(got, want) {
		return
	}
	Expect(len(got) == len(want), "got %d elements, want %d", len(got), len(want))
	for i := range got {
		Expect(got[i] == want[i], "element %d of %d is %v, want %v", i, len(got), got[i], want[i])
	}
}

// Fails fails the rank unless err matches class and its text has all the words.
func Fails(err, class error, words ...string) {
	Expect(errors.Is(err, class), "got the error %v, want %v", err, class)
	for _, word := range words {
		Expect(strings.Contains(err.Error(), word), "%q does not say %q", err, word)
	}
}
