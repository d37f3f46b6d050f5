//go:build unix

package launch

import (
	"io"
	"os/exec"
	"testing"
)

// The launcher's death is the closing of its orders, here at the earliest moment after a start.
func TestWhatIsStartedIsGuardedAtOnce(t *testing.T) {
	for range 20 {
		w := startWatchdog()
		cmd := exec.Command("sh", "-c", "sleep 60 & wait; echo survived")
		output, _ := cmd.StdoutPipe()
		if _, err := w.start(cmd); err != nil {
			t.Fatal(err)
		}
		w.close()
		text, _ := io.ReadAll(output) // ends with the last process that holds the pipe
		if err := cmd.Wait(); err == nil || len(text) > 0 {
			t.Fatalf("got %v, and %q", err, text)
		}
	}
}
