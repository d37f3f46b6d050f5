//go:build cgo && linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// markPattern is a comment in testdata/corpus: the cases that it is about, and a part of their report.
// With "~" the report need not name the comment's line. With "-O0" optimized code hides the mistake.
var markPattern = regexp.MustCompile(`\S.* (?://|!) ([a-z_]+(?:, [a-z_]+)*)(~?)( -O0)?: (.*)`)

// marksOf returns a regular expression for each part of each case's report.
func marksOf(t *testing.T, name string, optimized bool) map[string][]string {
	text, err := os.ReadFile(source("corpus/" + name))
	marks := map[string][]string{}
	for i, line := range strings.Split(string(text), "\n") {
		m := markPattern.FindStringSubmatch(line)
		if m == nil || m[3] != "" && optimized {
			continue
		}
		want := regexp.QuoteMeta(m[4])
		if m[2] == "" { // the checker puts the line first, and an error puts it last
			want = fmt.Sprintf(`at %s:%d %s|%[3]s.*\(at %[1]s:%[2]d\)`, name, i+1, want)
		}
		for mistake := range strings.SplitSeq(m[1], ", ") {
			marks[mistake] = append(marks[mistake], want)
		}
	}
	if len(marks) == 0 {
		t.Fatalf("%s has no marks: %v", name, err)
	}
	return marks
}

// goWords must not be in what a C or Fortran program is told.
var goWords = regexp.MustCompile(`\b(goroutine|slice|nil|u?int(8|32|64)|float(32|64)|AnySource|Sum|Isend|Finalize)\b`)

// checkCorpus wants silence from a program's twins, and from each wrong case one message and the launcher's last word.
func checkCorpus(t *testing.T, program, check string, marks map[string][]string) {
	mpiexec, env := installed(t, "bin/mpiexec"), []string{"TUTTI_HANG_REPORT=off", "TUTTI_CHECK=" + check}
	if out := run(t, env, mpiexec, "-n", "2", program); out != "" {
		t.Errorf("the twins print:\n%s", out)
	}
	for mistake, wants := range marks {
		out, err := try(t, env, mpiexec, "-n", "2", program, mistake)
		if err == nil || strings.Count(out, "tutti: ") != 2 || !strings.Contains(out, "aborted the job") || goWords.MatchString(out) {
			t.Errorf("%s ends with %v, and prints:\n%s", mistake, err, out)
		}
		for _, want := range wants {
			if !regexp.MustCompile(want).MatchString(out) {
				t.Errorf("%s: nothing matches %s in:\n%s", mistake, want, out)
			}
		}
	}
}

// forEachBuild skips where the checker sees no local variables.
func forEachBuild(t *testing.T, builds []string, test func(t *testing.T, flags []string, optimized bool)) {
	if runtime.GOARCH != "amd64" {
		t.Skip("only amd64 unwinds the program's stack")
	}
	t.Parallel()
	for _, flags := range builds {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			test(t, strings.Fields(flags), strings.Contains(flags, "-O2"))
		})
	}
}

func buildCorpus(t *testing.T, name string, flags ...string) string {
	program := filepath.Join(t.TempDir(), "program")
	// A tail call has no frame, and so has its caller's line.
	run(t, nil, installed(t, "bin/mpicc"), slices.Concat([]string{"-fno-optimize-sibling-calls", "-o", program, source("corpus/" + name)}, flags)...)
	return program
}

func TestCorpusOfVariables(t *testing.T) {
	builds := []string{"-O0 -gdwarf-5", "-O0 -gdwarf-4 -no-pie -fomit-frame-pointer", "-O2 -gdwarf-5 -fno-omit-frame-pointer -gz", "-O2 -gdwarf-4"}
	forEachBuild(t, builds, func(t *testing.T, flags []string, optimized bool) {
		library := buildCorpus(t, "library.c", slices.Concat(flags, []string{"-shared", "-fPIC"})...)
		checkCorpus(t, buildCorpus(t, "variables.c", append(flags, library)...), "strict", marksOf(t, "variables.c", optimized))
	})
}

func TestCorpusOfMemory(t *testing.T) {
	forEachBuild(t, []string{"-O0 -g", "-O2 -g"}, func(t *testing.T, flags []string, optimized bool) {
		checkCorpus(t, buildCorpus(t, "memory.c", append(flags, "-pthread")...), "strict", marksOf(t, "memory.c", optimized))
	})
}

// Many programs that work have these mistakes, and must get past them to the next.
func TestHarmlessMistakesAreNotes(t *testing.T) {
	forEachBuild(t, []string{"-O0 -g -pthread"}, func(t *testing.T, flags []string, _ bool) {
		memory, variables := buildCorpus(t, "memory.c", flags...), buildCorpus(t, "variables.c", append(flags, source("corpus/library.c"))...)
		for _, c := range []struct{ program, mistake, want string }{
			{memory, "window_free_mem", "the memory of a window is given up"},
			{variables, "sign", "a datatype and its variable differ in sign"},
			{variables, "typed_pointer", "a datatype does not match the pointer"},
		} {
			wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "--check", "-n", "2", c.program, c.mistake), "tutti: note: "+c.want)
		}
	})
}

func TestCorpusOfObjects(t *testing.T) {
	forEachBuild(t, []string{"-O0 -g", "-O2 -g"}, func(t *testing.T, flags []string, optimized bool) {
		program := filepath.Join(t.TempDir(), "program")
		run(t, nil, installed(t, "bin/mpicxx"), append(flags, "-fno-optimize-sibling-calls", "-o", program, source("corpus/objects.cc"))...)
		checkCorpus(t, program, "strict", marksOf(t, "objects.cc", optimized))
	})
}

func TestCorpusOfFortranVariables(t *testing.T) {
	forEachBuild(t, []string{"-O0 -DUSE_MPI", "-O2 -DUSE_MPI", "-O0 -DUSE_MPI_F08", "-O2 -DUSE_MPI_F08"}, func(t *testing.T, flags []string, optimized bool) {
		program := buildFortran(t, append(flags, "-g", "-ffree-line-length-none", source("corpus/variables.F90"))...)
		checkCorpus(t, program, "strict", marksOf(t, "variables.F90", optimized))
	})
}

func TestTheLauncherHasMPIsWords(t *testing.T) {
	t.Parallel()
	out, _ := try(t, nil, installed(t, "bin/mpiexec"), "-n", "1", buildCorpus(t, "words.c"), "unfinalized")
	wantAll(t, out, "rank 0 exited without calling MPI_Finalize")
}

func TestCorpusOfCalls(t *testing.T) {
	t.Parallel()
	for name, check := range map[string]string{"threads.c": "strict", "words.c": "strict", "arguments.c": "off"} {
		checkCorpus(t, buildCorpus(t, name, "-g", "-pthread"), check, marksOf(t, name, false))
	}
}
