package value

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A reference is a pointer, a map or a slice. Its first number is one of these. Objects are
// numbered in the order in which they are new.
const (
	isNil = iota
	isNew
	isObject // plus the number of the object
)

var (
	errDamaged     = errors.New("the message is cut short or damaged")
	errKeysCollide = errors.New("keys of the map that differed have become equal")
)

// levelsPerStack is how deep one goroutine goes. A long list would overflow a single stack,
// which ends the process.
const levelsPerStack = 10_000

func onNewStack(walk func() error) error {
	done := make(chan error)
	go func() { done <- walk() }()
	return <-done
}

// guarded turns a panic of the program's methods into an error, so that the rank still takes part.
func guarded(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return call()
}

// A pathError says where in a value its cause arose.
type pathError struct {
	steps []string // innermost first
	cause error
}

const maxSteps = 24

// at adds a step, such as ".Name" or "[3]", to the front of err's path.
func at(step string, err error) error {
	e, ok := err.(*pathError) //nolint:errorlint // One that is wrapped belongs to another value.
	switch {
	case !ok:
		return &pathError{[]string{step}, err}
	case len(e.steps) < maxSteps:
		e.steps = append(e.steps, step)
	case len(e.steps) == maxSteps:
		e.steps = append(e.steps, "…")
	}
	return e
}

func (e *pathError) Error() string {
	steps := slices.Clone(e.steps)
	slices.Reverse(steps)
	return fmt.Sprintf("at %s: %v", strings.Join(steps, ""), e.cause)
}

func (e *pathError) Unwrap() error { return e.cause }
