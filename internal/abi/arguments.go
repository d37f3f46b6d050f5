package abi

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// The code that refuses a pointer does not know its name, so that a call which succeeds carries none.
// pointerParameters has a word for each parameter of a function: its name after one of these marks, or else "-".
const (
	neededPointer = "*"
	maybeNeeded   = "?" // such as an array, which may be empty
	bufferPointer = "&"
)

var (
	errNullPointer  = errs.New(errs.Arg, "a pointer argument is NULL")
	errNullBuffer   = errs.New(errs.Buffer, "the buffer is NULL")
	errStrayInPlace = errs.New(errs.Buffer, "the buffer is MPI_IN_PLACE, which has no meaning there")
)

func refuseNullBuffer(at address) {
	if at == mpiInPlace {
		check(errStrayInPlace)
	}
	check(errNullBuffer)
}

// namingArgument returns err, with the name of the pointer that it refuses.
func (c *Call) namingArgument(err error) error {
	var names []string
	class, is := errs.ClassOf(err), "NULL"
	switch {
	case errors.Is(err, errNullPointer):
		if names = c.argumentsThatAre(0, neededPointer); names == nil {
			names = append(c.argumentsThatAre(0, maybeNeeded), c.argumentsThatAre(0, bufferPointer)...)
		} else {
			names = names[:1]
		}
	case errors.Is(err, errNullBuffer):
		names = c.argumentsThatAre(0, bufferPointer)
	case errors.Is(err, errStrayInPlace):
		names, is = c.argumentsThatAre(mpiInPlace, bufferPointer), "MPI_IN_PLACE, which has no meaning there"
	}
	if names == nil {
		return err
	}
	return errs.New(class, "%s is %s", strings.Join(names, " or "), is)
}

// argumentsThatAre describes those with a mark that have a value.
func (c *Call) argumentsThatAre(value uintptr, mark string) (names []string) {
	for i, word := range strings.Fields(pointerParameters[strings.TrimSuffix(c.name(), "_c")]) {
		if name, marked := strings.CutPrefix(word, mark); marked && c.arguments[i] == value {
			names = append(names, fmt.Sprintf("%s (argument %d)", name, i+1))
		}
	}
	return names
}
