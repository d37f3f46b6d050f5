package corpus_test

import (
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestChangedBuffers(t *testing.T) {
	verify(t, "buffers", "on", []program{
		{2, shortSendChanged}, {2, longSendChanged}, {2, columnChanged}, {2, persistentSendChanged},
		{2, changedBeforeStatus}, {2, changedBeforeDone}, {2, changedDuringBlockingSend},
		{2, broadcastSourceChanged}, {2, reductionOperandChanged}, {1, allocationFreedEarly},
	})
}

func shortSendChanged(w *mpi.Comm, wrong bool) {
	buf := ints(4)
	if w.Rank() == 1 {
		done(mpi.Recv(w, buf, 0, 0))
		return
	}
	request := mpi.Isend(w, buf, 1, 0)
	if wrong {
		buf[2]++
	}
	done(request.Wait())
	buf[2]++
}

func longSendChanged(w *mpi.Comm, wrong bool) {
	buf := ints(1 << 17)
	if w.Rank() == 1 {
		await(w)
		done(mpi.Recv(w, buf, 0, 0))
		return
	}
	request := mpi.Isend(w, buf, 1, 0)
	if wrong {
		buf[len(buf)-1] = 7
	}
	signal(w)
	ok(mpi.Waitall(request))
}

func columnChanged(w *mpi.Comm, wrong bool) {
	grid, column := ints(16), must(mpi.TypeOf[int64]().Vector(4, 1, 4))
	if w.Rank() == 1 {
		done(mpi.Recv(w, grid[:4], 0, 0))
		return
	}
	request := mpi.Isend(w, grid, 1, 0, mpi.As(column, 1))
	if wrong {
		grid[8] = 1
	} else {
		grid[9] = 1 // in a hole of the layout
	}
	done(request.Wait())
}

func persistentSendChanged(w *mpi.Comm, wrong bool) {
	buf := ints(1)
	if w.Rank() == 1 {
		for range 2 {
			done(mpi.Recv(w, buf, 0, 0))
		}
		return
	}
	send := must(mpi.SendInit(w, buf, 1, 0))
	for round := range int64(2) {
		if !wrong {
			buf[0] = round
		}
		request := send.Start()
		buf[0] = round
		done(request.Wait())
	}
}

func changedBeforeStatus(w *mpi.Comm, wrong bool) {
	buf := ints(2)
	if w.Rank() == 1 {
		await(w)
		done(mpi.Recv(w, buf, 0, 0))
		return
	}
	request := mpi.Issend(w, buf, 1, 0)
	if wrong {
		buf[0] = 1
	}
	signal(w)
	for complete := false; !complete; {
		_, complete, _ = request.GetStatus()
	}
	buf[0] = 2 // the program has seen the send complete
	done(request.Wait())
}

func changedBeforeDone(w *mpi.Comm, wrong bool) {
	buf := ints(2)
	if w.Rank() == 1 {
		await(w)
		done(mpi.Recv(w, buf, 0, 0))
		return
	}
	request := mpi.Issend(w, buf, 1, 0)
	finished := request.Done()
	if wrong {
		buf[0] = 1
	}
	signal(w)
	<-finished
	buf[0] = 2
	done(request.Wait())
}

func changedDuringBlockingSend(w *mpi.Comm, wrong bool) {
	buf := ints(2)
	if w.Rank() == 1 {
		done(w.Probe(0, 0))
		signal(w)
		await(w)
		done(mpi.Recv(w, buf, 0, 0))
		return
	}
	sent, result := buf, make(chan error)
	if !wrong {
		sent = slices.Clone(buf)
	}
	go func() { result <- mpi.Ssend(w, sent, 1, 0) }()
	await(w)
	buf[1] = 1
	signal(w)
	ok(<-result)
}

func broadcastSourceChanged(w *mpi.Comm, wrong bool) {
	buf := ints(3)
	request := mpi.Ibcast(w, buf, 0)
	if wrong && w.Rank() == 0 {
		buf[0] = 1
	}
	done(request.Wait())
}

func reductionOperandChanged(w *mpi.Comm, wrong bool) {
	mine, sum := ints(3), ints(3)
	if w.Rank() == 1 {
		await(w)
	}
	request := mpi.Iallreduce(w, mine, sum, mpi.Sum)
	if w.Rank() == 0 {
		if wrong {
			mine[1]++
		}
		signal(w)
	}
	done(request.Wait())
}

func allocationFreedEarly(w *mpi.Comm, wrong bool) {
	buf := must(mpi.Alloc[int64](w, 4))
	request := mpi.Isend(w, buf, 0, 0)
	done(mpi.Recv(w, ints(4), 0, 0))
	if !wrong {
		done(request.Wait())
	}
	ok(mpi.Free(buf))
	done(request.Wait())
}
