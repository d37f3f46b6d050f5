package program

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func runLocal(t *testing.T, p *Program) error {
	dir := t.TempDir()
	return mpi.Local(p.Ranks, func(world *mpi.Comm) error {
		seconds, err := Run(world, p, dir)
		if err == nil && (len(seconds) != 1+len(p.Steps) || seconds[0] <= 0) {
			t.Errorf("got the times %v", seconds)
		}
		return err
	})
}

// sampler returns a program that has every op and every resource, from the steps of many seeds.
func sampler(t *testing.T, ranks int) *Program {
	p := &Program{Ranks: ranks, Rounds: rounds}
	seen := map[string]bool{}
	for seed := range 30 {
		for _, s := range Generate(seed, ranks).Steps {
			known := len(seen)
			for _, part := range s.parts {
				for _, c := range slices.Concat(part.setup, part.calls) {
					seen[c.op], seen[s.resource+" "+c.op] = true, true
				}
			}
			// Steps of two seeds may have the same tags, and a server's must be its own.
			if len(seen) > known {
				p.Steps = append(p.Steps, withTagsAbove(s, len(p.Steps)*1000))
			}
		}
	}
	for name := range ops {
		if !seen[name] {
			t.Errorf("no program calls %s", name)
		}
	}
	return p
}

func withTagsAbove(s Step, first int) Step {
	for _, part := range s.parts {
		for _, calls := range [][]call{part.setup, part.calls} {
			for i := range calls {
				if calls[i].tag != wildcard {
					calls[i].tag += first
				}
			}
		}
	}
	return s
}

func TestProgramsDeliverTheirData(t *testing.T) {
	for _, p := range []*Program{sampler(t, 2), Generate(1, 3)} {
		if err := runLocal(t, p); err != nil {
			t.Errorf("%d ranks: %v", p.Ranks, err)
		}
	}
}

// Strict also shows that no program relies on buffering, which the other libraries need not give.
func TestTheCheckerHasNoComplaint(t *testing.T) {
	t.Setenv("TUTTI_CHECK", "strict")
	programs := []*Program{Generate(1, 2)}
	if os.Getenv("TUTTI_TEST_LARGE") == "1" {
		programs = append(programs, sampler(t, 3), Generate(2, 4))
	}
	for _, p := range programs {
		for i, s := range p.Steps {
			if !strings.Contains(s.Kind, "accumulate") && !strings.Contains(s.Kind, "fetch_and_op") { // whose results count the repeats
				p.Steps[i].repeat = min(s.repeat, 2)
			}
		}
		if err := runLocal(t, p); err != nil {
			t.Errorf("%d ranks: %v", p.Ranks, err)
		}
	}
}

func TestAWrongResultIsCaught(t *testing.T) {
	steps := sampler(t, 2).Steps
	for right, wrong := range map[string]string{"allreduce": "scan", "put": "accumulate", "read_at": "write_at"} {
		calls := func(s Step) bool {
			return slices.ContainsFunc(s.parts[0].calls, func(c call) bool { return c.op == right })
		}
		i := slices.IndexFunc(steps, func(s Step) bool { return calls(s) && s.stride == 1 })
		p := &Program{Ranks: 2, Rounds: rounds, Steps: steps[i : i+1]}
		p, err := Parse(bytes.ReplaceAll(p.Describe(), []byte(" "+right+" "), []byte("  "+wrong+" ")))
		if err != nil {
			t.Fatal(err)
		}
		if err := runLocal(t, p); err == nil || !strings.Contains(err.Error(), "wrong data") {
			t.Errorf("%s for %s: got %v, want wrong data", wrong, right, err)
		}
	}
}

func TestASeedHasOneDescription(t *testing.T) {
	text := Generate(7, 3).Describe()
	parsed, err := Parse(text)
	if err != nil || !reflect.DeepEqual(parsed, Generate(7, 3)) {
		t.Errorf("the description does not give the program back: error %v", err)
	}
	if bytes.Equal(text, Generate(8, 3).Describe()) {
		t.Error("two seeds give one program")
	}
	for want, bad := range map[string][]byte{
		"version 1":    bytes.Replace(text, []byte("program 1"), []byte("program 2"), 1),
		"EOF":          text[:len(text)/2],
		"unknown call": bytes.ReplaceAll(text, []byte(" irecv "), []byte(" receive ")),
	} {
		if _, err := Parse(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheTwinHasEveryOp(t *testing.T) {
	source, err := os.ReadFile("../twin/ops.c")
	if err != nil {
		t.Fatal(err)
	}
	for name := range ops {
		if !bytes.Contains(source, []byte(" X("+name+", ")) {
			t.Errorf("the twin has no %s", name)
		}
	}
}
