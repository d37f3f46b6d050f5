//go:build unix

package launch

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	heartbeatInterval = time.Second
	// How many heartbeats may be missed. The helper gives up first, so that
	// after a cut its ranks are gone by the time the launcher exits.
	helperPatience   = 8
	launcherPatience = 10
	// After so many a host counts as silent, which matters where frozen ranks are evicted.
	silentAfter = 3
	// windowBytes is how much input, output and files may be under way in one direction.
	windowBytes = 1 << 20
)

var errSilent = errors.New("its host has been silent")

// A channel is one end of the connection between a helper and its parent.
// Bulk data waits for credit and nothing else waits at all, so a slow reader
// of the job's output holds up neither heartbeats nor signals nor exits.
type channel struct {
	writer *worker
	w      io.Writer
	closed chan struct{}
	paused bool // whether silence is expected; only receive's handler may set it

	missed  atomic.Int32  // heartbeats in a row
	givenUp chan struct{} // has room for the one order

	mu       sync.Mutex
	credited sync.Cond
	credit   int
}

func newChannel(w io.Writer) *channel {
	c := &channel{writer: startWorker(), w: w, closed: make(chan struct{}), givenUp: make(chan struct{}, 1), credit: windowBytes}
	c.credited.L = &c.mu
	go func() {
		for beats := time.Tick(heartbeatInterval); ; {
			select {
			case <-beats:
				if c.writer.idle() {
					c.send(message{kind: kindHeartbeat})
				}
			case <-c.closed:
				return
			}
		}
	}()
	return c
}

// send queues m. A connection that cannot be written is noticed by reading it.
func (c *channel) send(m message) {
	c.writer.do(func() { _, _ = c.w.Write(m.encode()) })
}

// sendTogether queues messages as one, or as few as their size allows.
func (c *channel) sendTogether(messages []message) {
	if len(messages) == 0 {
		return
	}
	c.writer.do(func() {
		batch, size := message{kind: kindBatch}, 0
		for i, m := range messages {
			text := string(m.encode())
			batch.texts, size = append(batch.texts, text), size+len(text)
			if size >= batchBytes || i == len(messages)-1 {
				_, _ = c.w.Write(batch.encode())
				batch.texts, size = nil, 0
			}
		}
	})
}

// sendOnLoan is sendBulk that does not wait, and may overdraw the credit.
func (c *channel) sendOnLoan(m message) {
	c.grant(-m.bulk())
	c.send(m)
}

// awaitRepayment returns when the credit is not overdrawn, or c is closed.
func (c *channel) awaitRepayment() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.credit < 0 && !c.isClosed() {
		c.credited.Wait()
	}
}

func (c *channel) isClosed() bool {
	select {
	case <-c.closed:
		return true
	default:
		return false
	}
}

// sendBulk queues m, whose last text is data, when there is credit for that.
func (c *channel) sendBulk(m message) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !c.isClosed() {
		if c.credit >= m.bulk() {
			c.credit -= m.bulk()
			c.send(m)
			return nil
		}
		c.credited.Wait()
	}
	return io.ErrClosedPipe
}

// bulk is what m costs in credit. The header counts, which bounds the number of messages too.
func (m message) bulk() int { return headerBytes + len(m.texts[len(m.texts)-1]) }

// acknowledge gives back the credit that m took.
func (c *channel) acknowledge(m message) { c.send(message{kind: kindCredit, number: m.bulk()}) }

// copyBulk sends all of r, each piece as a further text of m.
func (c *channel) copyBulk(m message, r io.Reader) error {
	buf := make([]byte, relayBytes)
	for {
		n, err := r.Read(buf)
		if n > 0 {
			piece := m
			piece.texts = append(slices.Clip(piece.texts), string(buf[:n]))
			if err := c.sendBulk(piece); err != nil {
				return err
			}
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// flush waits a moment for what is queued to be written.
func (c *channel) flush() {
	written := make(chan struct{})
	c.writer.do(func() { close(written) })
	select {
	case <-written:
	case <-c.closed:
	case <-time.After(heartbeatInterval):
	}
}

// receive hands each message to handle, until that fails, r ends, stop is
// closed, or more heartbeats are missed than patience allows. It closes c.
func (c *channel) receive(r io.Reader, patience int, stop <-chan struct{}, handle func(message) error) error {
	defer c.close()
	inbox, broken := make(chan message), make(chan error, 1)
	go func() {
		for {
			m, err := readMessage(r)
			if err != nil {
				broken <- err
				return
			}
			select {
			case inbox <- m:
			case <-c.closed:
				return
			}
		}
	}()
	// Ticks are counted rather than time, which also passes while this process is suspended.
	for ticks := time.Tick(heartbeatInterval); int(c.missed.Load()) < patience || c.paused; {
		select {
		case <-ticks:
			c.missed.Add(1)
		case <-c.givenUp:
			return c.silence()
		case err := <-broken:
			return err
		case <-stop:
			return io.ErrClosedPipe
		case m := <-inbox:
			c.missed.Store(0)
			if m.kind == kindCredit {
				c.grant(m.number)
			} else if m.kind != kindHeartbeat {
				if err := handle(m); err != nil {
					return err
				}
			}
		}
	}
	return c.silence()
}

func (c *channel) silence() error {
	return fmt.Errorf("%w for %v", errSilent, time.Duration(c.missed.Load())*heartbeatInterval)
}

func (c *channel) isSilent() bool { return c.missed.Load() >= silentAfter }

// giveUp has receive end as if its patience had run out.
func (c *channel) giveUp() {
	select {
	case c.givenUp <- struct{}{}:
	default:
	}
}

func (c *channel) grant(credit int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.credit += credit
	c.credited.Broadcast()
}

func (c *channel) close() {
	close(c.closed)
	c.grant(0)
	c.writer.stop()
}
