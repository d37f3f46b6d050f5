package pmi

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// abortPatience bounds the wait for the launcher to act on an abort.
// Through a bridge it takes longer, and the exit code depends on it.
const (
	abortPatience        = time.Second
	bridgedAbortPatience = 10 * time.Second
)

// outputGrace lets another launcher pass on why a rank fails. Hydra at an abort, and srun when
// the last task of a failed step exits, drop the output that they have not read by then.
const outputGrace = 200 * time.Millisecond

// Client is a rank's connection to its launcher. Its methods are safe from any goroutine.
type Client struct {
	conn               io.ReadWriteCloser
	rank, size, appNum int
	launcherPID        int
	space              string // the name of the job's key-value space
	extended           bool   // the server is ours
	bridged            bool   // the server is our bridge to PMIx
	survives, meets    bool
	spawned, wide      bool
	pulse              time.Duration // between two, or 0 for none

	calling sync.Mutex    // held from a request until its reply
	replies chan string   // has room for the one reply that can be due
	gone    chan struct{} // closed when the launcher has hung up
	handled chan struct{} // closed when the functions of OnHangup have then returned

	mu        sync.Mutex
	finalized bool
	orphaned  bool // the launcher hung up before Finalize
	onHangup  []func()
	describer func() []byte
	died      func(rank int)

	reprieved atomic.Bool

	profiles string // the kinds that the launcher wants, between commas
	profiler atomic.Pointer[func(final bool)]

	describing sync.Mutex // keeps the pieces of an answer together

	spawning     sync.Mutex // held from a request for a job until its answer
	spawnAnswers chan string
}

// NewClient greets the server at the other end of conn. A bridge replaces the rank and the size.
func NewClient(conn io.ReadWriteCloser, rank, size int) (*Client, error) {
	c := &Client{conn: conn, rank: rank, size: size, replies: make(chan string, 1), gone: make(chan struct{})}
	c.spawnAnswers, c.handled = make(chan string, 1), make(chan struct{})
	go c.listen()
	greeting, err := c.greet()
	if err != nil {
		return nil, err
	}
	c.extended, c.survives = greeting[extensionField] != "", greeting[surviveField] == "true"
	c.pulse = time.Duration(greeting.number(pulseField, 0)) * time.Millisecond
	c.profiles = greeting[profilesField]
	c.meets = greeting[meetField] == "true"
	c.spawned, c.wide = greeting[spawnedField] == "true", greeting[wideField] == "true"
	if c.bridged = greeting[bridgeField] == bridgeVersion; c.bridged {
		c.rank, c.size, c.launcherPID = greeting.number("rank", 0), greeting.number("size", 0), greeting.number("launcher", 0)
	}
	space, err := c.call("my_kvsname", "cmd=get_my_kvsname")
	if err != nil {
		return nil, err
	}
	c.space = space["kvsname"]
	request := "cmd=get_appnum"
	if c.extended {
		request += " " + describeOffer + "=1 " + reprieveOffer + "=1"
		if errs.CalledFromC {
			request += " " + fromCField + "=1"
		}
	}
	app, err := c.call("appnum", request)
	if err != nil {
		return nil, err
	}
	c.appNum = max(app.number("appnum", 0), 0) // Slurm answers -1
	return c, nil
}

// Rank returns the process's rank in the job.
func (c *Client) Rank() int { return c.rank }

// Size returns the number of ranks in the job.
func (c *Client) Size() int { return c.size }

// AppNum returns the position of this rank's program on the launcher's command line.
func (c *Client) AppNum() int { return c.appNum }

// LauncherPID returns the process that has started the ranks of this host, or 0 if that is unknown.
func (c *Client) LauncherPID() int { return c.launcherPID }

// Watched reports whether the launcher is sure to notice any rank's death. Slurm
// lets the other tasks run on, and Hydra does if the rank exited alone on its host.
func (c *Client) Watched() bool { return c.extended }

// Barrier returns when all ranks have called it. What they put before is then readable.
func (c *Client) Barrier() error {
	_, err := c.call("barrier_out", "cmd=barrier_in")
	return err
}

// Finalize tells the launcher that this rank may now exit. A second call does nothing.
func (c *Client) Finalize() error {
	if !c.setFinalized(true) {
		return nil
	}
	c.flushProfiles(true)
	_, err := c.call("finalize_ack", "cmd=finalize")
	return err
}

// Reopen takes back Finalize, for a program that opens another session. Other
// servers of PMI-1 cannot do that, so under them it does nothing.
func (c *Client) Reopen() error {
	if !c.extended && !c.bridged || !c.setFinalized(false) {
		return nil
	}
	_, err := c.greet()
	return err
}

// Lost tells the launcher that this rank saw peer die. Call it before the
// program can learn of the death: should this rank then fail too, the launcher
// still blames peer, whichever exit it sees first.
func (c *Client) Lost(peer int) {
	if c.extended {
		_, _ = c.call("lost_ack", fmt.Sprintf("cmd=lost rank=%d", peer)) // with no launcher, nobody is left to tell
	}
}

// AwaitOutput gives the launcher the time to read what a failing rank has printed. Ours reads it all anyway.
func (c *Client) AwaitOutput() {
	if !c.extended {
		time.Sleep(outputGrace)
	}
}

// Abort asks the launcher to end the job with code. The caller then exits.
// It works while another goroutine is in Barrier.
func (c *Client) Abort(code int) {
	c.setFinalized(true) // the hangup that follows is no news
	c.FlushProfiles()
	c.AwaitOutput()
	if c.send(fmt.Sprintf("cmd=abort exitcode=%d", code)) != nil || !c.extended && !c.bridged {
		return
	}
	patience := abortPatience
	if c.bridged {
		patience = bridgedAbortPatience
	}
	// Our server hangs up once it has recorded the abort. Exiting sooner would
	// let a peer that notices the exit be taken for the first failure.
	// A bridge does not hang up: its launcher kills the rank.
	select {
	case <-c.gone:
	case <-time.After(patience):
	}
}

// OnHangup has f called, on a goroutine of its own, if the launcher goes away
// or has gone away before Finalize.
func (c *Client) OnHangup(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.orphaned {
		go f()
		return
	}
	c.onHangup = append(c.onHangup, f)
}

// setFinalized reports whether it changed the state.
func (c *Client) setFinalized(finalized bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := c.finalized != finalized
	c.finalized = finalized
	return changed
}

// listen is the connection's only reader. It parks in the runtime's poller, so it holds no thread.
func (c *Client) listen() {
	for lines := NewScanner(c.conn); lines.Scan(); {
		if lines.Text() == describeRequest {
			go c.describe()
			continue
		}
		if lines.Text() == profileRequest {
			go c.answerProfileRequest()
			continue
		}
		if lines.Text() == reprieveNotice {
			c.reprieved.Store(true)
			continue
		}
		if c.hearDeath(lines.Text()) || c.hearSpawned(lines.Text()) {
			continue
		}
		select {
		case c.replies <- lines.Text():
		default: // nobody asked
		}
	}
	close(c.replies)
	close(c.gone)
	var handlers sync.WaitGroup
	c.mu.Lock()
	if c.orphaned = !c.finalized; c.orphaned {
		for _, f := range c.onHangup {
			handlers.Go(f)
		}
	}
	c.mu.Unlock()
	handlers.Wait()
	close(c.handled)
}

// awaitEviction keeps the error of a hangup from a rank that may have been evicted.
// Its program would exit on that, and seem to have failed by itself.
func (c *Client) awaitEviction() {
	if c.survives {
		<-c.handled
	}
}

func (c *Client) greet() (message, error) {
	return c.call("response_to_init", "cmd=init pmi_version=1 pmi_subversion=1")
}

// send makes one write, since Slurm takes each read for one request.
func (c *Client) send(request string) error {
	_, err := io.WriteString(c.conn, request+"\n")
	return err
}

// call sends a request and returns its reply, whose command must be want.
func (c *Client) call(want, request string) (message, error) {
	reply, err := c.exchange(request)
	if reason := reply.reason(); reason != "" {
		return nil, errors.New(reason)
	}
	if err == nil && (reply["cmd"] != want || reply.number("rc", 0) != 0) {
		return nil, errs.New(errs.Other, "the launcher answered %.100q with %.100q", request, reply[wholeLine])
	}
	return reply, err
}

// wholeLine is a key that no field can have.
const wholeLine = ""

// exchange returns whatever the launcher replies.
func (c *Client) exchange(request string) (message, error) {
	c.calling.Lock()
	defer c.calling.Unlock()
	if err := c.send(request); err != nil {
		c.awaitEviction()
		return nil, errs.New(errs.Other, "the launcher is gone: sending %.100q: %v", request, err)
	}
	line, ok := <-c.replies
	if !ok {
		c.awaitEviction()
		return nil, errs.New(errs.Other, "the launcher is gone: no answer to %.100q", request)
	}
	reply, err := parse(line)
	if err != nil {
		return nil, err
	}
	reply[wholeLine] = line
	return reply, nil
}
