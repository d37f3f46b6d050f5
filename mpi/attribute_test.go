package mpi_test

import (
	"errors"
	"maps"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func attrOf[T any](key *mpi.AttrKey[T], c *mpi.Comm) []T {
	value, found, err := key.Get(c)
	if ok(err); !found {
		return nil
	}
	return []T{value}
}

func TestAttrCallbacks(t *testing.T) {
	ranktest.Goroutines(t, 1, func(w *mpi.Comm) {
		var deleted []int
		var refusal error
		counter := mpi.NewAttrKey(
			func(_ *mpi.Comm, n int) (int, bool, error) { return n + 1, n < 11, nil },
			func(c *mpi.Comm, n int) error {
				deleted = append(deleted, n)
				return errors.Join(c.Barrier(), refusal)
			})
		plain := mpi.NewAttrKey[error](nil, nil)
		ok(counter.Set(w, 1))
		ok(counter.Set(w, 10))
		ok(plain.Set(w, nil))
		same(attrOf(plain, w), []error{nil})
		dup := must(w.Dup())
		same(attrOf(counter, dup), []int{11})
		same(attrOf(plain, dup), nil)
		same(attrOf(counter, must(dup.Dup())), nil)
		same(attrOf(counter, must(w.Split(0, 0))), nil)

		refusal = errors.New("still in use")
		for _, err := range []error{counter.Set(dup, 5), counter.Delete(dup), dup.Free()} {
			fails(err, refusal)
		}
		same(attrOf(counter, dup), []int{11})
		same(deleted, []int{1, 11, 11, 11})
		refusal, deleted = nil, nil
		ok(dup.Free())

		noCopy := errors.New("cannot be shared")
		ok(mpi.NewAttrKey(func(*mpi.Comm, int) (int, bool, error) { return 0, false, noCopy }, nil).Set(w, 0))
		fails(errOf(w.Dup()), noCopy, "Dup")
		ok(counter.Delete(w))
		ok(counter.Delete(w))
		same(deleted, []int{11, 11, 10})
		fails((*mpi.AttrKey[int])(nil).Set(w, 0), mpi.ErrKeyval)
	})
}

func TestAttrAtFinalize(t *testing.T) {
	ranktest.Run(t, 2, func(w *mpi.Comm) {
		s, refusal := w.Session(), errors.New("refused")
		equal(s.AppNum(), 0)
		var deleted []int
		for i, c := range []*mpi.Comm{s.Self(), w, s.Self(), s.Self()} {
			ok(mpi.NewAttrKey(nil, func(_ *mpi.Comm, n int) error {
				expect(!s.Finalized(), "the session closed before attribute %d was deleted", n)
				deleted = append(deleted, n)
				ok(w.Barrier())
				return refusal
			}).Set(c, i))
		}
		fails(s.Finalize(), refusal, "Finalize")
		same(deleted, []int{3, 2, 0, 1})
		expect(s.Finalized(), "a failed callback kept the session open")
	})
}

func TestCommNamesAndInfo(t *testing.T) {
	ranktest.Goroutines(t, 1, func(w *mpi.Comm) {
		equal(must(w.Name()), "MPI_COMM_WORLD")
		equal(must(w.Session().Self().Name()), "MPI_COMM_SELF")
		given := mpi.Info{"a": "1", assertedKinds: "mpi"}
		hints, g := mpi.WithInfo(given), must(w.Group())
		for _, c := range []*mpi.Comm{must(w.Dup(hints)), must(w.Split(0, 0, hints)), must(w.Create(g, hints)), must(w.CreateGroup(g, 0, hints))} {
			ok(c.SetName("solver"))
			equal(must(c.Info())[assertedKinds], "mpi")
			ok(c.SetInfo(mpi.Info{"b": "3", assertedKinds: "system"}))
			clear(must(c.Info()))
			equal(must(c.Name()), "solver")
			expect(maps.Equal(must(c.Info()), mpi.Info{allocKinds: "mpi,system", assertedKinds: "system"}), "the hints are %v", must(c.Info()))
			dup := must(c.Dup())
			equal(must(dup.Name()), "")
			expect(maps.Equal(must(dup.Info()), mpi.Info{allocKinds: "mpi,system"}), "a duplicate has %v", must(dup.Info()))
		}
		equal(given[assertedKinds], "mpi")
	})
}

func TestManyAttributes(t *testing.T) {
	const n = 100_000
	ranktest.Goroutines(t, 1, func(w *mpi.Comm) {
		c, left := must(w.Dup()), n
		keys := make([]*mpi.AttrKey[int], n)
		for i := range keys {
			keys[i] = mpi.NewAttrKey(nil, func(_ *mpi.Comm, value int) error {
				left--
				equal(value, left) // the latest goes first
				return nil
			})
			ok(keys[i].Set(c, i))
		}
		for i, key := range keys {
			value, found, err := key.Get(c)
			expect(value == i && found && err == nil, "attribute %d is %d, %v: %v", i, value, found, err)
		}
		ok(c.Free())
		equal(left, 0)
	})
}
