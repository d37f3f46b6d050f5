package file

// A write never covers a hole: the bytes there may be another rank's, or another program's, and neither takes
// a lock that would make it safe to put them back. Short runs are instead stored into a mapping of the file.

// A page of a mapping costs at most about as much as a system call, and the ranks need not take turns
// as they do in those. The mapping itself costs as much as minMappedRuns.
var mappable = closeness{period: 2 * memoryPage, span: 16 << 20}

const minMappedRuns = 8

// scatter writes a range of a view with holes.
func (f *File) scatter(v *view, start int64, data []byte) (done int, err error) {
	lo, hi := v.reach(start, len(data))
	err = f.storage.change(lo, hi-lo, func() error {
		for done < len(data) {
			c := v.cluster(start+int64(done), len(data)-done, mappable)
			n, err := f.writeCluster(v, c, start+int64(done), data[done:done+c.bytes])
			done += n
			if err != nil {
				return err
			}
		}
		return nil
	})
	return done, err
}

// writeCluster writes data, which is the stream from start on. It needs the lock.
func (f *File) writeCluster(v *view, c cluster, start int64, data []byte) (done int, err error) {
	store := func(span []byte) { v.excerpt(span, c.lo).Unpack(data, int(start)) }
	if c.runs >= minMappedRuns && f.storage.writeMapped(c.lo, c.hi, data[len(data)-1:], store) {
		return len(data), nil
	}
	for at, length := range v.runs(start, len(data)) {
		n, err := f.storage.raw.WriteAt(data[done:done+length], at)
		done += n
		if err != nil {
			return done, err
		}
	}
	return done, nil
}
