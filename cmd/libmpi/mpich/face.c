// The library's variables, and what comes before its core is loaded.

#include "layer.h"

#include <dlfcn.h>
#include <errno.h>

const char tutti_core_name[] = "/../libtutti_core.so";

// MPICH's header leaves the values of these to the library, so they can be the standard's.
VISIBLE int *const unweighted __asm__("MPI_UNWEIGHTED") = MPI_UNWEIGHTED;
VISIBLE int *const weights_empty __asm__("MPI_WEIGHTS_EMPTY") = MPI_WEIGHTS_EMPTY;
VISIBLE const MPI_T_pvar_handle all_handles __asm__("MPI_T_PVAR_ALL_HANDLES") = MPI_T_PVAR_ALL_HANDLES;

// MPICH's Fortran library sets the first two, and shares the others.
int *f_status_ignore, *f_statuses_ignore;
VISIBLE struct status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
VISIBLE struct status *f08_status_ignore __asm__("MPI_F08_STATUS_IGNORE") = &MPIR_F08_MPI_STATUS_IGNORE_OBJ;
VISIBLE struct status *f08_statuses_ignore __asm__("MPI_F08_STATUSES_IGNORE") = &MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
VISIBLE int MPIR_F08_MPI_IN_PLACE, MPIR_F08_MPI_BOTTOM;
VISIBLE int *MPIR_C_MPI_UNWEIGHTED, *MPIR_C_MPI_WEIGHTS_EMPTY;
VISIBLE int MPIR_fortran_true = 1, MPIR_fortran_false = 0;

static bool is_loaded(const char *library) {
	void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
	if (handle)
		dlclose(handle);
	return handle;
}

// When it is preloaded, the library also takes the calls that were meant for another ABI.
static void refuse_other_abis(void) {
	if (is_loaded("libmpi.so.40") || dlsym(RTLD_DEFAULT, "ompi_mpi_comm_world"))
		tutti_fail("%s was built for Open MPI's ABI, which Tutti does not have; use a build for MPICH or for the standard ABI", program_invocation_name);
	if (is_loaded("libmpi_abi.so.1") || is_loaded("libmpi_abi.so.0"))
		tutti_fail("%s was built for the standard ABI, but has libmpi.so.12 loaded too; run it without --abi mpich and without that in LD_PRELOAD",
			   program_invocation_name);
	dlerror();
}

void tutti_prepare(void) {
	refuse_other_abis();
	tutti_guest.mpich = true;
	find_bindings();
	// A Fortran program may have these in its own memory, with no first values.
	MPIR_C_MPI_UNWEIGHTED = MPI_UNWEIGHTED;
	MPIR_C_MPI_WEIGHTS_EMPTY = MPI_WEIGHTS_EMPTY;
	f08_status_ignore = &MPIR_F08_MPI_STATUS_IGNORE_OBJ;
	f08_statuses_ignore = &MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
}
