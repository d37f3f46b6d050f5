// Makes the mistake that its argument names. The test finds lines by their marks.
#include <mpi.h>
#include <string.h>

int main(int argc, char **argv) {
	int rank, data[2] = {0};
	MPI_Comm world = MPI_COMM_WORLD, dup;
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(world, &rank);
	if (!strcmp(argv[1], "types") && rank == 0) {
		MPI_Send(data, 1, MPI_INT, 1, 0, world); // int
	} else if (!strcmp(argv[1], "types")) {
		MPI_Recv(&(float){0}, 1, MPI_FLOAT, 0, 0, world, MPI_STATUS_IGNORE); // float
	} else if (!strcmp(argv[1], "deadlock")) {
		MPI_Recv(data, 1, MPI_INT, 1 - rank, 0, world, MPI_STATUS_IGNORE); // stuck
	} else if (!strcmp(argv[1], "freed")) {
		MPI_Comm_dup(world, &dup);
		MPI_Comm copy = dup;
		MPI_Comm_free(&dup); // free
		MPI_Comm_dup(world, &dup);
		MPI_Barrier(copy); // stale
	} else if (!strcmp(argv[1], "uncommitted")) {
		MPI_Datatype two;
		MPI_Type_contiguous(2, MPI_INT, &two); // make
		MPI_Bcast(data, 1, two, 0, world); // use
	} else {
		for (int i = 0; i < 3; i++) {
			MPI_Comm_dup(world, &dup); // leak
		}
	}
	return MPI_Finalize();
}
