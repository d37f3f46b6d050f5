package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/option"
)

// Spawn starts a job of n processes, and returns the intercommunicator between
// the ranks of c and theirs (MPI 5.0, section 11.8). They get their end from
// [Session.Parent]. All ranks of c call it with the same root, and the other
// arguments matter only there.
//
// The command is an executable, or a Go package or file to build. The hints are
// "wdir", the working directory; "path", folders to search before PATH; "host";
// "appnum"; and "soft", the numbers up to n that will do, such as "1,4:8,16:64:16".
// "file", and an "arch" other than the root's, are refused.
//
// It returns when the new ranks have all called [Init]. If any cannot be started
// or ends before that, none remains, and all ranks of c get [ErrSpawn].
func (c *Comm) Spawn(command string, args []string, n, root int, opts ...Option) (*Comm, error) {
	return c.construct("Spawn", opts, func(call string, info Info) (*comm.Comm, error) {
		return dynamic.Spawn(c.core(), call, []dynamic.Program{{Command: command, Args: args, Procs: n, Info: info}}, root)
	})
}

// Program is one part of the job that [Comm.SpawnMultiple] starts.
type Program struct {
	Command string
	Args    []string
	Procs   int
	Info    Info // on top of the call's hints
}

// SpawnMultiple is [Comm.Spawn] for several programs, whose processes form one
// world, in this order. [Session.AppNum] tells each which it runs.
func (c *Comm) SpawnMultiple(programs []Program, root int, opts ...Option) (*Comm, error) {
	return c.construct("SpawnMultiple", opts, func(call string, info Info) (*comm.Comm, error) {
		parts := make([]dynamic.Program, len(programs))
		for i, p := range programs {
			hints, _ := option.Parse([]Option{WithInfo(info), WithInfo(p.Info)}, option.WithInfo) // both apply
			parts[i] = dynamic.Program{Command: p.Command, Args: p.Args, Procs: p.Procs, Info: hints.Info}
		}
		return dynamic.Spawn(c.core(), call, parts, root)
	})
}

// Parent returns the intercommunicator to the ranks that spawned this job. It
// is nil if none did, and once that has been freed or disconnected.
func (s *Session) Parent() *Comm { return (*Comm)(s.core().Parent()) }

// UniverseSize returns how many processes can usefully run, those of World
// among them (MPI_UNIVERSE_SIZE): the slots of the launcher's hosts, or else this
// host's cores. It is at least the size of World, and no limit to [Comm.Spawn].
func (s *Session) UniverseSize() int { return s.core().UniverseSize() }
