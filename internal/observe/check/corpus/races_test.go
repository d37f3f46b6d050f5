package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

// verifyRaces is verify for mistakes that may be data races too. The race detector would report those itself, so it gets only the twins.
func verifyRaces(t *testing.T, theme string, programs []program) {
	if !ranktest.Race() {
		verify(t, theme, "on", programs)
		return
	}
	for _, p := range programs {
		t.Run(p.name(), func(t *testing.T) {
			if err := p.local(t, "strict", false); err != nil {
				t.Errorf("the corrected twin fails:\n%v", err)
			}
		})
	}
}
