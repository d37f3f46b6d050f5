package comm

import (
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// The version of the standard.
const (
	Version    = 5
	Subversion = 0
)

const threadLevel = "MPI_THREAD_MULTIPLE"

// LibraryVersion names Tutti and the version of its module that the program was built with.
func LibraryVersion() string {
	version := "(unknown)"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == "github.com/tutti-mpi/tutti" && module.Version != "" {
				version = module.Version
			}
		}
	}
	return "Tutti " + version
}

// ProcessorName returns the name of the host.
func ProcessorName(call string) (string, error) {
	name, err := os.Hostname()
	if err != nil {
		return "", errs.In(call, Undefined, errs.New(errs.Other, "%w", err))
	}
	return name, nil
}

var started = time.Now()

// Wtime returns the seconds since the process started, on a clock that is never set.
func Wtime() float64 { return time.Since(started).Seconds() }

// Wtick measures the smallest step of Wtime.
func Wtick() float64 {
	tick := time.Second
	for range 8 {
		from, step := time.Now(), time.Duration(0)
		for step == 0 {
			step = time.Since(from)
		}
		tick = min(tick, step)
	}
	return tick.Seconds()
}

// Info returns the session's hints: the standard's, and the rank's settings.
func (s *Session) Info(call string) (map[string]string, error) {
	if err := s.check(); err != nil {
		return nil, s.World().Explain(call, err)
	}
	info := map[string]string{"thread_level": threadLevel, AllocKindsHint: s.AllocKinds()}
	maps.Copy(info, s.process.Settings)
	return info, nil
}

// EnvInfo describes how the process was started, with args as its command line.
// It leaves out what it cannot learn: for a nil session, the size of the job.
func (s *Session) EnvInfo(args []string) map[string]string {
	info := map[string]string{"arch": runtime.GOARCH, "thread_level": threadLevel}
	if len(args) > 0 {
		info["command"], info["argv"] = args[0], strings.Join(args[1:], " ")
	}
	if size := s.World().Size(); size > 0 {
		info["maxprocs"] = strconv.Itoa(size)
	}
	if host, err := os.Hostname(); err == nil {
		info["host"] = host
	}
	if dir, err := os.Getwd(); err == nil {
		info["wdir"] = dir
	}
	if s.World() != nil {
		maps.Copy(info, s.process.SpawnHints())
	}
	return info
}
