// The procedures that have no function in the C library.

#include "bindings.h"

// NAMES gives a function another specific name, and that name's one for profiling.
#define NAMES(name, of) \
	WEAK_ALIAS(name, of); \
	ALIAS(p##name, of)

static void size_of(const struct descriptor *x, int *size, int *ierror) {
	*size = (int)x->element_bytes;
	report(ierror, MPI_SUCCESS);
}

NAMES(mpi_sizeof_fts_, size_of);
NAMES(mpi_sizeof_f08ts_, size_of);

static void sync_registers(void *buffer) {}

NAMES(mpi_f_sync_reg_, sync_registers);
NAMES(mpi_f_sync_reg_f08ts_, sync_registers);

static void copy_status(MPI_Status *from, MPI_Status *to, int *ierror) {
	int code = tutti_copy_status(c_status(from), c_status(to));
	if (code != MPI_SUCCESS) {
		tutti_caller = CALLER;
		PMPI_Comm_call_errhandler(MPI_COMM_SELF, code);
	}
	report(ierror, code);
}

NAMES(mpi_status_f2f08_, copy_status);
NAMES(mpi_status_f082f_, copy_status);
NAMES(mpi_status_f2f08_f08_, copy_status);
NAMES(mpi_status_f082f_f08_, copy_status);
