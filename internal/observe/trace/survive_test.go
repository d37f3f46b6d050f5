package trace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestSurvivorsWriteTheirTrace(t *testing.T) {
	for victim, transport := range []string{"tcp", "shm", "mixed"} {
		t.Run(transport, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "trace.json")
			Survive(t, 4, []int{victim}, func(world *mpi.Comm, die func()) {
				if world.Rank() == victim {
					Must(mpi.Sendrecv(world, []int{1}, victim, 0, []int{0}, victim, 0))
					die()
				}
				left := Must(world.Shrink())
				Must(mpi.Sendrecv(left, []int{1}, (left.Rank()+1)%3, 0, []int{0}, (left.Rank()+2)%3, 0))
			}, "TUTTI_TRACE="+path, "TUTTI_TRANSPORT="+transport)
			if testjob.InRank() {
				return
			}
			f := load(t, path, 4)
			for rank := range 4 {
				if slices.Contains(f.of(rank), "Finalize/finalize/call") == (rank == victim) {
					t.Errorf("rank %d has the slices %v", rank, f.of(rank))
				}
			}
			text := string(Must(os.ReadFile(path)))
			if len(f.arrows) != 4 || strings.Count(text, `"died"`) != 1 || !strings.Contains(text, fmt.Sprintf(`"died","pid":%d`, victim)) {
				t.Errorf("want 4 arrows and the death of rank %d in\n%s", victim, text)
			}
			wantAll(t, summary(path), "^Ranks 4, of which 1 died$")
		})
	}
}
