package main

import (
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tutti-mpi/tutti/bench/program"
)

func TestRowsHaveDistinctNamesAndATwin(t *testing.T) {
	sources, err := fs.Glob(twinSource, "twin/*.c")
	if err != nil {
		t.Fatal(err)
	}
	var twin strings.Builder
	for _, name := range sources {
		source, err := twinSource.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		twin.Write(source)
	}
	for _, rows := range [][]row{usualRows(), sweepRows()} {
		seen := map[string]bool{}
		for _, r := range rows {
			if seen[r.name()] {
				t.Errorf("two rows are named %s", r.name())
			}
			seen[r.name()] = true
			if k := peer("").kernel(r); k != "" && k != startKernel && !strings.Contains(twin.String(), `{"`+k+`",`) {
				t.Errorf("the twin has no kernel %s", k)
			}
		}
	}
}

func TestReportComparesMediansWithTheFasterPeer(t *testing.T) {
	libraries := []library{tutti{}, openMPI{}, mpich{}}
	trip, memory := row{title: "Trip"}, row{title: "Memory", kernel: memoryKernel}
	var out strings.Builder
	report(&out, libraries, []row{trip, memory}, results{
		{tutti{}, trip}:   {values: []float64{9, 2e-7, 1e-7}, allocs: []float64{0, 2, 2}},
		{openMPI{}, trip}: {values: []float64{0.02, 0.04, 0.03}},
		{mpich{}, trip}:   {values: []float64{8e-7, 5e-7, 1e-6}},
		{tutti{}, memory}: {values: []float64{6.5 * mib}},
	}, 3)
	want := `| Work | Tutti | Open MPI | MPICH | Ratio | By turn | Allocations |
|---|--:|--:|--:|--:|--:|--:|
| Trip | 0.200 µs | 30.0 ms | 0.800 µs | 0.250 | 0.400 | 2.0 |
| Memory | 6.50 MiB | – | – | – | – | – |`
	got, _, _ := strings.Cut(out.String(), "\n\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAGroupGetsItsGeometricMean(t *testing.T) {
	a, b, other := row{title: "A", group: "g"}, row{title: "B", group: "g"}, row{title: "C"}
	all := results{}
	for r, ours := range map[row]float64{a: 0.5, b: 8, other: 100} {
		all.add(cell{tutti{}, r}, []float64{ours})
		all.add(cell{mpich{}, r}, []float64{1})
	}
	var out strings.Builder
	report(&out, []library{tutti{}, mpich{}}, []row{a, b, other}, all, 1)
	if want := `2 ratios in the group "g": 2.00`; !strings.Contains(out.String(), want) {
		t.Errorf("no %q in\n%s", want, &out)
	}
}

func TestStepsAreSummedByKind(t *testing.T) {
	rows := programRows(1, 1, 2)
	steps := program.Generate(1, 2).Steps
	ours, theirs := make([]float64, 1+len(steps)), make([]float64, 1+len(steps))
	ours[len(steps)], theirs[len(steps)] = 3, 2
	all := results{}
	all.add(cell{tutti{}, rows[0]}, ours)
	all.add(cell{openMPI{}, rows[0]}, theirs)
	var out strings.Builder
	reportSteps(&out, []library{tutti{}, openMPI{}}, rows, all)
	if want := ":|\n| " + steps[len(steps)-1].Kind + " | 3.00 s | 100% | 2.00 s | 100% | 1.50 |"; !strings.Contains(out.String(), want) {
		t.Errorf("no %q in\n%s", want, &out)
	}
}

func TestConditionsReportTheMedianAndTheWorst(t *testing.T) {
	r := conditionRows()[0]
	all := results{}
	for _, context := range []float64{9, 1.2, 1.1} {
		all.add(cell{tutti{}, r}, []float64{1, context, math.NaN(), 1, 1, 1, 1, 1})
	}
	var out strings.Builder
	reportConditions(&out, []row{r}, all, 3)
	for _, want := range []string{"| 1.00 | 1.20 | – | 1.00 |", "worst is 1.20: pingpong/8B, Context"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestObserversCompareWithinATurn(t *testing.T) {
	var out strings.Builder
	reportObservers(&out, [][]float64{{1, 2, 4}, {1.2, 6, 4.4}, {1, 2.1, 4.2}})
	for _, want := range []string{"| `heat` | 2.00 s | 1.00 |", "`--check` | 4.40 s | 1.20 |", "`--trace` | 2.10 s | 1.05 |"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestParseFigures(t *testing.T) {
	got, err := parseFigures("a warning\na:8 1.5 2\r\na:8 3\n", []string{"a:8", "a:8"})
	if diff := cmp.Diff([][]float64{{1.5, 2}, {3}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := parseFigures("a:8 1\n", []string{"a:8", "b:8"}); err == nil || !strings.Contains(err.Error(), "no figure for b:8") {
		t.Errorf("got %v, want the missing figure named", err)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for want, c := range map[string]config{
		"-turns 0":           {},
		"-rows: error":       {turns: 1, rows: "("},
		`matches "nothing"`:  {turns: 1, rows: "nothing"},
		`unknown peer "lam"`: {turns: 1, peers: "lam"},
		"TUTTI_MPICH to its": {turns: 1, peers: "MPICH"},
		"-peers none":        {turns: 1},
		`group "toys"`:       {turns: 1, group: "toys"},
		"need -generated":    {turns: 1, steps: true},
		"-ranks 1":           {turns: 1, generated: 1, ranks: 1},
		"want seeds from":    {turns: 1, generated: 1, seed: -1},
		"choose one of":      {turns: 1, sweep: true, conditions: true},
		"not take -libmpi":   {turns: 1, conditions: true, libmpi: "lib"},
		"prefix with mpi4py": {turns: 1, values: true},
		"-values takes only": {turns: 1, values: true, sweep: true},
		"takes only -turns":  {turns: 1, observers: true, sweep: true},
	} {
		if err := run(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// TestRace builds and runs the real programs: the peers' too, if their prefixes are set.
func TestRace(t *testing.T) {
	if os.Getenv("TUTTI_TEST_LARGE") != "1" {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	c := config{rows: "^(pingpong|bcast)/8B|^write.*/64B|^start|^(halo|server|face|userop|putfence|readviewall)", openMPI: os.Getenv("TUTTI_OPENMPI"), mpich: os.Getenv("TUTTI_MPICH")}
	if c.openMPI == "" && c.mpich == "" {
		c.peers = "none"
	}
	rows, err := c.chosenRows()
	if err != nil {
		t.Fatal(err)
	}
	raceOnce(t, c, append(rows, programRows(1, 3, 2)...))
}

func TestRaceAgainstMpi4py(t *testing.T) {
	c := config{values: true, python: os.Getenv("TUTTI_PACKAGES")}
	if c.python == "" {
		t.Skip("set TUTTI_PACKAGES")
	}
	raceOnce(t, c, slices.DeleteFunc(valueRows(), func(r row) bool { return r.entries > 10 }))
}

func raceOnce(t *testing.T, c config, rows []row) {
	libraries, err := c.chosenLibraries()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, lib := range libraries {
		if err := lib.build(t.Context(), dir); err != nil {
			t.Fatal(err)
		}
	}
	all, err := race(t.Context(), dir, libraries, rows, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, lib := range libraries {
		for _, r := range rows {
			if values := all[cell{lib, r}].values; lib.kernel(r) != "" && (len(values) != 1 || values[0] <= 0) {
				t.Errorf("%s, %s: got %v, want one positive figure", lib.name(), r.name(), values)
			}
		}
	}
}

func TestPlotPlacesTimesAndRatios(t *testing.T) {
	short, long := row{bytes: 1}, row{bytes: 64 * mib}
	svg := string(plot([]library{tutti{}, mpich{}}, []row{short, long}, results{
		{tutti{}, short}: {values: []float64{1e-7}}, {tutti{}, long}: {values: []float64{0.1}},
		{mpich{}, short}: {values: []float64{8e-7, 5e-7, 1e-6}}, {mpich{}, long}: {values: []float64{0.05}},
	}))
	for _, want := range []string{`points="70,340 740,30 "`, `points="70,530 740,390 "`, ">MPICH<"} {
		if !strings.Contains(svg, want) {
			t.Errorf("no %s in\n%s", want, svg)
		}
	}
}
