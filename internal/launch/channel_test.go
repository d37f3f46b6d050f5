//go:build unix

package launch

import (
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestSilentPeerIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		defer func() { _ = w.Close() }()
		start := time.Now()
		err := newChannel(io.Discard).receive(r, launcherPatience, nil, nil)
		if waited := time.Since(start); !errors.Is(err, errSilent) || waited != 10*time.Second {
			t.Errorf("got %v after %v", err, waited)
		}
	})
}

func TestHeartbeatsPassStuckData(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		sender, receiver := newChannel(near), newChannel(far)
		ended, arrived := make(chan error, 3), make(chan message, 1000)
		go func() { ended <- sender.receive(near, helperPatience, nil, nil) }()
		go func() {
			ended <- receiver.receive(far, launcherPatience, nil, func(m message) error {
				arrived <- m
				return nil
			})
		}()
		const total = 3 * windowBytes
		go func() { _ = sender.copyBulk(message{kind: kindOutput}, strings.NewReader(strings.Repeat("x", total))) }()

		time.Sleep(time.Hour)
		if held := len(arrived) * relayBytes; len(ended) > 0 || held > windowBytes {
			t.Errorf("%d ends gave up, and %d bytes came without credit", len(ended), held)
		}
		for got := 0; got < total; {
			m := <-arrived
			got += len(m.texts[0])
			receiver.acknowledge(m)
		}
		_ = near.Close()
	})
}
