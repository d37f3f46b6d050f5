package value

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
)

// sentinels arrive as themselves, since programs compare them with ==. Their order is part of the format.
var sentinels = []error{
	io.EOF, io.ErrUnexpectedEOF, context.Canceled, context.DeadlineExceeded, os.ErrDeadlineExceeded,
	fs.ErrInvalid, fs.ErrPermission, fs.ErrExist, fs.ErrNotExist, fs.ErrClosed,
}

// A standIn takes the place of an error that cannot travel as its own type.
type standIn struct {
	Type, Text string
	Cause      error
}

// A joinedStandIn is that of an error that wraps several.
type joinedStandIn struct {
	Type, Text string
	Causes     []error
}

func (s *standIn) Error() string        { return s.Text }
func (s *standIn) Unwrap() error        { return s.Cause }
func (s *standIn) Is(target error) bool { return resembles(target, s.Type, s.Text) }

func (s *joinedStandIn) Error() string        { return s.Text }
func (s *joinedStandIn) Unwrap() []error      { return s.Causes }
func (s *joinedStandIn) Is(target error) bool { return resembles(target, s.Type, s.Text) }

// resembles lets errors.Is find a program's own sentinel, whose address does not travel.
func resembles(err error, typ, text string) bool {
	return reflect.TypeOf(err).String() == typ && textOf(err) == text
}

// textOf falls back on fmt, which describes a panic such as that of a nil pointer's method.
func textOf(err error) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprint(err)
		}
	}()
	return err.Error()
}

// anyError writes err as its own type if it can, and else as a stand-in. It refuses no
// error, or a program would work until the day on which it had one to report.
func (e *encoder) anyError(err error) error {
	isPointer := reflect.TypeOf(err).Kind() == reflect.Pointer
	if isPointer && e.standIns[err] != nil {
		return e.concrete(reflect.ValueOf(e.standIns[err]))
	}
	before := *e
	if e.concrete(reflect.ValueOf(err)) == nil {
		return nil
	}
	e.rewind(&before)
	substitute := standInFor(err)
	if isPointer {
		if e.standIns == nil {
			e.standIns = map[error]error{}
		}
		e.standIns[err] = substitute
	}
	return e.concrete(reflect.ValueOf(substitute))
}

// rewind forgets what was written since before was copied from e.
func (e *encoder) rewind(before *encoder) {
	for _, o := range e.objects[len(before.objects):] {
		delete(e.numbers, o.identity)
	}
	e.buf = e.buf[:len(before.buf)]
	e.objects = e.objects[:len(before.objects)]
	e.types = e.types[:len(before.types)]
	e.field = before.field
	e.cyclic = before.cyclic
}

func standInFor(err error) error {
	plain := &standIn{Type: reflect.TypeOf(err).String(), Text: textOf(err)}
	var substitute error = plain
	// An Unwrap that panics has no causes to give.
	_ = guarded(func() error {
		switch err := err.(type) { //nolint:errorlint // Only this link of the chain is wanted.
		case interface{ Unwrap() error }:
			plain.Cause = err.Unwrap()
		case interface{ Unwrap() []error }:
			substitute = &joinedStandIn{plain.Type, plain.Text, err.Unwrap()}
		}
		return nil
	})
	return substitute
}
