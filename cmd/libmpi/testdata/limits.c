// With "alloc", holds many short blocks at once. Otherwise rank 0 ends as the argument says, and rank 1 goes on.
#include <assert.h>
#include <mpi.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { blocks = 200000 };

static void allocate(void) {
	static int *held[blocks];
	for (int i = 0; i < blocks; i++) {
		MPI_Alloc_mem(64, MPI_INFO_NULL, &held[i]);
		assert((uintptr_t)held[i] % 64 == 0);
		held[i][15] = i;
	}
	for (int i = 0; i < blocks; i++) {
		assert(held[i][15] == i);
		MPI_Free_mem(held[i]);
	}
}

static void end(const char *how) {
	if (strcmp(how, "kill") == 0) raise(SIGKILL);
	exit(atoi(how));
}

int main(int argc, char **argv) {
	int rank, word;
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	if (strcmp(argv[1], "alloc") == 0) {
		allocate();
	} else if (rank == 0) {
		end(argv[1]);
	} else {
		MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
		int code = MPI_Recv(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		assert(code != MPI_SUCCESS);
	}
	MPI_Finalize();
	printf("rank %d passed\n", rank);
	return 0;
}
