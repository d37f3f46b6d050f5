# "make libmpi PREFIX=DIR" installs Tutti for C, C++ and Python programs. Go programs need no make.

PREFIX ?= /usr/local
GO ?= go
root = $(DESTDIR)$(PREFIX)
library = libmpi_abi.so.1

.PHONY: libmpi
libmpi:
	mkdir -p "$(root)/bin" "$(root)/include" "$(root)/lib/pkgconfig"
	CGO_ENABLED=1 $(GO) build -buildmode=c-shared -ldflags -extldflags=-Wl,-soname,$(library) -o "$(root)/lib/$(library)" ./cmd/libmpi
	rm -f "$(root)/lib/libmpi_abi.so.h"
	ln -sf $(library) "$(root)/lib/libmpi_abi.so"
	cp cmd/libmpi/include/*.h "$(root)/include"
	cp cmd/libmpi/mpi_abi.pc "$(root)/lib/pkgconfig"
	CGO_ENABLED=0 $(GO) build -o "$(root)/bin/tutti" ./cmd/tutti
	for name in mpicc mpicxx mpicc_abi mpicxx_abi mpiexec mpirun; do ln -sf tutti "$(root)/bin/$$name"; done
