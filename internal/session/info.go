package session

import (
	"maps"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
)

const threadLevel = "MPI_THREAD_MULTIPLE"

// Info returns the session's hints: the standard's, and the rank's settings.
func (s *Session) Info(call string) (map[string]string, error) {
	if err := s.check(); err != nil {
		return nil, s.World().Explain(call, err)
	}
	info := map[string]string{"thread_level": threadLevel, comm.AllocKindsHint: s.AllocKinds()}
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

// RequestAllocKinds notes what the hints of a new session ask for.
func (s *Session) RequestAllocKinds(info map[string]string) {
	if list, given := info[comm.AllocKindsHint]; given {
		s.requestedKinds = &list
	}
}

// AllocKinds implements comm.Session. What the session has requested overrides what the parents have.
func (s *Session) AllocKinds() string {
	if s.requestedKinds != nil {
		return comm.GrantAllocKinds(*s.requestedKinds)
	}
	return comm.GrantAllocKinds(s.process.spawnHints[comm.AllocKindsHint])
}

// AppNum returns the predefined attribute of that name, or Undefined for a nil session.
func (s *Session) AppNum() int {
	if s.World() == nil {
		return comm.Undefined
	}
	return s.process.AppNum
}

// UniverseSize returns the predefined attribute of that name, or Undefined for a nil session.
func (s *Session) UniverseSize() int {
	if s.World() == nil {
		return comm.Undefined
	}
	return max(s.process.Dynamic.Universe(), len(s.process.World))
}
