package hang

import (
	"testing"
	"time"
)

func TestOnlyManyGoroutinesPutOffAnExamination(t *testing.T) {
	var m Monitor
	if rest := m.restAfter(time.Second, 20); rest > suspectEvery {
		t.Errorf("a small process on a busy machine rests for %v", rest)
	}
	if rest := m.restAfter(50*time.Millisecond, 5000); rest != 5*time.Second {
		t.Errorf("a large process rests for %v", rest)
	}
}
