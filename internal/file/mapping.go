package file

import "runtime/debug"

// writeMapped lets store write into the file from lo to hi, through a mapping, and reports whether that
// has worked. If not, some of the bytes may be written; the caller writes them all with system calls, and
// so learns of any error. The byte before hi must be the caller's, and last is its new value. It is for use within change.
//
// On a local file system a mapping is the page cache that every read and write uses. So the bytes that
// store leaves alone keep whatever anyone writes to them meanwhile.
func (s *storage) writeMapped(lo, hi int64, last []byte, store func(span []byte)) (stored bool) {
	if !s.local {
		return false
	}
	// A mapping cannot extend a file. Unlike a change of size, this never cuts off another rank's bytes.
	if _, err := s.raw.WriteAt(last, hi-1); err != nil {
		return false
	}
	span, unmap, err := s.raw.mapRange(lo, int(hi-lo))
	if err != nil {
		return false
	}
	defer unmap()
	// A store faults if another program truncates the file, or if the disk fills up.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, fault := cause.(interface{ Addr() uintptr }); cause != nil && !fault {
			panic(cause)
		}
	}()
	store(span)
	return true
}
