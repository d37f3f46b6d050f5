// What the programs share. They are built against MPICH's header and library.

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// MUST ends the job unless a call returns 0.
#define MUST(call)                                                                        \
	do {                                                                              \
		int code = (call);                                                        \
		if (code) {                                                               \
			fprintf(stderr, "line %d: %s gives %d\n", __LINE__, #call, code); \
			MPI_Abort(MPI_COMM_WORLD, 1);                                     \
		}                                                                         \
	} while (0)

static int rank, size;

// introduce follows MPI_Init. Each rank prints the first word of its library's version.
static void introduce(void) {
	char version[MPI_MAX_LIBRARY_VERSION_STRING];
	int length;
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	MPI_Get_library_version(version, &length);
	printf("rank %d of %d on %.*s\n", rank, size, (int)strcspn(version, " \t\n"), version);
	fflush(stdout);
}
