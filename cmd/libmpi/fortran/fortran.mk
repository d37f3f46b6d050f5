# Installs the Fortran bindings beside the C library in $(root), if there is a gfortran. The top Makefile runs it.

ifeq ($(origin FC),default)
FC = gfortran
endif
CFLAGS ?= -O2
FFLAGS ?= -O2
here = cmd/libmpi/fortran
library = libmpifort_abi.so.1

.PHONY: fortran
.ONESHELL:
.SHELLFLAGS = -ec

# gfortran 12 rewrote how it describes an array to C, on which array sections depend.
ifeq ($(shell $(or $(FC),false) --version 2>/dev/null | grep -q '^GNU Fortran' && test "$$($(FC) -dumpversion | cut -d. -f1)" -ge 12 && echo suits),)
fortran:
	@echo 'The Fortran bindings are left out, since FC="$(FC)" is not gfortran 12 or later.'
else
fortran:
	build=$$(mktemp -d)
	trap 'rm -r "$$build"' EXIT
	$(GO) run ./cmd/libmpi/gen -fortran "$$build"
	for module in shared mpi mpi_f08; do
		$(FC) $(FFLAGS) -fPIC -ffree-line-length-none -I"$$build" -J"$$build" -c -o "$$build/$$module.o" $(here)/$$module.f90
	done
	$(CC) $(CFLAGS) -std=gnu11 -Wall -fno-strict-aliasing -fPIC -fexceptions -fno-plt -shared -Wl,-soname,$(library) -Wl,-z,nodelete $(LDFLAGS) \
		-I$(here) -I"$$build" -o "$(root)/lib/$(library)" $(here)/*.c "$$build"/*.c "$$build"/*.o -L"$(root)/lib" -Wl,-rpath,'$$ORIGIN' -lmpi_abi
	ln -sf $(library) "$(root)/lib/libmpifort_abi.so"
	cat $(here)/mpif.h "$$build/mpif.inc" >"$(root)/include/mpif.h"
	cp "$$build/mpi.mod" "$$build/mpi_f08.mod" "$(root)/include"
	cp $(here)/mpifort_abi.pc "$(root)/lib/pkgconfig"
	for name in mpifort mpifort_abi mpif90 mpif77; do ln -sf tutti "$(root)/bin/$$name"; done
endif
