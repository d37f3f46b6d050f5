package trace

import (
	"cmp"
	"os"
)

// output is the job's file. It is open only while somebody writes.
type output struct {
	created bool // by this rank
	file    *os.File
	end     int64 // of the events
	err     error // the first; it stops all writing
}

// create replaces the file with one that has no events, and no end.
func (o *output) create(a *about) error {
	*o = output{created: true}
	o.file, o.err = os.Create(string(a.Path))
	o.write(a.preamble())
	return o.close()
}

// open goes on after the events up to end, and drops what follows them.
func (o *output) open(a *about, end int64) {
	if o.err == nil {
		o.file, o.err = os.OpenFile(string(a.Path), os.O_WRONLY, 0)
	}
	o.cut(end)
}

func (o *output) cut(end int64) {
	if o.end = end; o.err != nil {
		return
	}
	if info, err := o.file.Stat(); err == nil && info.Size() > end { // a device has no length
		o.err = o.file.Truncate(end)
	}
}

func (o *output) write(text []byte) {
	if o.err == nil {
		_, o.err = o.file.WriteAt(text, o.end)
		o.end += int64(len(text))
	}
}

// finish ends the JSON. Later events replace that.
func (o *output) finish() {
	end := o.end
	o.write([]byte(trailer))
	o.end = end
}

func (o *output) close() error {
	if o.file != nil {
		o.err, o.file = cmp.Or(o.err, o.file.Close()), nil
	}
	return o.err
}
