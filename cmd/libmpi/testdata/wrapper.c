// Counts its sends, as a profiler does.
#include <mpi.h>
#include <stdio.h>

static int sends;

int MPI_Send(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm) {
	sends++;
	return PMPI_Send(buf, count, type, dest, tag, comm);
}

int main(void) {
	int rank, value = 7;
	MPI_Init(NULL, NULL);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	if (rank == 0) {
		MPI_Send(&value, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
	} else {
		value = 0;
		MPI_Recv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	}
	printf("rank %d: %d sends, value %d\n", rank, sends, value);
	return MPI_Finalize();
}
