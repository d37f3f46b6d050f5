package session

import (
	"os"
	"runtime/debug"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// The version of the standard.
const (
	Version    = 5
	Subversion = 0
)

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
		return "", errs.In(call, comm.Undefined, errs.New(errs.Other, "%w", err))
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
