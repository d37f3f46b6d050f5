package abi

import (
	"cmp"
	"errors"
	"io"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/file"
)

type openFile struct {
	object
	core *file.File
	view atomic.Pointer[view]
	// afterSplit belongs to the split collective that has begun.
	afterSplit func(*engine.Status)
}

type view struct {
	etype, filetype *dtype
	*representation
}

var (
	files = table[openFile]{kind: fileKind}
	// nullFile holds the default error handler of files.
	nullFile = openFile{object: object{handle: mpiFileNull, kind: fileKind}}
)

func (*Call) file(h handle) *openFile { return files.get(h) }

func (c *Call) fileOrNull(h handle) *openFile {
	if h == mpiFileNull {
		return &nullFile
	}
	return c.file(h)
}

func (f *openFile) members(string) *comm.Comm                    { return f.core.Comm() }
func (f *openFile) info(call string) map[string]string           { return must(f.core.State(call)).Info }
func (f *openFile) addInfo(call string, hints map[string]string) { check(f.core.SetInfo(call, hints)) }

func (c *Call) openFile(on *communicator, name string, mode int, hints map[string]string, result address) {
	result.set(mpiFileNull)
	f := &openFile{object: object{kind: fileKind}, core: must(file.Open(c.name(), on.core, name, file.Mode(mode), hints, nil))}
	f.handler.Store(nullFile.handler.Load())
	f.view.Store(&view{c.datatype(mpiByte), c.datatype(mpiByte), representationOf("native")})
	result.set(files.share(&f.handle, f))
}

func (c *Call) closeFile(p address) {
	f := files.get(p.handle())
	err := f.core.Close(c.name())
	if f.core.Closed() { // also after a failed sync, which the program cannot try again
		files.free(p, mpiFileNull)
	}
	if err != nil {
		panic(failure{err: err, on: &f.object})
	}
}

func (*Call) deleteFile(name string) { check(file.Delete(name)) }

func (c *Call) resize(how func(*file.File, string, int64) error, f *openFile, size int) {
	check(how(f.core, c.name(), int64(size)))
}

func (c *Call) fileSize(f *openFile, result ints) { result.set(int(must(f.core.Size(c.name())))) }

func (c *Call) getMode(f *openFile, result ints) { result.set(int(must(f.core.State(c.name())).Mode)) }

func (c *Call) setAtomicity(f *openFile, atomic int) {
	check(f.core.SetAtomicity(c.name(), atomic != 0))
}

func (c *Call) getAtomicity(f *openFile, result ints) {
	result.setFlag(must(f.core.State(c.name())).Atomic)
}

func (c *Call) syncFile(f *openFile) { check(f.core.Sync(c.name())) }

func (c *Call) setView(f *openFile, disp int, etype, filetype handle, datarep string, hints map[string]string) {
	var v *view
	given := file.View{Disp: int64(disp)}
	refusal := attempt(func() {
		v = &view{committed(etype), committed(filetype), representationOf(datarep)}
		given.Etype, given.Filetype, given.Datarep = v.inFile(c, v.etype), v.inFile(c, v.filetype), v.inCore
	})
	err := f.core.SetView(c.name(), given, hints, refusal)
	if refusal == nil && errors.Is(err, errs.Type) { // programs expect the class that ROMIO gives a layout which is no view
		err = errs.In(c.name(), ownRank(), errs.New(errs.IO, "%w", errors.Unwrap(err)))
	}
	check(err)
	f.view.Store(v)
}

func (c *Call) getView(f *openFile, disp ints, etype, filetype, datarep address) {
	disp.set(int(must(f.core.State(c.name())).View.Disp))
	v := f.view.Load()
	etype.set(v.etype.lend())
	filetype.set(v.filetype.lend())
	datarep.setText(v.name, mpiMaxDatarepString)
}

func (c *Call) extentInFile(f *openFile, t *dtype, result ints) {
	result.set(f.view.Load().inFile(c, t).Extent())
}

// whenceOf leaves it to the core to refuse a wrong one.
func whenceOf(whence int) int {
	switch whence {
	case mpiSeekSet:
		return io.SeekStart
	case mpiSeekCur:
		return io.SeekCurrent
	case mpiSeekEnd:
		return io.SeekEnd
	}
	return -1
}

func (c *Call) seek(f *openFile, offset, whence int) {
	must(f.core.SeekIndividual(c.name(), int64(offset), whenceOf(whence)))
}

func (c *Call) seekShared(f *openFile, offset, whence int) {
	check(f.core.SeekShared(c.name(), int64(offset), whenceOf(whence)))
}

func (c *Call) position(f *openFile, result ints) {
	result.set(int(must(f.core.State(c.name())).Position))
}

func (c *Call) positionShared(f *openFile, result ints) {
	result.set(int(must(f.core.PositionShared(c.name()))))
}

func (c *Call) byteOffset(f *openFile, offset int, result ints) {
	result.set(int(must(f.core.ByteOffset(c.name(), int64(offset)))))
}

var (
	reading    = file.Way{}
	writing    = file.Way{Write: true}
	readingAll = file.Way{Collective: true}
	writingAll = file.Way{Write: true, Collective: true}
)

func (c *Call) accessAt(way file.Way, f *openFile, offset int, d data) {
	c.transfer(f, &file.Access{Way: way, Offset: int64(offset)}, d)
}

func (c *Call) access(way file.Way, pointer file.Pointer, f *openFile, d data) {
	way.Pointer = pointer
	c.transfer(f, &file.Access{Way: way}, d)
}

func (c *Call) transfer(f *openFile, a *file.Access, d data) {
	var s stage
	a.Call, a.Refusal = c.name(), attempt(func() {
		if s = f.view.Load().stage(c, d); a.Write {
			check(s.fill())
		}
	})
	if a.Buf = s.outer; !a.Collective {
		check(a.Refusal)
	}
	var after func(*engine.Status)
	if s.converts() {
		after = s.finisher(a.Write)
	}
	switch c.form {
	case blocking:
		var status engine.Status
		f.core.Do(a, &status)
		c.concludeAccess(&status, after)
	case nonblocking:
		c.deliver(&f.object, f.core.Start(a)).after = after
	default:
		check(f.core.Begin(a))
		f.afterSplit = after
	}
}

// finisher returns what completes an access through s. It may be called again, after a look at the request.
func (s stage) finisher(write bool) func(*engine.Status) {
	drained, err := write, error(nil)
	return func(status *engine.Status) {
		if !drained {
			drained, err = true, s.drain(status.Bytes)
		}
		status.Bytes, status.Err = s.innerBytes(status.Bytes), cmp.Or(err, status.Err)
	}
}

func (c *Call) concludeAccess(status *engine.Status, after func(*engine.Status)) {
	if after != nil {
		after(status)
	}
	status.Err = withoutEOF(status.Err)
	c.conclude(status)
}

// withoutEOF drops the end of a file, which in C only shortens the count.
func withoutEOF(err error) error {
	if err != nil && errors.Is(err, io.EOF) && errs.ClassOf(err) == errs.Other {
		return nil
	}
	return err
}

func (c *Call) end(way file.Way, pointer file.Pointer, f *openFile) {
	var status engine.Status
	way.Pointer = pointer
	if f.core.End(c.name(), way, &status); errors.Is(status.Err, errs.Request) {
		check(status.Err)
	}
	after := f.afterSplit
	f.afterSplit = nil
	c.concludeAccess(&status, after)
}
