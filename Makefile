# "make libmpi PREFIX=DIR" installs Tutti for C, C++ and Python programs. Go programs need no make.

PREFIX ?= /usr/local
GO ?= go
root = $(DESTDIR)$(PREFIX)
library = libmpi_abi.so.1
core = $(root)/lib/libtutti_core.so
CFLAGS ?= -O2 -g
# Go's runtime must send no SIGURG, and must leave a thread's goroutine the stack that signal handlers need.
settings = asyncpreemptoff=1,gcshrinkstackoff=1

.PHONY: libmpi
libmpi:
	mkdir -p "$(root)/bin" "$(root)/include" "$(root)/lib/pkgconfig"
	CGO_ENABLED=1 $(GO) build -buildmode=c-shared -ldflags "-X runtime.godebugDefault=$(settings) -extldflags=-Wl,--wrap=pthread_create" \
		-o "$(core).new" ./cmd/libmpi
	$(GO) run ./cmd/libmpi/sigtable "$(core).new"
	mv "$(core).new" "$(core)"
	rm -f "$(core).h"
	$(CC) $(CFLAGS) -std=gnu11 -Wall -fno-strict-aliasing -fPIC -fexceptions -fcf-protection=none -shared -Wl,-soname,$(library) -Wl,-z,nodelete $(LDFLAGS) \
		-o "$(root)/lib/$(library)" cmd/libmpi/guest/*.c -pthread -ldl -lm
	ln -sf $(library) "$(root)/lib/libmpi_abi.so"
	cp cmd/libmpi/include/*.h "$(root)/include"
	cp cmd/libmpi/mpi_abi.pc "$(root)/lib/pkgconfig"
	CGO_ENABLED=0 $(GO) build -o "$(root)/bin/tutti" ./cmd/tutti
	CGO_ENABLED=0 $(GO) build -o "$(root)/bin/tutti-pmix" ./cmd/tutti-pmix
	for name in mpicc mpicxx mpicc_abi mpicxx_abi mpiexec mpirun; do ln -sf tutti "$(root)/bin/$$name"; done
