package file

// A read goes through a hole where that is cheaper than another system call, or than another request to a
// server. A span from the page cache is short enough to stay in the processor's second cache.
var (
	localSieve  = closeness{period: 16 << 10, span: 256 << 10}
	remoteSieve = closeness{period: 64 << 10, span: stageSize}
)

// sieve reads a range of a view with holes, with one system call for each cluster.
func (f *File) sieve(v *view, start int64, data []byte) (done int, err error) {
	limit := remoteSieve
	if f.storage.local {
		limit = localSieve
	}
	lo, hi := v.reach(start, len(data))
	if v.overlaps {
		lo, hi = 0, 0 // the first and last bytes do not bound the others, so the lock has no bounds
	}
	err = f.storage.locked(readLock, lo, hi-lo, func() error {
		for done < len(data) {
			c := v.cluster(start+int64(done), len(data)-done, limit)
			n, err := f.readCluster(v, c, start+int64(done), data[done:done+c.bytes])
			done += n
			if n < c.bytes || err != nil {
				return err
			}
		}
		return nil
	})
	return done, err
}

// readCluster fills data, which is the stream from start on, as far as the file reaches. It needs the lock.
func (f *File) readCluster(v *view, c cluster, start int64, data []byte) (int, error) {
	if c.runs == 1 {
		return f.storage.readLocked(data, c.lo)
	}
	s := stages.Get().(*stage)
	defer stages.Put(s)
	span := congruent(s[:], c.lo, c.span())
	n, err := f.storage.readLocked(span, c.lo)
	if err != nil {
		return 0, err
	}
	if n < len(span) {
		data = data[:v.before(start, len(data), c.lo+int64(n))]
	}
	v.excerpt(span, c.lo).Pack(data, int(start))
	return len(data), nil
}
