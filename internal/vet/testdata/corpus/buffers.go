package corpus

import (
	"fmt"
	"slices"

	. "github.com/tutti-mpi/tutti/mpi"
	pio "github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

type particle struct{ x, v float64 }

func formsOfWrite(c *Comm, a, b, d, e, g, h []int, ps []particle) {
	var arr [4]int
	reqs := []Request{Isend(c, a, 1, 0), Irecv(c, b, 1, 0), Ibcast(c, d, 0), Isend(c, e, 1, 0), Isend(c, g, 1, 0), Isend(c, h, 1, 0)}
	reqs = append(reqs, Isend(c, ps, 1, 0), Isend(c, arr[:], 1, 0))
	a[3] = 1              // want a is written while the Isend of line \d+ may still use it: wait for it first
	b[len(a)]++           // want b is written while the Irecv
	copy(d, a)            // want d is written while the Ibcast
	clear(e[1:])          // want e is written
	Recv(c, g, 1, 0)      // want g is written
	slices.Sort(h)        // want h is written
	ps[0].x += ps[0].v    // want ps is written
	arr = [4]int{1, 2, 3} // want arr is written
	Waitall(reqs...)
	a[3] = 2
}

func sharedForReading(c *Comm, data, other []int) {
	first, second := Issend(c, data, 1, 0), Issend(c, data, 2, 0)
	fmt.Println(data[0])
	copy(other, data)
	Send(c, data, 3, 0)
	Bcast(c, data, 0)
	Waitall(first, second)
}

func reusedCounts(c *Comm, send, recv, counts []int) {
	req := Ialltoallv(c, send, counts, nil, recv, counts, nil)
	clear(counts)
	req.Wait()
}

func buffered(c *Comm, out []int) {
	req := Ibsend(c, out, 1, 0)
	out[0] = 1
	req.Wait()
}

func oneBufferForAll(c *Comm) error {
	var reqs []Request
	buf := make([]int, 1)
	for peer := range c.Size() {
		buf[0] = peer // want buf is written
		reqs = append(reqs, Isend(c, buf, peer, 0))
	}
	return Waitall(reqs...)
}

func oneReceiveBufferForAll(c *Comm, buf []int) error {
	reqs := make([]Request, c.Size())
	for peer := range reqs {
		reqs[peer] = Irecv(c, buf, peer, 0) // want buf is written while the Irecv
	}
	return Waitall(reqs...)
}

func aBufferForEach(c *Comm, all []int, rows [][]int) error {
	var reqs []Request
	for peer := range c.Size() {
		buf := make([]int, 1)
		buf[0] = peer
		all[peer] = peer
		rows[peer][0] = peer
		reqs = append(reqs, Isend(c, buf, peer, 0), Isend(c, all[peer:peer+1], peer, 1), Irecv(c, rows[peer], peer, 2))
	}
	return Waitall(reqs...)
}

func haloOverwritten(c *Comm, u []float64, n int) {
	req := Isend(c, u[n:n+1], 1, 0)
	for i := 1; i <= n; i++ {
		u[i] /= 2 // want u is written
	}
	req.Wait()
}

func interiorWritten(c *Comm, u []float64, n int) {
	ghost := u[:1]
	reqs := []Request{Irecv(c, ghost, 1, 0), Isend(c, u[1:2], 1, 0), Isend(c, u[n:n+1], 1, 0), Irecv(c, u[n+1:], 1, 0)}
	for i := 2; i < n; i++ {
		u[i] /= 2
	}
	clear(u[2:n])
	Waitall(reqs...)
}

func halves(c *Comm, u []float64, n int) {
	low, high := u[:n], u[n:]
	req := Isend(c, low, 1, 0)
	for i := range high {
		high[i] = 0
	}
	high[3] = 1
	u[n] = 1
	low[2] = 1 // want u is written
	req.Wait()
}

func withLayout(c *Comm, u []float64, column *Datatype) {
	req := Irecv(c, u, 1, 0, As(column, 1))
	u[1] = 0
	req.Wait()
}

func swapped(c *Comm, now, next []int) {
	var req Request
	for range 10 {
		next[0]++
		req.Wait()
		req = Isend(c, next, 1, 0)
		now, next = next, now
	}
	req.Wait()
}

func alternating(c *Comm, bufs [2][]int) {
	var reqs [2]Request
	for i := range 10 {
		reqs[i%2].Wait()
		bufs[i%2][0] = i
		reqs[i%2] = Isend(c, bufs[i%2], 1, 0)
	}
	Waitall(reqs[:]...)
}

func onOtherRanks(c *Comm, buf []int, sender bool) {
	var req Request
	if c.Rank() == 0 {
		req = Isend(c, buf, 1, 0)
	}
	if c.Rank() == 1 {
		buf[0] = 1
	}
	req.Wait()
	if sender {
		req = Isend(c, buf, 1, 0)
	}
	if !sender {
		buf[0] = 1
	}
	req.Wait()
}

func onTheSameRank(c *Comm, buf []int) {
	var req Request
	if c.Rank() == 0 {
		req = Isend(c, buf, 1, 0)
	}
	if c.Rank() < 1 {
		buf[0] = 1 // want buf is written
	}
	req.Wait()
}

func unusedOffRoot(c *Comm, send, recv []int) {
	req := Igather(c, send, recv, 0)
	if c.Rank() != 0 {
		clear(recv)
	}
	req.Wait()
}

func boundary(c *Comm, ghost []float64) {
	left, _, _ := c.CartShift(0, 1)
	req := Irecv(c, ghost, left, 0)
	if left == ProcNull {
		ghost[0] = 100
	}
	req.Wait()
}

func whilePolling(c *Comm, sum []int) {
	req := Iallreduce(c, sum, sum, Sum)
	for {
		sum[0]++ // want sum is written while the Iallreduce
		if _, done, _ := req.Test(); done {
			break
		}
	}
	sum[0] = 0
}

func fill(buf []int) {
	for i := range buf {
		buf[i] = i
	}
}

func fillIf(buf []int, wanted bool) {
	if wanted {
		fill(buf)
	}
}

func finishAndFill(req Request, buf []int) {
	req.Wait()
	fill(buf)
}

func throughHelpers(c *Comm, a, b []int) {
	req := post(c, a)
	fill(a) // want a is written while the post
	req.Wait()
	req = post(c, b)
	fillIf(b, false)
	finishAndFill(req, b)
	b[0] = 1
}

type grid struct {
	u, next []float64
	reqs    []Request
}

func (g *grid) swap()   { g.u, g.next = g.next, g.u }
func (g *grid) finish() { Waitall(g.reqs...) }

func (g *grid) tooEarly(c *Comm) {
	g.reqs = append(g.reqs, Isend(c, g.u, 1, 0))
	g.next[0] = 1
	g.u[0] = 1 // want g.u is written
	g.finish()
}

func (g *grid) inTime(c *Comm) {
	g.reqs = append(g.reqs, Isend(c, g.u, 1, 0))
	g.finish()
	g.u[0] = 1
	req := Isend(c, g.u, 1, 0)
	g.swap()
	g.u[0] = 1
	req.Wait()
}

func waitedByClosure(c *Comm, buf []int) {
	var req Request
	wait := func() { req.Wait() }
	req = Isend(c, buf, 1, 0)
	wait()
	buf[0] = 1
}

func deferredWait(c *Comm, buf []int) {
	req := Isend(c, buf, 1, 0)
	defer req.Wait()
	buf[0] = 1 // want buf is written
}

func persistent(c *Comm, buf, parts []int) {
	p, _ := SendInit(c, buf, 1, 0)
	partitioned, _ := PsendInit(c, parts, 2, 1, 0)
	for i := range 10 {
		buf[0] = i
		reqs := Startall(p, partitioned)
		parts[0] = i
		buf[1] = i // want buf is written while the Startall
		Waitall(reqs...)
	}
}

func file(f *pio.File, a, b []byte) {
	req := pio.IwriteAt(f, 0, a)
	a[0] = 1 // want a is written while the IwriteAt
	req.Wait()
	pio.WriteAllBegin(f, b)
	b[0] = 1 // want b is written while the WriteAllBegin of line \d+ may still use it: call WriteAllEnd first
	f.WriteAllEnd()
	b[0] = 2
}

func window(w *rma.Window[int], a, b []int) {
	for target := range 4 {
		a[0] = target // want a is written while the Put of line \d+ may still use it: flush the window
		w.Put(a, target, 0)
	}
	w.Fence()
	for target := range 4 {
		b[0] = target
		w.Put(b, target, 0)
		w.FlushLocal(target)
	}
}

func pointedTo(c *Comm, sent map[string]int, text []byte) {
	var got record
	reqs := []Request{IrecvValue(c, &got, 1, 0), IsendValue(c, sent, 1, 0), Isend(c, text, 1, 0)}
	sent["a"] = 1
	got.id = 1                        // want got is written while the IrecvValue
	text = fmt.Appendf(text[:0], "b") // want text is written
	Waitall(reqs...)
}

func movingOn(c *Comm, data []int) {
	var reqs []Request
	for len(data) > 0 {
		data[0] = 1
		reqs = append(reqs, Isend(c, data[:4], 1, 0))
		data = data[4:]
	}
	Waitall(reqs...)
}
