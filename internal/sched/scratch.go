package sched

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

const (
	scratchAlign = datatype.RoomAlign
	// smallScratch bytes stay with the builder, so that short collectives need no pool.
	smallScratch = 256
)

// blocks[k] holds free blocks of 1<<k bytes. Reuse spares a large reduction
// the zeroing and the page faults of fresh memory.
var blocks [bits.UintSize]sync.Pool

// scratch owns the temporary buffers of one schedule.
type scratch struct {
	small *[smallScratch]byte
	used  int // bytes of small that are handed out
	large []*[]byte
}

func (s *scratch) buffer(count int, t *datatype.Type) datatype.Buffer {
	if count == 0 {
		return datatype.Buffer{Type: t}
	}
	bytes, offset := t.Room(count)
	return datatype.Buffer{Base: s.take(bytes), Offset: offset, Count: count, Type: t}
}

func (s *scratch) take(n int) unsafe.Pointer {
	n = (max(n, 1) + scratchAlign - 1) &^ (scratchAlign - 1)
	if s.used+n <= smallScratch {
		if s.small == nil {
			s.small = new([smallScratch]byte)
		}
		s.used += n
		return unsafe.Pointer(&s.small[s.used-n])
	}
	class := bits.Len(uint(n - 1))
	block, ok := blocks[class].Get().(*[]byte)
	if !ok {
		block = new(make([]byte, 1<<class))
	}
	s.large = append(s.large, block)
	return unsafe.Pointer(unsafe.SliceData(*block))
}

func (s *scratch) size() (bytes int) {
	for _, block := range s.large {
		bytes += len(*block)
	}
	return s.used + bytes
}

func (s *scratch) release() {
	for i, block := range s.large {
		blocks[bits.Len(uint(len(*block)-1))].Put(block)
		s.large[i] = nil
	}
	s.large, s.used = s.large[:0], 0
}
