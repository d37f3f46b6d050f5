// What the Fortran libraries of MPICH 3 and of Intel MPI import beyond today's MPICH. Intel's wrapper links its C programs with that too.

#include "layer.h"

#include <dlfcn.h>

// MPICH 3 makes a code, and raises it on no communicator.
VISIBLE int MPIR_Err_create_code(int earlier, int fatal, const char *function, int line, int class, ...) { return class; }

VISIBLE int MPIR_Err_return_comm(void *comm, const char *function, int code) {
	return outcome(refuse(CALLER, function, MPI_COMM_NULL, code_in(code), "the Fortran library has refused an argument"));
}

VISIBLE void *impi_malloc(size_t bytes) { return malloc(bytes); }
VISIBLE void *impi_realloc(void *memory, size_t bytes) { return realloc(memory, bytes); }
VISIBLE void impi_free(void *memory) { free(memory); }

VISIBLE void MPII_Op_set_f08(void) { tutti_fail("an op that is written with Intel MPI's mpi_f08 cannot run here"); }

VISIBLE const int MPII_F_TRUE = 1, MPII_F_FALSE = 0;
VISIBLE void *MPIR_F_MPI_BOTTOM, *MPIR_F_MPI_IN_PLACE, *MPIR_F_MPI_BUFFER_AUTOMATIC, *MPIR_F_MPI_UNWEIGHTED, *MPIR_F_MPI_WEIGHTS_EMPTY;
VISIBLE void *MPI_F_ARGVS_NULL, *MPI_F_ERRCODES_IGNORE;

// The program's block counts if it has one, and otherwise the library's.
static int *common_block(void *library, const char *name) {
	void *block = dlsym(RTLD_DEFAULT, name);
	return block ? block : dlsym(library, name);
}

static void note_sentinels(void *library) {
	int *first = common_block(library, "mpipriv1_"), *second = common_block(library, "mpipriv2_");
	MPIR_F_MPI_BOTTOM = first;
	MPIR_F_MPI_IN_PLACE = first + 1;
	f_status_ignore = first + 2;
	f_statuses_ignore = second;
	MPI_F_ERRCODES_IGNORE = second + MPICH_MPI_F_STATUS_SIZE;
	MPI_F_ARGVS_NULL = common_block(library, "mpiprivc_");
	MPIR_F_MPI_UNWEIGHTED = common_block(library, "mpifcmb5_");
	MPIR_F_MPI_WEIGHTS_EMPTY = common_block(library, "mpifcmb9_");
	MPIR_F_MPI_BUFFER_AUTOMATIC = common_block(library, "mpifcmba_");
}

static void start_fortran(void) {
	Dl_info caller;
	void *library = dladdr(CALLER, &caller) ? dlopen(caller.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
	void (*own)(void) = dlsym(library ? library : RTLD_NEXT, "mpirinitf_");
	if (own && own != start_fortran)
		own();
	else
		note_sentinels(library);
	if (library)
		dlclose(library);
}

// A Fortran library calls it to learn where the sentinels of mpif.h are. MPICH's has one of its own, which this hides.
VISIBLE void mpirinitf_(void) __attribute__((alias("start_fortran")));
