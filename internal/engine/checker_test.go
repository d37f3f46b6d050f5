package engine_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
)

func TestCheckerGetsEveryRequestAtOnce(t *testing.T) {
	e := engine.New(engine.Config{})
	var got []string
	e.Ask(0, engine.CheckerContext, []byte("early"))
	e.Attend()
	e.Handle(engine.CheckerContext, func(_ int, request []byte) { got = append(got, string(request)) })
	e.Ask(0, engine.CheckerContext, []byte("late"))
	if !slices.Equal(got, []string{"early", "late"}) {
		t.Errorf("the handler has had %q", got)
	}
	if err := e.Close(errors.New("the test is over")); err != nil {
		t.Error(err)
	}
}
