package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
	"github.com/tutti-mpi/tutti/rma"
)

// These write to a buffer that a pending operation fills, or fill one with a layout that overlaps itself.
func TestResults(t *testing.T) {
	verifyRaces(t, "results", []program{
		{2, writtenBeforeMessage}, {2, writtenAfterMessage}, {2, inPlaceOperandChanged}, {2, persistentResultChanged},
		{2, directGetOverwritten}, {2, servedResultOverwritten}, {2, rgetOverwritten}, {1, fileReadOverwritten},
		{2, strideShorterThanBlock}, {2, displacementTwice}, {2, targetLayoutOverlaps},
	})
}

func writtenBeforeMessage(w *mpi.Comm, wrong bool) {
	buf := ints(4)
	if w.Rank() == 0 {
		await(w)
		ok(mpi.Send(w, buf, 1, 0))
		return
	}
	request := mpi.Irecv(w, buf, 0, 0)
	if wrong {
		buf[3] = 1
	}
	signal(w)
	done(request.Wait())
	buf[3] = 2
}

func writtenAfterMessage(w *mpi.Comm, wrong bool) {
	buf := ints(4)
	if w.Rank() == 0 {
		ok(mpi.Send(w, buf, 1, 0))
		return
	}
	done(w.Probe(0, 0))
	request := mpi.Irecv(w, buf, 0, 0)
	if !wrong {
		<-request.Done()
	}
	buf[0] = 1
	done(request.Wait())
}

// meddle changes buf on rank 0 of the wrong program, before the other rank has started the collective.
func meddle(w *mpi.Comm, wrong bool, buf []int64, start func() mpi.Request) {
	if w.Rank() == 1 {
		await(w)
	}
	request := start()
	if w.Rank() == 0 {
		if wrong {
			buf[0]++
		}
		signal(w)
	}
	done(request.Wait())
}

func expect(got, want int64) {
	if got != want {
		panic("wrong data")
	}
}

func inPlaceOperandChanged(w *mpi.Comm, wrong bool) {
	buf := []int64{1, 2}
	meddle(w, wrong, buf, func() mpi.Request { return mpi.Iallreduce(w, buf, buf, mpi.Sum) })
	expect(buf[1], 4)
}

func persistentResultChanged(w *mpi.Comm, wrong bool) {
	buf := []int64{1, 2}
	sum := must(mpi.AllreduceInit(w, buf, buf, mpi.Sum))
	done(sum.Start().Wait())
	meddle(w, wrong, buf, func() mpi.Request { return sum.Start() })
	expect(buf[1], 8)
}

func directGetOverwritten(w *mpi.Comm, wrong bool) {
	win, data := direct(w), []int64{5}
	ok(win.Fence())
	ok(win.Get(data, other(w), 0))
	data[0] = choose[int64](w, wrong, 6, 5)
	ok(win.Fence())
	expect(data[0], 0)
	ok(win.Free())
}

func servedResultOverwritten(w *mpi.Comm, wrong bool) {
	win, old := served(w), []int64{5}
	locked(w, win, func() {
		ok(win.GetAccumulate([]int64{1}, old, 1, 0, mpi.Sum))
		if !wrong {
			ok(win.FlushLocal(1))
			expect(old[0], 0)
		}
		old[0] = 6
	})
}

func rgetOverwritten(w *mpi.Comm, wrong bool) {
	win, data := direct(w), ints(1)
	locked(w, win, func() {
		request := win.Rget(data, 1, 0)
		if wrong {
			data[0] = 1
		}
		done(request.Wait())
		data[0] = 2
	})
}

func fileReadOverwritten(w *mpi.Comm, wrong bool) {
	f, data := open(w), ints(2)
	must(mpiio.WriteAt(f, 0, []int64{3, 4}))
	done(mpiio.IreadAt(f, 0, data).Wait())
	expect(data[1], 4)
	request := mpiio.IreadAt(f, 0, data)
	if wrong {
		data[1] = 0
	}
	done(request.Wait())
	ok(f.Close())
}

// A send may have any layout.
func exchangeAs(w *mpi.Comm, sent, received *mpi.Datatype) {
	if w.Rank() == 0 {
		ok(mpi.Send(w, ints(8), 1, 0, mpi.As(sent, 1)))
	} else {
		done(mpi.Recv(w, ints(8), 0, 0, mpi.As(received, 1)))
	}
}

func strideShorterThanBlock(w *mpi.Comm, wrong bool) {
	rows := func(stride int) *mpi.Datatype { return must(mpi.TypeOf[int64]().Vector(2, 3, stride)) }
	exchangeAs(w, rows(2), rows(choose(w, wrong, 2, 3)))
}

func displacementTwice(w *mpi.Comm, wrong bool) {
	picks := func(last int) *mpi.Datatype { return must(mpi.TypeOf[int64]().IndexedBlock(1, []int{4, 0, last})) }
	exchangeAs(w, picks(4), picks(choose(w, wrong, 4, 2)))
}

func targetLayoutOverlaps(w *mpi.Comm, wrong bool) {
	win, rows := direct(w), must(mpi.TypeOf[int64]().Vector(2, 2, choose(w, wrong, 1, 2)))
	ok(win.Fence())
	ok(win.Put(ints(4), other(w), 0, rma.TargetAs(rows, 1)))
	ok(win.Fence())
	ok(win.Free())
}
