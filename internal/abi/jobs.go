package abi

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// spawners is the result of MPI_Comm_get_parent, which is the same handle every time.
var spawners atomic.Pointer[communicator]

func (*Call) getParent(result address) {
	core := anySession().Parent()
	if known := spawners.Load(); known != nil && known.core == core {
		result.set(known.handle)
		return
	}
	result.set(newComm(core, nil))
	spawners.Store(comms.find(result.handle()))
}

func (c *Call) program(command, argv address, procs int, hints handle) dynamic.Program {
	return dynamic.Program{Command: need(uintptr(command)).text(), Args: argv.texts(), Procs: procs, Info: c.hints(hints)}
}

func (c *Call) spawn(command, argv address, procs int, hints handle, root int, on *communicator, result address, codes ints) {
	c.spawnPrograms(1, func(int) dynamic.Program { return c.program(command, argv, procs, hints) }, root, on, result, codes)
}

func (c *Call) spawnMultiple(n int, commands, argvs address, procs ints, hints address, root int, on *communicator, result address, codes ints) {
	c.spawnPrograms(n, func(i int) dynamic.Program {
		var argv address
		if argvs != mpiArgvsNull {
			argv = array[address](argvs, n)[i]
		}
		return c.program(array[address](commands, n)[i], argv, int(array[int32](procs.at, n)[i]), array[handle](hints, n)[i])
	}, root, on, result, codes)
}

func (c *Call) spawnPrograms(count int, nth func(int) dynamic.Program, root int, on *communicator, result address, codes ints) {
	readEnvironment()
	var programs []dynamic.Program
	refusal := attemptIf(on.core.Rank() == root, func() {
		var all []dynamic.Program
		for i := range count {
			all = append(all, nth(i))
		}
		programs = all
	})
	children, err := dynamic.Spawn(on.core, c.name(), programs, root)
	if codes.at != mpiErrcodesIgnore {
		if programs == nil { // only the root knows how many were asked for
			programs = []dynamic.Program{{Procs: children.RemoteSize(), Started: children.RemoteSize()}}
		}
		reportSpawned(codes, programs, err)
	}
	result.set(on.child(children, cmp.Or(refusal, err)))
}

// reportSpawned stores an error code for each process that was asked for.
func reportSpawned(codes ints, programs []dynamic.Program, err error) {
	next := 0
	for _, p := range programs {
		for i := range p.Procs {
			code := int32(mpiSuccess)
			if err != nil || i >= p.Started {
				code = mpiErrSpawn
			}
			array[int32](codes.at, next+1)[next] = code
			next++
		}
	}
}

func (c *Call) openPort(hints map[string]string, name address) {
	name.setText(must(dynamic.OpenPort(anySession().World(), c.name(), hints)), mpiMaxPortName)
}

func (c *Call) closePort(name string) { check(dynamic.ClosePort(anySession().World(), c.name(), name)) }

type meeting func(c *comm.Comm, call, port string, root int, hints map[string]string) (*comm.Comm, error)

// maxTimeout is for ever, and fits a Duration.
const maxTimeout = 100 * 365 * 24 * time.Hour

// meet takes the hint "timeout", in seconds, in place of a context.
func (c *Call) meet(how meeting, port address, info handle, root int, on *communicator, result address) {
	core, name, cancel := on.core, "", func() {}
	refusal := attemptIf(core.Rank() == root, func() {
		if text, given := c.hints(info)["timeout"]; given {
			seconds, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			if err != nil {
				fail(errs.InfoValue, "timeout is %q, and not a number of seconds", text)
			}
			seconds = min(seconds, maxTimeout.Seconds())
			ctx, stop := context.WithTimeout(context.Background(), time.Duration(seconds*float64(time.Second)))
			core, cancel = core.WithContext(ctx), stop
		}
		name = need(uintptr(port)).text()
	})
	defer cancel()
	made, err := how(core, c.name(), name, root, nil)
	result.set(on.child(made, cmp.Or(refusal, err)))
}

func (c *Call) join(fd int, result address) {
	socket, err := borrowSocket(length(fd))
	if err != nil {
		fail(errs.Other, "descriptor %d: %v", fd, err)
	}
	defer func() { _ = socket.Close() }() // the program still has it open
	result.set(newComm(must(dynamic.Join(anySession().Self(), c.name(), socket, nil)), fallback().handler.Load()))
}

func (c *Call) publishName(service, port string) {
	check(dynamic.PublishName(anySession().World(), c.name(), service, port))
}

func (c *Call) unpublishName(service, port string) {
	check(dynamic.UnpublishName(anySession().World(), c.name(), service, port))
}

func (c *Call) lookupName(service string, port address) {
	port.setText(must(dynamic.LookupName(anySession().World(), c.name(), service)), mpiMaxPortName)
}
