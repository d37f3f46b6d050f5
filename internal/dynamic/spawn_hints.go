package dynamic

import (
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// ErrhandlerHint names the initial error handler of a spawned C program.
const ErrhandlerHint = "mpi_initial_errhandler"

// The other hints of a spawn that the launcher does not see (MPI 5.0, section 11.8.4).
const (
	softHint   = "soft"
	archHint   = "arch"
	fileHint   = "file"
	appNumHint = "appnum"
)

// maxSoft is the most ranks that a soft spawn tries for. No launcher runs more.
const maxSoft = 4096

// archNames is what others call Go's architectures.
var archNames = map[string][]string{"amd64": {"x86_64", "x64"}, "arm64": {"aarch64"}, "386": {"i386", "i686"}}

// checkHints refuses those that would change the new job, and cannot be met.
func (p *Program) checkHints() error {
	for key, value := range p.Info {
		value = strings.ToLower(strings.TrimSpace(value))
		switch {
		case value == "":
		case key == fileHint:
			return errs.New(errs.Spawn, "the hint %q is not supported: give host, wdir and path as hints of their own", key)
		case key == archHint && value != runtime.GOARCH && !slices.Contains(archNames[runtime.GOARCH], value):
			return errs.New(errs.Spawn, "the hint %q is %.40q, and ranks are started only for %s", key, value, runtime.GOARCH)
		case key == ErrhandlerHint && !slices.Contains([]string{"mpi_errors_are_fatal", "mpi_errors_abort", "mpi_errors_return"}, value):
			return errs.New(errs.InfoValue, "%s is %.40q, and not the name of a predefined error handler", key, value)
		case key == appNumHint:
			if _, err := strconv.ParseUint(value, 10, 31); err != nil {
				return errs.New(errs.InfoValue, "%s is %.40q, and not a number from 0 on", key, value)
			}
		}
	}
	return nil
}

// inherited returns what the program's ranks are told of how they were spawned.
func (p *Program) inherited() map[string]string {
	info := map[string]string{"maxprocs": strconv.Itoa(p.Procs)}
	for _, key := range []string{softHint, archHint, appNumHint, ErrhandlerHint, comm.AllocKindsHint} {
		if value := strings.TrimSpace(p.Info[key]); value != "" {
			info[key] = value
		}
	}
	return info
}

// AllowedCounts checks a program's hints, and returns the numbers of ranks up to procs that they allow, the largest first.
func AllowedCounts(procs int, hints map[string]string) ([]int, error) {
	p := Program{Procs: procs, Info: hints}
	if err := p.checkHints(); err != nil {
		return nil, err
	}
	return p.counts()
}

// counts returns the numbers of ranks that will do, the largest first.
func (p *Program) counts() (counts []int, err error) {
	soft := strings.TrimSpace(p.Info[softHint])
	if soft == "" {
		return []int{p.Procs}, nil
	}
	triplets, ok := parseTriplets(soft)
	if !ok {
		return nil, errs.New(errs.InfoValue, "%s is %.40q, and not a list such as 1,4:8,16:64:16", softHint, soft)
	}
	for n := min(p.Procs, maxSoft); n >= 0; n-- {
		if slices.ContainsFunc(triplets, func(t triplet) bool { return t.has(n) }) {
			counts = append(counts, n)
		}
	}
	if counts == nil {
		return nil, errs.New(errs.Spawn, "%s is %.40q, which has no number up to %d", softHint, soft, min(p.Procs, maxSoft))
	}
	return counts, nil
}

// triplet is the numbers from first towards last, a stride apart.
type triplet struct{ first, last, stride int64 }

func (t triplet) has(count int) bool {
	n := int64(count)
	return min(t.first, t.last) <= n && n <= max(t.first, t.last) && (n-t.first)%t.stride == 0
}

func parseTriplets(list string) (triplets []triplet, ok bool) {
	for text := range strings.SplitSeq(list, ",") {
		var numbers []int64
		for field := range strings.SplitSeq(text, ":") {
			n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 62)
			if err != nil {
				return nil, false
			}
			numbers = append(numbers, n)
		}
		t := triplet{numbers[0], numbers[min(1, len(numbers)-1)], 1}
		if len(numbers) == 3 {
			t.stride = numbers[2]
		}
		if len(numbers) > 3 || t.stride == 0 || t.first != t.last && (t.first < t.last) != (t.stride > 0) {
			return nil, false
		}
		triplets = append(triplets, t)
	}
	return triplets, true
}

// startLargest calls start with the most ranks that the programs allow, and again with fewer
// while the hosts have no room. Later programs give way first. It sets each one's Started.
func startLargest(programs []Program, start func(sized []Program) error) error {
	counts := make([][]int, len(programs))
	for i := range programs {
		var err error
		counts[i], err = programs[i].counts()
		if err != nil {
			return err
		}
	}
	failure := errors.New("the hint soft leaves no process to start")
	for {
		var sized []Program
		total, yielding := 0, -1
		for i, p := range programs {
			p.Procs = counts[i][0]
			total += p.Procs
			if p.Procs > 0 {
				sized = append(sized, p)
			}
			if len(counts[i]) > 1 {
				yielding = i
			}
		}
		if total == 0 {
			break
		}
		if total <= maxSoft || yielding < 0 {
			failure = start(sized)
			if yielding < 0 || !errors.Is(failure, pmi.ErrNoRoom) {
				break
			}
		}
		counts[yielding] = counts[yielding][1:]
	}
	if failure != nil {
		return errs.New(errs.Spawn, "%w", failure)
	}
	for i := range programs {
		programs[i].Started = counts[i][0]
	}
	return nil
}
