package settings

import (
	"errors"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/errs"
)

func TestSizes(t *testing.T) {
	for text, want := range map[string]int{"0": 0, "64": 64, "32k": 32 << 10, " 1 MiB\r": 1 << 20, "2GB": 2 << 30, "": 256 << 20} { //nolint:gocritic // the space in a key is meant
		t.Setenv("TUTTI_BUDGET", text)
		if s, err := Load(nil); err != nil || s.Budget != want {
			t.Errorf("%q gives %d, %v; want %d", text, s.Budget, err, want)
		}
	}
}

func TestBadValuesNameTheVariable(t *testing.T) {
	for _, bad := range [][2]string{
		{"TUTTI_BUDGET", "-1"}, {"TUTTI_BUDGET", "1.5M"}, {"TUTTI_BUDGET", "9999999999999G"}, {"TUTTI_BUDGET", "3 ik"},
		{"TUTTI_EAGER_LIMIT", "17MiB"}, {"TUTTI_TRANSPORT", "pigeon"}, {"TUTTI_CROSS_COPY", "maybe"},
	} {
		_, err := Load(map[string]string{strings.ToLower(bad[0]): bad[1]})
		if !errors.Is(err, errs.Arg) || !strings.Contains(err.Error(), bad[0]) || !strings.Contains(err.Error(), bad[1]) {
			t.Errorf("%v: %v", bad, err)
		}
	}
}

func TestInfoOverridesEnvironment(t *testing.T) {
	t.Setenv("TUTTI_CROSS_COPY", "ON")
	if s, err := Load(map[string]string{"tutti_cross_copy": "Off"}); err != nil || s.CrossCopies {
		t.Errorf("got %+v, %v", s, err)
	}
}
