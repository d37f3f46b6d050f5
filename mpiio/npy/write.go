package npy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// Write stores the ranks' rows in rank order as one NumPy array. The file appears whole or not at
// all, and is on storage when Write returns. A rank may have no rows.
//
// It follows a symbolic link, keeps the permissions of the file that it replaces, and needs the right to
// make a file in the folder. It takes [RowShape], and the hints of [mpiio.Open] through [mpi.WithInfo].
func Write[T any](c *mpi.Comm, name string, rows []T, opts ...mpi.Option) error {
	return together("npy.Write", c, name, func(team comm.Private) error {
		w := writer{team: team}
		var err error
		if w.memory, err = dtypeOf[T](); err == nil {
			w.data = bytesOf(rows)
			err = w.prepare(len(rows), opts)
		}
		if err := team.Agree(err, same("the file's name", name), same("the type or shape of a row", w.rowText())); err != nil {
			return err
		}
		return w.replace(name)
	})
}

const rowShapeKey = "tutti_npy_row_shape"

// RowShape makes [Write] take its slice as rows of that shape, end to end, for lengths that are
// known only at run time. So RowShape(shape[1:]...) writes back the numbers that [Read] gave.
func RowShape(lengths ...int) mpi.Option {
	return mpi.WithInfo(mpi.Info{rowShapeKey: strings.Trim(fmt.Sprint(lengths), "[]")})
}

// writer is one rank's part in a Write.
type writer struct {
	team     comm.Private
	info     mpi.Info
	memory   dtype // of the slice's elements
	data     []byte
	rows     int
	rowShape []int // all axes but the first
}

func (w *writer) prepare(length int, opts []mpi.Option) error {
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return err
	}
	w.info = set.Info
	var lengths []int
	for text := range strings.FieldsSeq(w.info[rowShapeKey]) {
		n, _ := strconv.Atoi(text) // 0 for what is no number
		lengths = append(lengths, n)
	}
	perRow, ok := product(1, lengths)
	if !ok || slices.ContainsFunc(lengths, func(n int) bool { return n <= 0 }) {
		return errs.New(errs.Arg, "RowShape%s needs positive lengths whose product fits an int", tupleText(lengths))
	}
	if length%perRow != 0 {
		return errs.New(errs.Count, "%d elements are no whole number of rows of shape %s", length, tupleText(lengths))
	}
	w.rows, w.rowShape = length/perRow, slices.Concat(lengths, w.memory.axes)
	return nil
}

func (w *writer) rowText() string { return w.memory.descr() + tupleText(w.rowShape) }

// replace has rank 0 make a new file, and rename it once all ranks have filled it.
func (w *writer) replace(name string) error {
	var next *file.Replacement
	var temporary string
	var err error
	if w.team.Rank() == 0 {
		if next, err = file.Replace(name, w.info); err == nil {
			temporary = next.Name()
		}
	}
	if err = w.team.Agree(err); err == nil {
		temporary, err = w.spread(temporary)
	}
	if err == nil {
		err = w.fill(temporary)
	}
	switch {
	case err != nil && next != nil:
		return errors.Join(err, next.Discard())
	case next != nil:
		err = w.team.Agree(next.Commit())
	case err == nil:
		err = w.team.Agree(nil)
	}
	if err != nil && temporary != "" && w.team.Engine().FirstLoss([]int{w.team.Peer(0)}) != nil {
		_ = file.Delete(temporary) // rank 0 may have renamed it, and every other survivor tries too
	}
	return err
}

// spread gives all ranks the text of rank 0.
func (w *writer) spread(text string) (string, error) {
	length := []int64{int64(len(text))}
	if err := w.team.Bcast(comm.Ints(length), 0); err != nil {
		return "", err
	}
	bytes := make([]byte, length[0])
	copy(bytes, text)
	if err := w.team.Bcast(datatype.Bytes(bytes), 0); err != nil {
		return "", err
	}
	return string(bytes), nil
}

// fill writes and closes the new file.
func (w *writer) fill(name string) error {
	before, total := []int64{int64(w.rows)}, []int64{int64(w.rows)}
	if err := w.team.Collective("", &coll.Call{Kind: coll.Scan, Recv: coll.Side{Buffer: comm.Ints(before), Limit: coll.Unlimited}, Op: reduce.Sum, InPlace: true}); err != nil {
		return err
	}
	if err := w.team.Allreduce(total, reduce.Sum); err != nil {
		return err
	}
	f, err := mpiio.Open(public(w.team), name, mpiio.WriteOnly, mpi.WithInfo(w.info))
	if err != nil {
		return err
	}
	head := header{element: w.memory.element(), shape: slices.Concat([]int{int(total[0])}, w.rowShape)}.encode()
	if w.team.Rank() == 0 {
		_, err = f.WriteAt(head, 0)
	}
	if err == nil && len(w.data) > 0 {
		rowBytes := int64(len(w.data) / w.rows)
		err = w.store(f, int64(len(head))+(before[0]-int64(w.rows))*rowBytes)
	}
	err = w.team.Agree(err)
	return cmp.Or(err, f.Close())
}

// store writes this rank's rows. It puts zeros for padding, which in memory may hold anything.
func (w *writer) store(f *mpiio.File, at int64) error {
	element := w.memory.element()
	c, err := newConverter(element, element)
	if err != nil {
		return err
	}
	if c.isCopy() {
		_, err := f.WriteAt(w.data, at)
		return err
	}
	stage := newStage(element.size, len(w.data)/element.size)
	for part := range slices.Chunk(w.data, len(stage)) {
		c.convert(stage, part, len(part)/element.size)
		if _, err := f.WriteAt(stage[:len(part)], at); err != nil {
			return err
		}
		at += int64(len(part))
	}
	return nil
}

// newStage returns room for a whole number of elements, from 1 to count.
func newStage(size, count int) []byte {
	return make([]byte, size*min(count, max(stageBytes/size, 1)))
}
