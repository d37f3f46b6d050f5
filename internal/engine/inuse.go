package engine

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Touches reports whether a pending operation uses any of mem, which is one whole allocation.
func (e *Engine) Touches(mem []byte) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.file()
	return e.inUse.anyIn(addressOf(mem), uintptr(len(mem)))
}

// StartsIn reports whether the first byte of buf lies in mem. A buffer lies within one allocation.
func StartsIn(buf datatype.Buffer, mem []byte) bool {
	return buf.Size() > 0 && firstByte(buf)-addressOf(mem) < uintptr(len(mem))
}

func firstByte(buf datatype.Buffer) uintptr {
	first, _ := buf.Type.Span(buf.Count)
	return buf.Address() + uintptr(first)
}

// addressOf is only compared, and never turned back into a pointer.
func addressOf(mem []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(mem))) }

// addressSet counts, by stretch of memory and then by address, the buffers that start there.
type addressSet map[uintptr]map[uintptr]int

const stretch = 4 << 10

func (s addressSet) add(address uintptr) {
	if s[address/stretch] == nil {
		s[address/stretch] = map[uintptr]int{}
	}
	s[address/stretch][address]++
}

func (s addressSet) remove(address uintptr) {
	counts := s[address/stretch]
	counts[address]--
	if counts[address] == 0 {
		delete(counts, address)
	}
	if len(counts) == 0 {
		delete(s, address/stretch)
	}
}

// anyIn takes time in proportion to size, as freeing that memory does.
func (s addressSet) anyIn(start, size uintptr) bool {
	for i := start / stretch; len(s) > 0 && i*stretch < start+size; i++ {
		for address := range s[i] {
			if address-start < size {
				return true
			}
		}
	}
	return false
}
