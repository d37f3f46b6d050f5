# "make libmpi PREFIX=DIR" installs Tutti for C, C++, Fortran and Python programs. Go programs need no make.

PREFIX ?= /usr/local
GO ?= go
root = $(DESTDIR)$(PREFIX)
library = libmpi_abi.so.1
core = $(root)/lib/libtutti_core.so
mpich = $(root)/lib/mpich
CFLAGS ?= -O2 -g
shared = $(CC) $(CFLAGS) -std=gnu11 -Wall -fno-strict-aliasing -fPIC -fexceptions -fcf-protection=none -shared -Wl,-z,nodelete $(LDFLAGS)
# Go's runtime must send no SIGURG, and must leave a thread's goroutine the stack that signal handlers need.
settings = asyncpreemptoff=1,gcshrinkstackoff=1

.PHONY: libmpi libmpi-mpich
libmpi: libmpi-mpich
	mkdir -p "$(root)/bin" "$(root)/include" "$(root)/lib/pkgconfig"
	CGO_ENABLED=1 $(GO) build -buildmode=c-shared -ldflags "-X runtime.godebugDefault=$(settings) -extldflags=-Wl,--wrap=pthread_create" \
		-o "$(core).new" ./cmd/libmpi
	$(GO) run ./cmd/libmpi/sigtable "$(core).new"
	mv "$(core).new" "$(core)"
	rm -f "$(core).h"
	$(shared) -Wl,-soname,$(library) -o "$(root)/lib/$(library)" cmd/libmpi/guest/*.c -pthread -ldl -lm
	ln -sf $(library) "$(root)/lib/libmpi_abi.so"
	cp cmd/libmpi/include/*.h "$(root)/include"
	cp cmd/libmpi/mpi_abi.pc "$(root)/lib/pkgconfig"
	CGO_ENABLED=0 $(GO) build -o "$(root)/bin/tutti" ./cmd/tutti
	CGO_ENABLED=0 $(GO) build -o "$(root)/bin/" ./cmd/tutti-pmix ./cmd/tutti-ofi
	for name in mpicc mpicxx mpicc_abi mpicxx_abi mpiexec mpirun; do ln -sf tutti "$(root)/bin/$$name"; done
	$(MAKE) -f cmd/libmpi/fortran/fortran.mk root="$(root)" GO="$(GO)"

# MPICH's ABI. Debian's name for it is an empty library. Each needs the other, so that loading one stands for both names.
# forward.so is empty too. Preloading it takes the name libmpi.so.12, and leaves the library behind a program's others.
mpich_sources = $(filter-out %/face.c %/wrappers.c,$(wildcard cmd/libmpi/guest/*.c)) $(wildcard cmd/libmpi/mpich/*.c)
beside = -Wl,--no-as-needed,--disable-new-dtags,-rpath,'$$ORIGIN'
libmpi-mpich:
	mkdir -p "$(mpich)"
	made=$$(mktemp -d) && trap 'rm -r "$$made"' EXIT && $(GO) run ./cmd/libmpi/gen -mpich "$$made" && \
	$(shared) -Wl,-soname,libmpich.so.12 -o "$$made/libmpich.so.12" -x c /dev/null && \
	$(shared) -Wl,-soname,libmpi.so.12 -fvisibility=hidden -I"$$made" -Icmd/libmpi/mpich -o "$(mpich)/libmpi.so.12" \
		$(mpich_sources) "$$made/wrappers.c" -pthread -ldl -lm $(beside) "$$made/libmpich.so.12" && \
	$(shared) -Wl,-soname,'$$ORIGIN/libmpi.so.12' -o "$$made/by-path.so" -x c /dev/null && \
	$(shared) -Wl,-soname,libmpi.so.12 -o "$(mpich)/forward.so" -x c /dev/null -x none $(beside) "$$made/by-path.so"
	$(shared) -Wl,-soname,libmpich.so.12 -o "$(mpich)/libmpich.so.12" -x c /dev/null -x none $(beside) "$(mpich)/libmpi.so.12"
