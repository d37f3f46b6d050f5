package dynamic

import (
	"context"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Program is one part of a job to spawn.
type Program struct {
	Command string
	Args    []string
	Procs   int
	Info    map[string]string
	// Started is set by Spawn. It is less than Procs only under the hint soft.
	Started int
}

// Spawner starts further jobs.
type Spawner interface {
	// Spawn returns when all ranks of the new job have started and are about
	// to connect to the port. If it fails, none of them ever will.
	Spawn(programs []Program, port string) error
	// Wait returns when this process may exit without harm to those that it has spawned.
	Wait()
}

// Spawn starts a job, and links c's group with it. The programs matter only on the root.
func Spawn(c *comm.Comm, call string, programs []Program, root int) (*comm.Comm, error) {
	return link(c, call, root, nil, func(message []byte) ([]byte, error) {
		if err := checkPrograms(programs); err != nil {
			return nil, err
		}
		if err := contextOf(c).Err(); err != nil {
			return nil, errs.New(errs.Spawn, "%w", err)
		}
		p := processOf(c)
		port, err := p.openPort(nil)
		if err != nil {
			return nil, err
		}
		defer func() { _ = port.Close() }()
		err = startLargest(programs, func(sized []Program) error { return p.Spawner.Spawn(sized, port.Name()) })
		if err != nil {
			return nil, err
		}
		message = append(encodeInherited(programs), message...)
		// It is too late to cancel: the children count on their parents.
		return atPort(c.WithContext(context.Background()), nil, func(ctx context.Context) ([]byte, error) { return port.Accept(ctx, message) })
	})
}

func checkPrograms(programs []Program) error {
	if len(programs) == 0 {
		return errs.New(errs.Arg, "no program to spawn")
	}
	for _, p := range programs {
		if p.Command == "" {
			return errs.New(errs.Arg, "a command is empty")
		}
		if p.Procs < 1 {
			return errs.New(errs.Arg, "%d processes of %s; want at least 1", p.Procs, p.Command)
		}
		if err := p.checkHints(); err != nil {
			return err
		}
	}
	return nil
}
