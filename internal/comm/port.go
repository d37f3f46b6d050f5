package comm

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// OpenPort returns the name of a new port.
func (s *Session) OpenPort(call string, info map[string]string) (string, error) {
	if err := s.World().Check(); err != nil {
		return "", s.World().Explain(call, err)
	}
	port, err := s.process.openPort(info)
	if err != nil {
		return "", s.world.Explain(call, err)
	}
	f := &s.process.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ports == nil {
		f.ports = map[string]*tcp.Port{}
	}
	f.ports[port.Name()] = port
	return port.Name(), nil
}

func (p *Process) openPort(info map[string]string) (port *tcp.Port, err error) {
	listener, addresses, err := p.Outside.Listen()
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
	f := &p.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	port := f.ports[name]
	if port == nil {
		return nil, errs.New(errs.Port, "this rank has no open port %.24q", name) // which stops short of the secret's end
	}
	if closing {
		delete(f.ports, name)
	}
	return port, nil
}

// ClosePort fails the calls that wait on a port, and all later ones.
func (s *Session) ClosePort(call, name string) error {
	if err := s.World().Check(); err != nil {
		return s.World().Explain(call, err)
	}
	port, err := s.process.findPort(name, true)
	if err == nil {
		err = port.Close()
	}
	return s.world.Explain(call, err)
}

// ClosePorts closes all that are open.
func (p *Process) ClosePorts() {
	f := &p.foreigners
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, port := range f.ports {
		_ = port.Close() // nothing has been written to it
	}
	f.ports = nil
}

// Accept links c's group with the next that connects to a port of the root's.
func (c *Comm) Accept(call, name string, root int, info map[string]string) (*Comm, error) {
	return c.link(call, root, info, func(letter []byte) ([]byte, error) {
		port, err := c.session.process.findPort(name, false)
		if err != nil {
			return nil, err
		}
		return c.atPort(info, func(ctx context.Context) ([]byte, error) { return port.Accept(ctx, letter) })
	})
}

// Connect links c's group with the one that accepts on a port.
func (c *Comm) Connect(call, name string, root int, info map[string]string) (*Comm, error) {
	return c.link(call, root, info, func(letter []byte) ([]byte, error) {
		return c.atPort(info, func(ctx context.Context) ([]byte, error) {
			patience := c.session.process.Outside.ConnectTimeout
			_, hinted := info[timeoutHint]
			_, limited := cmp.Or(c.ctx, context.Background()).Deadline()
			if hinted || limited || patience == 0 {
				return tcp.Connect(ctx, name, letter, nil)
			}
			return connectWithin(ctx, patience, name, letter)
		})
	})
}

const timeoutHint = "timeout"

// connectWithin gives up once the port has accepted nobody for so long. So it outlasts any queue that moves.
func connectWithin(ctx context.Context, patience time.Duration, name string, letter []byte) ([]byte, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	timer := time.AfterFunc(patience, cancel)
	defer timer.Stop()
	answer, err := tcp.Connect(ctx, name, letter, func() { timer.Reset(patience) })
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("nobody has accepted on the port for %v; TUTTI_CONNECT_TIMEOUT or the hint %q sets another time", patience, timeoutHint)
	}
	return answer, err
}

// atPort waits until c's context, the hinted time or the job ends. It does so outside the engine, since an idle server is no hang.
func (c *Comm) atPort(info map[string]string, wait func(context.Context) ([]byte, error)) ([]byte, error) {
	patience := time.Duration(math.MaxInt64)
	if text, given := info[timeoutHint]; given {
		var err error
		if patience, err = time.ParseDuration(text + "s"); err != nil || patience <= 0 || strings.Trim(text, "0123456789.") != "" {
			return nil, errs.New(errs.InfoValue, "the timeout %.40q is no positive number of seconds", text)
		}
	}
	ctx, cancel := context.WithTimeout(cmp.Or(c.ctx, context.Background()), patience)
	defer cancel()
	go func() {
		select {
		case <-c.state.engine.Stopped():
			cancel()
		case <-ctx.Done():
		}
	}()
	answer, err := wait(ctx)
	switch {
	case err == nil:
		return answer, nil
	case c.state.engine.Halted():
		return nil, c.state.engine.Trouble(0, nil)
	case ctx.Err() != nil:
		err = ctx.Err()
	}
	return nil, errs.New(errs.Port, "%w", err)
}

// Join links this rank with the one at the other end of a connection, of which it reads no byte too many.
func (s *Session) Join(call string, conn io.ReadWriter, info map[string]string) (*Comm, error) {
	return s.Self().link(call, 0, info, func(letter []byte) ([]byte, error) {
		if conn == nil {
			return nil, errs.New(errs.Arg, "the connection is nil")
		}
		written := make(chan error, 1)
		go func() { written <- tcp.WriteLetter(conn, letter) }() // the connection may have no buffer
		answer, err := tcp.ReadLetter(conn)
		if err == nil {
			err = <-written
		}
		if err != nil {
			return nil, errs.New(errs.Other, "talking to the other end: %w", err)
		}
		return answer, nil
	})
}
