// Package corpus has wrong functions, each with a comment "want" on the line of its finding, and their correct twins.
package corpus

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

func discarded(c *mpi.Comm, f *mpiio.File, w *rma.Window[int], p *mpi.Persistent, buf []int) {
	mpi.Isend(c, buf, 1, 0)     // want the request of Isend is dropped: wait for it, or Free it
	_ = mpi.Irecv(c, buf, 1, 0) // want request of Irecv is dropped
	c.Ibarrier()                // want request of Ibarrier is dropped
	mpiio.IwriteAt(f, 0, buf)   // want request of IwriteAt is dropped
	w.Rput(buf, 1, 0)           // want request of Rput is dropped
	p.Start()                   // want request of Start is dropped
	mpi.Startall(p)             // want request of Startall is dropped
	defer c.Ibarrier()          // want request of Ibarrier is dropped
	dup, _ := c.Idup()          // want request of Idup is dropped
	dup.Free()
	unused := mpi.Isend(c, buf, 1, 0) // want request of Isend is dropped
	_ = unused
}

func completedAtOnce(c *mpi.Comm, g *mpi.Grequest, buf []int) {
	mpi.Isend(c, buf, 1, 0).Free()
	mpi.Irecv(c, buf, 1, 0).Wait()
	mpi.Waitall(c.Ibarrier(), mpi.Isend(c, buf, 1, 0))
	defer c.Ibarrier().Wait()
	_, req := c.Idup()
	req.Wait()
	g.Request()
}

func overwritten(c *mpi.Comm, in, out []int) {
	req := mpi.Irecv(c, in, 1, 0) // want request of Irecv is dropped: line \d+ overwrites it before its wait
	req = mpi.Isend(c, out, 1, 0)
	req.Wait()
}

func overwrittenInLoop(c *mpi.Comm, out []int) {
	var req mpi.Request
	for peer := range c.Size() {
		if peer != c.Rank() {
			req = mpi.Isend(c, out, peer, 0) // want overwrites it
		}
	}
	req.Wait()
}

func startedOnceInLoop(c *mpi.Comm, out []int, partner int) {
	var req mpi.Request
	for peer := range c.Size() {
		if peer != partner {
			continue
		}
		req = mpi.Isend(c, out, peer, 0)
	}
	req.Wait()
}

func sameElement(c *mpi.Comm, in, out [][]int) error {
	reqs := make([]mpi.Request, 2*len(in))
	for i := range in {
		reqs[i] = mpi.Irecv(c, in[i], i, 0) // want overwrites it
		reqs[i] = mpi.Isend(c, out[i], i, 0)
	}
	return mpi.Waitall(reqs...)
}

func ownElements(c *mpi.Comm, in, out [][]int) error {
	reqs := make([]mpi.Request, 2*len(in))
	n := 0
	for i := range in {
		reqs[n] = mpi.Irecv(c, in[i], i, 0)
		n++
		reqs[n] = mpi.Isend(c, out[i], i, 0)
		n++
	}
	return mpi.Waitall(reqs...)
}

func neverWaited(c *mpi.Comm, out []int) {
	var reqs []mpi.Request
	for peer := range c.Size() {
		req := mpi.Isend(c, out, peer, 0) // want nothing waits for reqs
		reqs = append(reqs, req)
	}
	fmt.Println(len(reqs))
}

func waitedOneByOne(c *mpi.Comm, out []int) {
	var reqs []mpi.Request
	for peer := range c.Size() {
		reqs = append(reqs, mpi.Isend(c, out, peer, 0))
	}
	for i := range reqs {
		reqs[i].Wait()
	}
}

func resetBeforeWait(c *mpi.Comm, out []int) error {
	var reqs []mpi.Request
	for range 10 {
		reqs = reqs[:0]
		reqs = append(reqs, mpi.Isend(c, out, 1, 0)) // want overwrites it
	}
	return mpi.Waitall(reqs...)
}

func resetAfterWait(c *mpi.Comm, out []int) error {
	var reqs []mpi.Request
	for i := range 10 {
		reqs = append(reqs, mpi.Isend(c, out, 1, 0))
		if len(reqs) == 4 || i == 9 {
			mpi.Waitall(reqs...)
			reqs = reqs[:0]
		}
	}
	return nil
}

func earlyReturn(c *mpi.Comm, buf []int) error {
	req := mpi.Ibcast(c, buf, 0) // want the function returns on line \d+ without waiting for it
	if c.Rank() == 0 {
		return nil
	}
	_, err := req.Wait()
	return err
}

func waitedOnOneRank(c *mpi.Comm, in, out []int) {
	req := mpi.Ireduce(c, out, in, mpi.Sum, 0) // want without waiting for it
	if c.Rank() == 0 {
		req.Wait()
	}
}

func skippedWait(c *mpi.Comm, out []int, idle func() bool) {
	for range 10 {
		req := mpi.Isend(c, out, 1, 0) // want is dropped
		if idle() {
			continue
		}
		req.Wait()
	}
}

func onlyCancelled(c *mpi.Comm, in []int) {
	req := mpi.Irecv(c, in, 1, 0) // want nothing waits for req
	req.Cancel()
}

var errBusy = errors.New("busy")

func givingUp(ctx context.Context, c *mpi.Comm, buf []int, n int) error {
	req := mpi.Irecv(c, buf, 1, 0)
	if err := mpi.Send(c, []int{n}, 1, 0); err != nil {
		return err
	}
	switch n {
	case 1:
		return fmt.Errorf("bad count %d", n)
	case 2:
		return errBusy
	case 3:
		log.Fatal("no")
	case 4:
		c.Abort(1)
		return nil
	case 5:
		err := errors.New("no")
		return err
	}
	select {
	case <-ctx.Done():
		return nil
	case <-req.Done():
	}
	_, err := req.Wait()
	return err
}

func sameConditions(c *mpi.Comm, out []int, eager bool) {
	var first, second, third mpi.Request
	if c.Rank() > 0 {
		first = mpi.Isend(c, out, 0, 0)
	}
	if eager {
		second = mpi.Isend(c, out, 0, 1)
		second.Wait()
	}
	if c.Rank() == 0 {
		return
	}
	first.Wait()
	sent := false
	if len(out) > 0 {
		third, sent = mpi.Isend(c, out, 0, 2), true
	}
	if !sent {
		return
	}
	third.Wait()
}

func pipelineWithoutLastWait(c *mpi.Comm, out []int) {
	var req mpi.Request
	for range 10 {
		req.Wait()
		req = mpi.Isend(c, out, 1, 0) // want without waiting for it
	}
}

func pipeline(c *mpi.Comm, out []int, n int) {
	var req mpi.Request
	for i := 0; i <= n; i++ {
		if i > 0 {
			req.Wait()
		}
		if i < n {
			req = mpi.Isend(c, out, 1, 0)
		}
	}
}

func polled(c *mpi.Comm, in []int) {
	var barrier mpi.Request
	for started := false; ; {
		if !started {
			barrier, started = c.Ibarrier(), true
		} else if _, done, _ := barrier.Test(); done {
			return
		}
	}
}

type exchange struct{ pending []mpi.Request }

func escaping(c *mpi.Comm, e *exchange, out []int, into []mpi.Request, queue chan mpi.Request) (named mpi.Request) {
	e.pending = append(e.pending, mpi.Isend(c, out, 1, 0))
	into[0] = mpi.Isend(c, out, 1, 0)
	queue <- mpi.Isend(c, out, 1, 0)
	named = mpi.Isend(c, out, 1, 0)

	var later mpi.Request
	defer func() { later.Wait() }()
	later = mpi.Isend(c, out, 1, 0)

	deferred := make([]mpi.Request, 1)
	defer mpi.Waitall(deferred...)
	deferred[0] = mpi.Isend(c, out, 1, 0)

	kept := make([]mpi.Request, 1)
	e.pending = kept
	kept[0] = mpi.Isend(c, out, 1, 0)

	part := into[1:]
	part[0] = mpi.Isend(c, out, 1, 0)
	return
}

func post[T any](c *mpi.Comm, out []T) mpi.Request { return mpi.Isend(c, out, 1, 0) }

func postAll(c *mpi.Comm, out []int) []mpi.Request {
	var reqs []mpi.Request
	for peer := range c.Size() {
		reqs = append(reqs, mpi.Isend(c, out, peer, 0))
	}
	return reqs
}

func (e *exchange) post(c *mpi.Comm, out []int) mpi.Request {
	req := mpi.Isend(c, out, 1, 0)
	e.pending = append(e.pending, req)
	return req
}

func fromHelpers(c *mpi.Comm, e *exchange, out []int) {
	post(c, out)    // want request of post is dropped
	postAll(c, out) // want request of postAll is dropped
	e.post(c, out)
	post(c, out).Wait()
}

func ignored(c *mpi.Comm, out []int) {
	mpi.Isend(c, out, 1, 0) //tutti:ignore on purpose
	mpi.Isend(c, out, 1, 0) // want is dropped
	//tutti:ignore
	mpi.Isend(c, out, 1, 0)
}

func waitedOnlyIf(c *mpi.Comm, out []int, verbose bool) {
	req := mpi.Isend(c, out, 1, 0) // want without waiting for it
	if verbose {
		req.Wait()
	}
}

func waitedEitherWay(c *mpi.Comm, out []int, early, late bool) {
	req := mpi.Isend(c, out, 1, 0)
	if early {
		req.Wait()
	}
	if late {
		req.Wait()
	}
}

func restarted(c *mpi.Comm, in []int, n int) {
	req := mpi.Irecv(c, in, mpi.AnySource, 0)
	for i := range n {
		req.Wait()
		if i+1 < n {
			req = mpi.Irecv(c, in, mpi.AnySource, 0)
		}
	}
}

func exitCode(c *mpi.Comm, in []int) int {
	req := mpi.Irecv(c, in, 1, 0)
	if len(in) > 100 {
		fmt.Println("too long")
		return 2
	}
	req.Wait()
	return 0
}

func annotate(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("receiving: %w", err)
}

func singledOutErrors(c *mpi.Comm, in []int, failures chan error) error {
	req := mpi.Irecv(c, in, 1, 0)
	if len(in) > 100 {
		return annotate(errBusy)
	}
	select {
	case err := <-failures:
		return err
	default:
	}
	err := c.Barrier()
	if errors.As(err, new(interface{ Timeout() bool })) {
		return err
	}
	switch err {
	case errBusy:
		return err
	}
	_, err = req.Wait()
	return err
}
