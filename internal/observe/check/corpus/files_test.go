package corpus_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

func TestFiles(t *testing.T) {
	verify(t, "files", "on", []program{
		{1, writtenBufferChanged}, {1, splitBufferChanged}, {1, twoReadsInOneBuffer}, {1, sendFromPendingRead}, {1, writeNeverWaitedFor},
		{2, readAgainstWrite}, {2, orderedAgainstAll}, {2, syncOnOneRank}, {2, closeOnOneRank}, {2, writeAllAgainstIwriteAll},
		{2, twoGoroutinesOnOneFile}, {2, splitAgainstBlocking}, {1, twoBegins}, {1, writeAllInsideSplit}, {1, closeInsideSplit},
		{1, endWithoutBegin}, {1, endOfOtherKind}, {1, beginWithoutEnd},
	})
}

func TestFileNotes(t *testing.T) {
	verify(t, "filenotes", "strict", []program{
		{1, sharedInsideOrderedSplit}, {1, orderedBehindPendingShared}, {1, seekBehindPendingOrdered}, {1, fileLeftOpen},
	})
}

// open returns a file that holds eight numbers.
func open(w *mpi.Comm) *mpiio.File {
	f := must(mpiio.Open(w, filepath.Join(ranktest.Dir(), "data"), mpiio.ReadWrite|mpiio.Create))
	ok(f.SetSize(64))
	return f
}

func writtenBufferChanged(w *mpi.Comm, wrong bool) {
	f, data := open(w), ints(2)
	request := mpiio.IwriteAt(f, 64, data)
	untilFileHas(f, 80)
	if wrong {
		scribble(data)
	}
	done(request.Wait())
	ok(f.Close())
}

func splitBufferChanged(w *mpi.Comm, wrong bool) {
	f, data := open(w), ints(2)
	ok(mpiio.WriteAtAllBegin(f, 64, data))
	untilFileHas(f, 80)
	if wrong {
		scribble(data)
	}
	must(f.WriteAtAllEnd())
	ok(f.Close())
}

func twoReadsInOneBuffer(w *mpi.Comm, wrong bool) {
	f, data, second := open(w), ints(4), 2
	if wrong {
		second = 1
	}
	request := mpiio.IreadAt(f, 64, data[:2])
	_, _ = mpiio.ReadAt(f, 64, data[second:]) // at the end of the file, so that neither writes
	_, _ = request.Wait()
	ok(f.Close())
}

func sendFromPendingRead(w *mpi.Comm, wrong bool) {
	f, data := open(w), ints(2)
	request := mpiio.IreadAt(f, 64, data)
	if !wrong {
		_, _ = request.Wait()
	}
	done(mpi.Sendrecv(w, data, 0, 0, ints(2), 0, 0))
	ok(f.Close())
}

func writeNeverWaitedFor(w *mpi.Comm, wrong bool) {
	f := open(w)
	if request := mpiio.IwriteAt(f, 64, ints(2)); !wrong {
		done(request.Wait())
	}
	untilFileHas(f, 80)
	_ = f.Close()
}

func readAgainstWrite(w *mpi.Comm, wrong bool) {
	f := open(w)
	must(choose(w, wrong, mpiio.ReadAll[int64], mpiio.WriteAll[int64])(f, ints(1)))
	ok(f.Close())
}

func orderedAgainstAll(w *mpi.Comm, wrong bool) {
	f := open(w)
	must(choose(w, wrong, mpiio.WriteAll[int64], mpiio.WriteOrdered[int64])(f, ints(1)))
	ok(f.Close())
}

func syncOnOneRank(w *mpi.Comm, wrong bool) {
	f := open(w)
	if choose(w, wrong, false, true) {
		ok(f.Sync())
	}
	ok(f.Close())
}

func closeOnOneRank(w *mpi.Comm, wrong bool) {
	if f := open(w); choose(w, wrong, false, true) {
		ok(f.Close())
	}
}

func writeAllAgainstIwriteAll(w *mpi.Comm, wrong bool) {
	f := open(w)
	if choose(w, wrong, true, false) {
		must(mpiio.WriteAll(f, ints(1)))
	} else {
		done(mpiio.IwriteAll(f, ints(1)).Wait())
	}
	ok(f.Close())
}

func twoGoroutinesOnOneFile(w *mpi.Comm, wrong bool) {
	f := open(w)
	second := f
	if !wrong {
		second = open(w)
		defer func() { ok(second.Close()) }()
	}
	synced := make(chan error, 1)
	if w.Rank() == 0 {
		go func() { synced <- f.Sync() }()
		untilAsleepIn("Sync")
		request := mpiio.IwriteAll(second, ints(1))
		signal(w)
		done(request.Wait())
	} else {
		await(w)
		synced <- f.Sync()
		done(mpiio.IwriteAll(second, ints(1)).Wait())
	}
	ok(<-synced)
	ok(f.Close())
}

func splitAgainstBlocking(w *mpi.Comm, wrong bool) {
	f := open(w)
	if choose(w, wrong, true, false) {
		must(mpiio.ReadAll(f, ints(1)))
	} else {
		ok(mpiio.ReadAllBegin(f, ints(1)))
		must(f.ReadAllEnd())
	}
	ok(f.Close())
}

func twoBegins(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(mpiio.WriteOrderedBegin(f, ints(1)))
	if !wrong {
		must(f.WriteOrderedEnd())
	}
	ok(mpiio.WriteOrderedBegin(f, ints(1)))
	must(f.WriteOrderedEnd())
	ok(f.Close())
}

func writeAllInsideSplit(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(mpiio.ReadAllBegin(f, ints(1)))
	if wrong {
		must(mpiio.WriteAll(f, ints(1)))
	} else {
		must(mpiio.Write(f, ints(1))) // which is not collective
	}
	must(f.ReadAllEnd())
	ok(f.Close())
}

func closeInsideSplit(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(mpiio.WriteAllBegin(f, ints(1)))
	if !wrong {
		must(f.WriteAllEnd())
	}
	_ = f.Close()
}

func endWithoutBegin(w *mpi.Comm, wrong bool) {
	f := open(w)
	if !wrong {
		ok(mpiio.WriteAllBegin(f, ints(1)))
	}
	_, _ = f.WriteAllEnd()
	ok(f.Close())
}

func endOfOtherKind(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(mpiio.WriteAtAllBegin(f, 0, ints(1)))
	if wrong {
		_, _ = f.WriteAllEnd()
	}
	must(f.WriteAtAllEnd())
	ok(f.Close())
}

func beginWithoutEnd(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(mpiio.WriteAllBegin(f, ints(1)))
	if !wrong {
		must(f.WriteAllEnd())
		ok(f.Close())
	}
}

func sharedInsideOrderedSplit(w *mpi.Comm, wrong bool) {
	f := open(w)
	ok(mpiio.WriteOrderedBegin(f, ints(1)))
	if wrong {
		must(mpiio.WriteShared(f, ints(1)))
	}
	must(f.WriteOrderedEnd())
	must(mpiio.WriteShared(f, ints(1)))
	ok(f.Close())
}

func orderedBehindPendingShared(w *mpi.Comm, wrong bool) {
	f := open(w)
	first := mpiio.IwriteShared(f, ints(1))
	second := mpiio.IwriteShared(f, ints(1))
	done(second.Wait())
	if !wrong {
		done(first.Wait())
	}
	must(mpiio.WriteOrdered(f, ints(1)))
	done(first.Wait())
	ok(f.Close())
}

func seekBehindPendingOrdered(w *mpi.Comm, wrong bool) {
	f := open(w)
	request := mpiio.IwriteOrdered(f, ints(1))
	if !wrong {
		done(request.Wait())
	}
	ok(f.SeekShared(0, 0))
	done(request.Wait())
	ok(f.Close())
}

func fileLeftOpen(w *mpi.Comm, wrong bool) {
	if f := open(w); !wrong {
		ok(f.Close())
	}
}

// untilFileHas returns when a write in the background has made the file so long.
func untilFileHas(f *mpiio.File, size int64) {
	for must(f.Size()) < size {
		time.Sleep(time.Millisecond)
	}
}

// scribble hides from the race detector a write that the checker is to find.
//
//go:norace
func scribble(data []int64) { data[0]++ }
