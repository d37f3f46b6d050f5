package main

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["chooser"] = func() { mpi.Main(showChoices) } }

// longestOperand tells the algorithm of an Allreduce of 12 items: a ring on 3 ranks hands the op 4 at a time.
func longestOperand(c *mpi.Comm, commutative bool) (longest int, err error) {
	buf := make([]int, 12)
	if err := mpi.Allreduce(c, buf, buf, mpi.NewOp(func(in, _ []int) { longest = max(longest, len(in)) }, commutative)); err != nil {
		return 0, err
	}
	return mpi.AllreduceOne(c, longest, mpi.Max)
}

// showChoices prints that for a commutative op and for another, and the eager limit to the next rank.
// With an argument, the ranks then spawn as many, and print the same for the two jobs together.
func showChoices(world *mpi.Comm) error {
	anyOrder, err := longestOperand(world, true)
	if err != nil {
		return err
	}
	inOrder, err := longestOperand(world, false)
	if err != nil {
		return err
	}
	limit, _ := session.Of((*comm.Comm)(world)).Process().Engine.EagerLimit((world.Rank() + 1) % world.Size())
	fmt.Println(anyOrder, inOrder, limit)
	if len(os.Args) == 1 {
		return nil
	}
	inter := world.Session().Parent()
	if inter == nil {
		if inter, err = world.Spawn("chooser", os.Args[1:], world.Size(), 0); err != nil {
			return err
		}
	}
	both, err := inter.Merge(false)
	if err == nil {
		anyOrder, err = longestOperand(both, true)
		fmt.Println("both", anyOrder)
	}
	return err
}

const writeTable = `cd "$TMPDIR"; printf '%s\n' 'tutti-tuning 1' 'eager shm 1000 ranks=3' 'eager tcp 2000' 'allreduce ring over=shm' >t; `

func TestAJobUsesItsTable(t *testing.T) {
	tuned := strings.Repeat("4 12 1000\n", 3)
	scenarios := map[string]scenario{
		"flag": {line: writeTable + "tutti run -n 3 --tuning t chooser", stdout: tuned},
		"ranks differ": {line: writeTable + "tutti run -n 2 -env TUTTI_TUNING t chooser : chooser", code: 1,
			stderr: `TUTTI_TUNING is "t" on rank 0 and "" on rank 2 on \S+; all ranks need the same`},
		"bad line": {line: writeTable + "echo bcast ring >>t; tutti run --tuning t chooser", code: exitUsage, stderr: `t: line 5: bcast has no algorithm "ring"`},
	}
	if largeTests {
		maps.Copy(scenarios, map[string]scenario{
			"variable":           {line: writeTable + "TUTTI_TUNING=t tutti run -n 3 -wdir / chooser", stdout: tuned},
			"file is gone":       {line: writeTable + `tutti run -n 3 --tuning t sh -c 'rm -f t; exec chooser'`, stdout: tuned},
			"only rank 0 has it": {line: writeTable + "tutti run -x TUTTI_TUNING=t chooser : -n 2 -wdir / chooser", stdout: tuned},
			"other transport":    {line: writeTable + "tutti run -n 3 --transport tcp --tuning t chooser", stdout: strings.Repeat("12 12 2000\n", 3)},
			"variables go first": {line: writeTable + "TUTTI_ALGORITHM=allreduce=recursive_doubling TUTTI_EAGER_LIMIT=7 tutti run -n 3 --tuning t chooser",
				stdout: strings.Repeat("12 12 7\n", 3)},
			"spawned":       {line: writeTable + "tutti run -n 3 --tuning t chooser spawn", stdout: tuned + tuned + strings.Repeat("both 12\n", 6)},
			"missing":       {line: "TUTTI_TUNING=nowhere tutti run -n 2 chooser", code: 1, stderr: `rank 0: .*TUTTI_TUNING: open nowhere: no such file.*\(on \S+\)`},
			"missing alone": {line: "TUTTI_TUNING=nowhere chooser", code: 1, stderr: `TUTTI_TUNING: open nowhere: no such file`},
			"forced differently": {line: "tutti run chooser : -x TUTTI_ALGORITHM=Bcast=linear chooser", code: 1,
				stderr: `TUTTI_ALGORITHM is "" on rank 0 and "bcast=linear" on rank 1`},
		})
	}
	checkScenarios(t, scenarios)
}

func TestTune(t *testing.T) {
	if !largeTests {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	// A copy, since through a link it would start the test binary under its own name, and so the tests.
	const copied = `cd "$TMPDIR"; cp -L "$(command -v tutti)" tutti; `
	const usable = ` && tutti run -n 4 --tuning t chooser >/dev/null && grep -e ^tutti -e '^#  ' t && ls -A`
	checkScenarios(t, map[string]scenario{
		"alone": {line: copied + "TUTTI_TUNING=t ./tutti tune -n 4 -o t --transport mixed --time=1" + usable, stderr: "(?s)measuring on 4 ranks.*wrote t,",
			stdout: "#   ranks=2 over=shm\n#   ranks=2 over=tcp\n#   ranks=4 over=shm+tcp\nt\ntutti\ntutti-tuning 1\n"},
		"as ranks, through a link": {line: `cd "$TMPDIR"; echo old >t; ln -s t link; tutti run -n 3 tutti tune -o link --time 1s` + usable, stderr: "wrote link,",
			stdout: "#   ranks=3 over=shm\nlink\nt\ntutti-tuning 1\n"},
		"interrupted": {line: copied + "echo old >t; ./tutti tune -n 2 -o t --timeout 1ms; cat t; ls -A", stdout: "old\nt\ntutti\n", stderr: "timed out"},
		"one rank":    {line: "tutti run tutti tune", code: 1, stderr: "at least 2 ranks, not 1"},
		"no folder":   {line: "tutti tune -o /nowhere/t", code: exitUsage, stderr: "cannot write /nowhere/t: no such file"},
		"a program":   {line: "tutti tune -n 2 ./heat", code: exitUsage, stderr: `unexpected argument "./heat"`},
		"no time":     {line: "tutti tune --time 0", code: exitUsage, stderr: "more than 0"},
	})
}
