// Under MPI_THREAD_MULTIPLE an op may run on a thread of the library's, and may make calls there, as mpi4py's do.
#include <assert.h>
#include <mpi.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static atomic_int runs;

static void add(void *in, void *inout, int *count, MPI_Datatype *type) {
	char name[MPI_MAX_OBJECT_NAME];
	int length = 0;
	MPI_Type_get_name(*type, name, &length);
	assert(length == sizeof "MPI_INT" - 1);
	*(int *)inout += *(int *)in;
	runs++;
}

int main(void) {
	int rank, level;
	MPI_Op op;
	MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Op_create(add, 1, &op);
	for (int round = 1; round <= 20; round++) {
		int sum = 0;
		MPI_Request request;
		if (rank == 1) { // so that the op cannot run at the root's start
			MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		}
		MPI_Ireduce(&round, &sum, 1, MPI_INT, op, 0, MPI_COMM_WORLD, &request);
		if (rank == 0) {
			MPI_Send(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
			while (runs < round) {
				usleep(100);
			}
		}
		MPI_Wait(&request, MPI_STATUS_IGNORE);
		assert(rank == 1 || sum == 2 * round);
	}
	MPI_Op_free(&op);
	printf("rank %d passed\n", rank);
	return MPI_Finalize();
}
