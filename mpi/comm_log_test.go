package mpi_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestSlogShowsNameRankAndSize(t *testing.T) {
	ranktest.Goroutines(t, 2, func(world *mpi.Comm) {
		logs := func(c *mpi.Comm, want string) {
			var out strings.Builder
			slog.New(slog.NewJSONHandler(&out, nil)).Info("x", "comm", c)
			expect(strings.Contains(out.String(), `"comm":`+want), "%s lacks %s", &out, want)
		}
		c := must(world.Dup())
		ok(c.SetName("grid"))
		want := fmt.Sprintf(`{"name":"grid","rank":%d,"size":2}`, c.Rank())
		logs(c, want)
		ok(c.Free())
		logs(c, want)
		logs(nil, "null")
	})
}
