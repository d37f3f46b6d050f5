package dynamic

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// OpenPort returns the name of a new port.
func OpenPort(world *comm.Comm, call string, info map[string]string) (string, error) {
	if err := world.Check(); err != nil {
		return "", world.Explain(call, err)
	}
	p := processOf(world)
	port, err := p.openPort(info)
	if err != nil {
		return "", world.Explain(call, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ports == nil {
		p.ports = map[string]*tcp.Port{}
	}
	p.ports[port.Name()] = port
	return port.Name(), nil
}

func (p *Process) openPort(info map[string]string) (port *tcp.Port, err error) {
	listener, addresses, err := p.Listen()
	if err != nil {
		return nil, errs.New(errs.Other, "opening a port: %w", err)
	}
	listener, addresses, err = moveListener(listener, addresses, info)
	if err != nil {
		return nil, err
	}
	port, err = tcp.OpenPort(listener, addresses)
	if err != nil {
		return nil, errs.New(errs.Other, "opening a port: %w", err)
	}
	return port, nil
}

// findPort returns an open port of this rank, and forgets it if it is about to close.
func (p *Process) findPort(name string, closing bool) (*tcp.Port, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	port := p.ports[name]
	if port == nil {
		return nil, errs.New(errs.Port, "this rank has no open port %.24q", name) // which stops short of the secret's end
	}
	if closing {
		delete(p.ports, name)
	}
	return port, nil
}

// ClosePort fails the calls that wait on a port, and all later ones.
func ClosePort(world *comm.Comm, call, name string) error {
	if err := world.Check(); err != nil {
		return world.Explain(call, err)
	}
	port, err := processOf(world).findPort(name, true)
	if err == nil {
		err = port.Close()
	}
	return world.Explain(call, err)
}

// ClosePorts closes all that are open.
func (p *Process) ClosePorts() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, port := range p.ports {
		_ = port.Close() // nothing has been written to it
	}
	p.ports = nil
}

// Accept links c's group with the next that connects to a port of the root's.
func Accept(c *comm.Comm, call, name string, root int, info map[string]string) (*comm.Comm, error) {
	return link(c, call, root, info, func(message []byte) ([]byte, error) {
		port, err := processOf(c).findPort(name, false)
		if err != nil {
			return nil, err
		}
		return atPort(c, info, func(ctx context.Context) ([]byte, error) { return port.Accept(ctx, message) })
	})
}

// Connect links c's group with the one that accepts on a port.
func Connect(c *comm.Comm, call, name string, root int, info map[string]string) (*comm.Comm, error) {
	return link(c, call, root, info, func(message []byte) ([]byte, error) {
		return atPort(c, info, func(ctx context.Context) ([]byte, error) {
			patience := processOf(c).ConnectTimeout
			_, hinted := info[timeoutHint]
			_, limited := contextOf(c).Deadline()
			if hinted || limited || patience == 0 {
				return tcp.Connect(ctx, name, message, nil)
			}
			return connectWithin(ctx, patience, name, message)
		})
	})
}

const timeoutHint = "timeout"

// connectWithin gives up once the port has accepted nobody for so long. So it outlasts any queue that moves.
func connectWithin(ctx context.Context, patience time.Duration, name string, message []byte) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	timer := time.AfterFunc(patience, cancel)
	defer timer.Stop()
	answer, err := tcp.Connect(ctx, name, message, func() { timer.Reset(patience) })
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("nobody has accepted on the port for %v; TUTTI_CONNECT_TIMEOUT or the hint %q sets another time", patience, timeoutHint)
	}
	return answer, err
}

// contextOf returns the context with which c's calls end.
func contextOf(c *comm.Comm) context.Context { return cmp.Or(c.Origin("").Ctx, context.Background()) }

// atPort waits until c's context, the hinted time or the job ends. It does so outside the engine, since an idle server is no hang.
func atPort(c *comm.Comm, info map[string]string, wait func(context.Context) ([]byte, error)) ([]byte, error) {
	patience := time.Duration(math.MaxInt64)
	if text, given := info[timeoutHint]; given {
		var err error
		if patience, err = time.ParseDuration(text + "s"); err != nil || patience <= 0 || strings.Trim(text, "0123456789.") != "" {
			return nil, errs.New(errs.InfoValue, "the timeout %.40q is no positive number of seconds", text)
		}
	}
	ctx, cancel := context.WithTimeout(contextOf(c), patience)
	defer cancel()
	go func() {
		select {
		case <-c.Engine().Stopped():
			cancel()
		case <-ctx.Done():
		}
	}()
	answer, err := wait(ctx)
	switch {
	case err == nil:
		return answer, nil
	case c.Engine().Halted():
		return nil, c.Engine().Trouble(0, nil)
	case ctx.Err() != nil:
		err = ctx.Err()
	}
	return nil, errs.New(errs.Port, "%w", err)
}

// Join links this rank with the one at the other end of a connection, of which it reads no byte too many.
func Join(self *comm.Comm, call string, conn io.ReadWriter, info map[string]string) (*comm.Comm, error) {
	return link(self, call, 0, info, func(message []byte) ([]byte, error) {
		if conn == nil {
			return nil, errs.New(errs.Arg, "the connection is nil")
		}
		written := make(chan error, 1)
		go func() { written <- tcp.WriteMessage(conn, message) }() // the connection may have no buffer
		answer, err := tcp.ReadMessage(conn)
		if err == nil {
			err = <-written
		}
		if err != nil {
			return nil, errs.New(errs.Other, "talking to the other end: %w", err)
		}
		return answer, nil
	})
}
