package npy

import (
	"cmp"
	"errors"
	"io"
	"reflect"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/file"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// Read returns this rank's even share along the first axis, on any number of ranks, and the whole
// array's shape. Of n rows, rank r of p gets those from n*r/p up to n*(r+1)/p.
//
// If T is an array, it takes the last axes. Any others lie flat in rows, with the last index changing
// fastest: a file of shape (n, 3) reads as [3]float64, or as three times as many float64.
//
// Numbers must have the kind and size of those in the file, or else Read returns [mpi.ErrType]. Their byte order,
// the order and padding of a struct's fields, and Fortran's order of axes are converted. Fields match by name,
// whatever its case and underscores. It takes the hints of [mpiio.Open] through [mpi.WithInfo].
func Read[T any](c *mpi.Comm, name string, opts ...mpi.Option) (rows []T, shape []int, err error) {
	err = together("npy.Read", c, name, func(team comm.Private) error {
		r := reader{team: team, goType: reflect.TypeFor[T]()}
		set, err := option.Parse(opts, option.WithInfo)
		if _, given := set.Info[rowShapeKey]; given {
			err = errs.New(errs.Arg, "RowShape does not apply to this call")
		}
		if err == nil {
			r.memory, err = dtypeOf[T]()
		}
		if err := team.Agree(err, same("the file's name", name)); err != nil {
			return err
		}
		if r.file, err = openOne(team, name, set.Info); err != nil {
			return err
		}
		err = r.prepare()
		if err = team.Agree(err, same("the file's header", r.text())); err == nil {
			rows, shape = make([]T, r.length()), r.shape
			err = team.Agree(r.load(bytesOf(rows)))
		}
		return cmp.Or(err, r.file.Close())
	})
	if err != nil {
		return nil, nil, err
	}
	return rows, shape, nil
}

// maxOpens bounds the attempts on a file that changes all the time.
const maxOpens = 1000

// openOne opens the same file on all ranks, even while another job replaces it.
func openOne(team comm.Private, name string, info mpi.Info) (*mpiio.File, error) {
	for range maxOpens {
		replaced := file.Watch(name)
		f, err := mpiio.Open(public(team), name, mpiio.ReadOnly, mpi.WithInfo(info))
		if err != nil {
			return nil, err
		}
		again := []int64{0}
		if replaced() {
			again[0] = 1
		}
		if err = team.Allreduce(again, reduce.Max); err == nil && again[0] == 0 {
			return f, nil
		}
		if err = cmp.Or(err, f.Close()); err != nil {
			return nil, err
		}
	}
	return nil, errs.New(errs.FileInUse, "it has changed during each of %d attempts to open it", maxOpens)
}

// reader is one rank's part in a Read.
type reader struct {
	team   comm.Private
	file   *mpiio.File
	goType reflect.Type
	memory dtype // of the slice's elements

	header
	start       int64 // of the data
	converter   *converter
	first, rows int // this rank's share
	perRow      int // the file's elements in one row
}

// prepare reads the header, and checks it against the file's size and the Go type.
func (r *reader) prepare() error {
	size, err := r.file.Size()
	if err != nil {
		return err
	}
	if r.header, r.start, err = readHeader(r.file, size); err != nil {
		return err
	}
	if r.converter, err = newConverter(r.memory.element(), r.element); err != nil {
		return errs.New(errs.Type, "cannot read it as %v: %w", r.goType, err)
	}
	n, rowShape := 1, []int(nil) // an array with no axes is one row
	if len(r.shape) > 0 {
		n, rowShape = r.shape[0], r.shape[1:]
	}
	if axes := r.memory.axes; len(axes) > len(rowShape) || !slices.Equal(rowShape[len(rowShape)-len(axes):], axes) {
		return errs.New(errs.Type, "cannot read it as %v: its shape is %s, and that of a row must end in %s", r.goType, tupleText(r.shape), tupleText(axes))
	}
	r.perRow, _ = product(1, rowShape) // readHeader has checked it
	rank, ranks := r.team.Rank(), r.team.Size()
	r.first = shareStart(n, rank, ranks)
	r.rows = shareStart(n, rank+1, ranks) - r.first
	if _, ok := product(r.memory.size, r.shape); !ok {
		return errs.New(errs.Count, "%v in the shape %s overflows the address space", r.goType, tupleText(r.shape))
	}
	return nil
}

// shareStart is n*rank/ranks, which cannot overflow.
func shareStart(n, rank, ranks int) int { return n/ranks*rank + n%ranks*rank/ranks }

// length returns the number of Go values in this rank's share.
func (r *reader) length() int {
	if len(r.shape) == 0 {
		return r.rows
	}
	n, _ := product(r.rows, r.shape[1:len(r.shape)-len(r.memory.axes)])
	return n
}

// load is collective, and fills data with this rank's share.
func (r *reader) load(data []byte) error {
	size := r.element.size
	if size == 0 || slices.Contains(r.shape, 0) {
		return nil
	}
	if r.fortranOrder && r.perRow > 1 {
		return r.loadColumns(data)
	}
	at := r.start + int64(r.first*r.perRow*size)
	if r.converter.isCopy() {
		return r.readAt(data, at)
	}
	return r.inStages(at, func(stage []byte) {
		count := len(stage) / size
		r.converter.convert(data, stage, count)
		data = data[count*r.memory.size:]
	})
}

// loadColumns is load for a file in which the first index changes fastest. Each rank has a run of every column.
func (r *reader) loadColumns(data []byte) error {
	size, bytes := r.element.size, mpi.TypeOf[byte]()
	runs, err := bytes.Vector(r.perRow, r.rows*size, r.shape[0]*size)
	if err := r.team.Agree(err); err != nil {
		return err
	}
	if err := r.file.SetView(r.start+int64(r.first*size), bytes, runs, mpiio.Native); err != nil {
		return err
	}
	row, column, place := 0, 0, 0
	return r.inStages(0, func(stage []byte) {
		for element := range slices.Chunk(stage, size) {
			r.converter.convert(data[(row*r.perRow+place)*r.memory.size:], element, 1)
			if row++; row == r.rows {
				row, column = 0, column+1
				place = transposed(column, r.shape[1:])
			}
		}
	})
}

// transposed turns a place among the elements of an array from Fortran's order into C's.
func transposed(fortran int, shape []int) (c int) {
	for _, length := range shape {
		c, fortran = c*length+fortran%length, fortran/length
	}
	return c
}

// inStages reads this rank's elements, which follow one another in the view, and passes them to use in order.
func (r *reader) inStages(at int64, use func(stage []byte)) error {
	stage := newStage(r.element.size, r.rows*r.perRow)
	for left := r.rows * r.perRow * r.element.size; left > 0; left -= len(stage) {
		stage = stage[:min(len(stage), left)]
		if err := r.readAt(stage, at); err != nil {
			return err
		}
		use(stage)
		at += int64(len(stage))
	}
	return nil
}

func (r *reader) readAt(data []byte, at int64) error {
	_, err := r.file.ReadAt(data, at)
	if errors.Is(err, io.EOF) {
		return badContents("it was truncated while it was read")
	}
	return err
}
