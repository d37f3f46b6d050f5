package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/tutti-mpi/tutti/internal/atomicfile"
	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// profileOption is a flag that names the file for a kind of profile.
func profileOption(name, kind string) option {
	return valued(name, func(l *commandLine, path string) error {
		for other, file := range l.profiles {
			if other != kind && filepath.Clean(file) == filepath.Clean(path) {
				return errors.New("each profile needs a file of its own")
			}
		}
		l.profiles[kind] = path
		return atomicfile.Check(path)
	})
}

// gatherProfiles has the job's ranks profiled. Once the job has ended, save writes the files, which are named by kind.
func gatherProfiles(job *launch.Job, files map[string]string) (save func() error) {
	if len(files) == 0 {
		return func() error { return nil }
	}
	sums := map[string]*profileSum{}
	for kind := range files {
		sums[kind] = &profileSum{spans: map[rankKey]int64{}, latest: map[rankKey]launch.Profile{}}
	}
	arrivals, done := make(chan launch.Profile, 1024), make(chan struct{})
	go func() {
		defer close(done)
		for p := range arrivals {
			switch sum := sums[p.Kind]; {
			case sum == nil:
			case p.Kind == pmi.HeapProfile:
				sum.latest[rankKey{p.Job, p.Rank}] = p
			default:
				sum.add(p)
			}
		}
	}()
	job.Profiles, job.OnProfile = slices.Sorted(maps.Keys(files)), func(p launch.Profile) { arrivals <- p }
	return func() (err error) {
		close(arrivals)
		<-done
		for _, kind := range job.Profiles {
			err = errors.Join(err, sums[kind].save(kind, files[kind], job.Programs))
		}
		return err
	}
}

// profilersOwn matches the functions that allocate only to make profiles.
const profilersOwn = `^runtime/pprof\.profileWriter$|^github\.com/tutti-mpi/tutti/internal/observe/profile\.`

type rankKey struct{ job, rank int }

// A profileSum merges the ranks' profiles of one kind.
type profileSum struct {
	parts           []*profile.Profile
	merged, pending int                        // the locations and samples of the first part, and of the others
	spans           map[rankKey]int64          // the nanoseconds that each rank's parts cover
	latest          map[rankKey]launch.Profile // those that a later one may yet replace
}

// add leaves out what it cannot read, so that save names the rank.
func (s *profileSum) add(p launch.Profile) {
	part, err := profile.ParseData(p.Data)
	if err != nil || len(s.parts) > 0 && !slices.EqualFunc(part.SampleType, s.parts[0].SampleType, sameValueType) {
		return
	}
	if p.Kind == pmi.HeapProfile {
		part.FilterSamplesByName(nil, regexp.MustCompile(profilersOwn), nil, nil)
	}
	part.SetNumLabel("rank", []int64{int64(p.Rank)}, []string{"rank"}) // without a unit, the format drops a 0
	if p.Host != "" {
		part.SetLabel("host", []string{p.Host})
	}
	part.SetLabel("job", []string{jobLabel(p.Job)})
	s.spans[rankKey{p.Job, p.Rank}] += part.DurationNanos
	s.parts, s.pending = append(s.parts, part), s.pending+len(part.Location)+len(part.Sample)+1
	if s.pending > s.merged { // so that merging costs time in proportion to what arrives
		s.merge()
	}
}

func sameValueType(a, b *profile.ValueType) bool { return a.Type == b.Type && a.Unit == b.Unit }

func jobLabel(job int) string {
	if job == 0 {
		return "main"
	}
	return fmt.Sprint("spawned", job)
}

func (s *profileSum) merge() {
	if all, err := profile.Merge(s.parts); err == nil { // add has checked that they are alike
		s.parts, s.merged, s.pending = []*profile.Profile{all}, len(all.Location)+len(all.Sample), 0
	}
}

func (s *profileSum) save(kind, path string, programs []launch.Program) error {
	for _, p := range s.latest {
		s.add(p)
	}
	why := "a rank sends none if it is no Go program, never calls mpi.Main or mpi.Init, or dies within a second"
	if kind == pmi.CPUProfile {
		why += "; nor if it has begun a CPU profile of its own"
	}
	if len(s.parts) == 0 {
		fmt.Fprintf(os.Stderr, "tutti: no rank sent a profile, so %s is not written: %s\n", path, why)
		return nil
	}
	if missing := s.missing(programs); missing != "" {
		fmt.Fprintf(os.Stderr, "tutti: %s lacks %s: %s\n", path, missing, why)
	}
	s.merge()
	s.parts[0].DurationNanos = slices.Max(slices.Collect(maps.Values(s.spans))) // not their sum, as they ran side by side
	var file bytes.Buffer
	err := s.parts[0].Write(&file)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, file.Bytes())
}

// missing names the ranks of the first job that have sent nothing.
func (s *profileSum) missing(programs []launch.Program) string {
	const named = 8
	var ranks []string
	first := 0
	for _, p := range programs {
		for rank := first; rank < first+p.Ranks; rank++ {
			if _, sent := s.spans[rankKey{rank: rank}]; !sent {
				ranks = append(ranks, strconv.Itoa(rank))
			}
		}
		first += p.Ranks
	}
	switch {
	case len(ranks) == 0:
		return ""
	case len(ranks) == 1:
		return "rank " + ranks[0]
	case len(ranks) > named:
		return fmt.Sprintf("ranks %s and %d more", strings.Join(ranks[:named], ", "), len(ranks)-named)
	}
	return "ranks " + strings.Join(ranks, ", ")
}
