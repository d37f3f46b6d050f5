package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestMessages(t *testing.T) {
	verify(t, "messages", "on", []program{
		{2, intReceivedAsFloat}, {2, longMessageOfOtherSign}, {2, halfWidthReceive}, {2, fieldsSwapped},
		{2, structReceivedAsNumbers}, {2, allocatingReceiveOfOtherType}, {2, bufferedSendOfOtherType},
		{2, readySendTooEarly}, {2, persistentReadySendTooEarly},
	})
}

// transfer sends from rank 0 to rank 1.
func transfer[S, R any](w *mpi.Comm, sent []S, received []R) {
	if w.Rank() == 0 {
		ok(mpi.Send(w, sent, 1, 0))
	} else {
		done(mpi.Recv(w, received, 0, 0))
	}
}

func intReceivedAsFloat(w *mpi.Comm, wrong bool) {
	if wrong {
		transfer(w, []int64{1, 2}, make([]float64, 2))
	} else {
		transfer(w, []int64{1, 2}, ints(5)) // a longer buffer is fine
	}
}

func longMessageOfOtherSign(w *mpi.Comm, wrong bool) {
	const n = 1 << 17
	if wrong {
		transfer(w, make([]int32, n), make([]uint32, n))
	} else {
		transfer(w, make([]int32, n), make([]int32, n))
	}
}

func halfWidthReceive(w *mpi.Comm, wrong bool) {
	if wrong {
		transfer(w, make([]float64, 4), make([]float32, 4))
	} else {
		transfer(w, make([]float64, 4), make([]byte, 32)) // to be unpacked
	}
}

type (
	particle struct {
		ID   int64
		Mass float64
	}
	body struct {
		Number int64
		Weight float64
	}
	reversed struct {
		Mass float64
		ID   int64
	}
)

func fieldsSwapped(w *mpi.Comm, wrong bool) {
	if wrong {
		transfer(w, make([]particle, 3), make([]reversed, 3))
	} else {
		transfer(w, make([]particle, 3), make([]body, 3))
	}
}

func structReceivedAsNumbers(w *mpi.Comm, wrong bool) {
	if wrong {
		transfer(w, make([]particle, 2), ints(4))
	} else {
		transfer(w, make([]struct{ X, Y int64 }, 2), ints(4))
	}
}

func allocatingReceiveOfOtherType(w *mpi.Comm, wrong bool) {
	var err error
	switch {
	case w.Rank() == 0:
		err = mpi.Send(w, ints(3), 1, 5)
	case wrong:
		_, _, err = mpi.RecvAlloc[float64](w, mpi.AnySource, 5)
	default:
		_, _, err = mpi.RecvAlloc[int64](w, mpi.AnySource, 5)
	}
	ok(err)
}

func bufferedSendOfOtherType(w *mpi.Comm, wrong bool) {
	ok(w.AttachBuffer(1 << 10))
	switch {
	case w.Rank() == 0:
		done(mpi.Recv(w, make([]complex64, 2), 1, 0))
	case wrong:
		ok(mpi.Bsend(w, make([]float32, 4), 0, 0))
	default:
		ok(mpi.Bsend(w, make([]complex64, 2), 0, 0))
	}
}

func readySendTooEarly(w *mpi.Comm, wrong bool) {
	buf := ints(1)
	if w.Rank() == 0 {
		if !wrong {
			await(w)
		}
		ok(mpi.Rsend(w, buf, 1, 0))
		signal(w)
		return
	}
	if wrong {
		await(w)
	}
	request := mpi.Irecv(w, buf, 0, 0)
	if !wrong {
		signal(w)
		await(w)
	}
	done(request.Wait())
}

func persistentReadySendTooEarly(w *mpi.Comm, wrong bool) {
	var request mpi.Request
	if w.Rank() == 1 && !wrong {
		request = mpi.Irecv(w, ints(1), 0, 0)
	}
	ok(w.Barrier())
	if w.Rank() == 0 {
		request = must(mpi.RsendInit(w, ints(1), 1, 0)).Start()
	}
	ok(w.Barrier())
	if w.Rank() == 1 && wrong {
		request = mpi.Irecv(w, ints(1), 0, 0)
	}
	done(request.Wait())
}
