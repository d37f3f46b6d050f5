//go:build unix

package launch

import (
	"context"
	"fmt"
	"io"
	"time"
)

// A site is all that a coordinator or a helper asks of its machine. A simulation has sites without processes.
type site struct {
	scratch string // a directory that is removed at the end
	fanOut  int    // the most helpers that it starts in a tree
	// own returns the host for ranks of this machine, which get env on top of this process's variables.
	own func(r reporter, job Job, ranks int, env []string) (host, error)
	// dialer returns what starts helpers on other machines.
	dialer func(Remote) (dialFunc, error)
}

// A dialFunc returns the connection to a helper that has greeted.
type dialFunc func(ctx context.Context, name string) (connection, error)

// A connection leads to a helper.
type connection interface {
	io.ReadWriter
	// hangUp tells the helper to go, and gives it time to.
	hangUp(patience time.Duration)
	// end leaves nothing of a connection that was cut short by err, and returns the best account of it.
	end(err error) error
}

func (s *session) Read(buf []byte) (int, error)  { return s.stdout.Read(buf) }
func (s *session) Write(buf []byte) (int, error) { return s.stdin.Write(buf) }

func thisSite(w *watchdog) site {
	own := func(r reporter, job Job, ranks int, env []string) (host, error) {
		h, err := newWideHost(r, w, job, ranks)
		if err != nil {
			return nil, err
		}
		h.local.env = append(h.local.env, env...)
		return h, nil
	}
	dialer := func(remote Remote) (dialFunc, error) {
		d, err := newDialer(remote, w)
		if err != nil {
			return nil, fmt.Errorf("cannot find tutti's own executable: %w", err)
		}
		return func(ctx context.Context, name string) (connection, error) { return d.dial(ctx, name) }, nil
	}
	return site{scratch: w.scratch, fanOut: fanOut, own: own, dialer: dialer}
}
