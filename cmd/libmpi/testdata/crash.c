// Rank 1 stores through a null pointer once it has had a message.
#include <mpi.h>

int main(void) {
	int rank, word = 0;
	MPI_Init(0, 0);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Bcast(&word, 1, MPI_INT, 0, MPI_COMM_WORLD);
	int *volatile nowhere = 0;
	if (rank == 1) *nowhere = word;
	MPI_Barrier(MPI_COMM_WORLD);
	MPI_Finalize();
}
