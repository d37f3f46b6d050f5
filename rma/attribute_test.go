package rma_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestAttributes(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		var deleted []string
		key := rma.NewAttrKey(func(value string) { deleted = append(deleted, value) })
		ints, bytes := ranktest.Must(rma.Allocate[int](c, 1)), ranktest.Must(rma.CreateDynamic[byte](c))
		ranktest.OK(key.Set(ints, "replaced"))
		ranktest.OK(key.Set(ints, "freed"))
		ranktest.OK(key.Set(bytes, "deleted"))
		ranktest.OK(key.Delete(bytes))
		for w, want := range map[rma.AnyWindow]string{ints: "freed", bytes: ""} {
			value, found, err := key.Get(w)
			ranktest.Expect(value == want && found == (want != "") && err == nil, "got %q, %v, %v", value, found, err)
		}
		ranktest.Fails((*rma.AttrKey[int])(nil).Set(ints, 1), mpi.ErrKeyval, "AttrKey.Set")
		ranktest.OK(ints.Free())
		ranktest.OK(bytes.Free())
		ranktest.Same(deleted, []string{"replaced", "deleted", "freed"})
		ranktest.Fails(key.Set(ints, ""), rma.ErrWindow, "freed")
		ranktest.Fails(key.Delete(nil), rma.ErrWindow, "nil")
	})
}
