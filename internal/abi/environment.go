package abi

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

func (*Call) version(major, minor int, version, subversion ints) {
	version.set(major)
	subversion.set(minor)
}

func (*Call) libraryVersion(text address, length ints) {
	length.set(text.setText(session.LibraryVersion(), mpiMaxLibraryVersionString))
}

func (c *Call) processorName(text address, length ints) {
	length.set(text.setText(must(session.ProcessorName(c.name())), mpiMaxProcessorName))
}

func (*Call) hardwareInfo(result address) { result.set(newInfo(comm.HwResourceInfo())) }

func (*Call) abiInfo(result address) {
	result.set(newInfo(map[string]string{"mpi_aint_size": "8", "mpi_count_size": "8", "mpi_offset_size": "8"}))
}

// fortranInfo describes the defaults of gfortran and flang, which the predefined datatypes follow.
func (*Call) fortranInfo(result address) {
	info := map[string]string{"mpi_logical_size": "4", "mpi_integer_size": "4", "mpi_real_size": "4", "mpi_double_precision_size": "8"}
	for _, name := range []string{
		"logical1", "logical2", "logical4", "logical8", "logical16", "integer1", "integer2", "integer4", "integer8", "integer16",
		"real2", "real4", "real8", "real16", "complex4", "complex8", "complex16", "complex32", "double_complex",
	} {
		info["mpi_"+name+"_supported"] = "true"
	}
	result.set(newInfo(info))
}

func (*Call) fortranBooleans(size int, truth, falsehood address, isSet ints) {
	if size < 1 || size > 16 || size&(size-1) != 0 {
		fail(errs.Arg, "no LOGICAL has %d bytes", size)
	}
	clear(array[byte](truth, size))
	clear(array[byte](falsehood, size))
	*at[byte](truth) = 1
	isSet.set(1)
}

func (*Call) refuseFortran() { fail(errs.ABI, "the Fortran types are fixed") }

// basicAlignment suits every predefined datatype.
const basicAlignment = 16

func (*Call) allocMem(size int, hints map[string]string, result address) {
	if size < 0 {
		fail(errs.Arg, "the size %d is negative", size)
	}
	p, alignment := anySession().Process(), max(must(comm.Alignment(hints)), basicAlignment)
	result.setPointer(addressOf(unsafe.SliceData(must(p.Arena.AllocAligned(max(size, 1), alignment, p.Touches)).Mem)))
}

func (*Call) freeMem(base address) {
	if base == 0 {
		return
	}
	block := shmem.Find(unsafe.Pointer(at[byte](need(uintptr(base)))))
	if block == nil || addressOf(&block.Mem[0]) != uintptr(base) {
		fail(errs.Base, "MPI_Alloc_mem has not returned this address, or it has been freed")
	}
	check(block.Free())
}

func (*Call) getAddress(location address, result ints) { result.set(int(location)) }
