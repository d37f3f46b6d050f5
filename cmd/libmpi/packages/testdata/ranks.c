// Adds up the ranks. Its argument names what else it does.

#include "common.h"

static void spawn(char *program) {
	MPI_Comm children;
	MPI_Comm_spawn(program, MPI_ARGV_NULL, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &children, MPI_ERRCODES_IGNORE);
	MPI_Comm_disconnect(&children);
}

int main(int argc, char **argv) {
	const char *task = argc > 1 ? argv[1] : "";
	MPI_Init(&argc, &argv);
	introduce();
	int sum;
	MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD); // sum
	if (rank == 0)
		printf("sum %d\n", sum);

	if (strcmp(task, "spawn") == 0)
		spawn(argv[2]);
	if (strcmp(task, "roots") == 0)
		MPI_Bcast(&sum, 1, MPI_INT, rank, MPI_COMM_WORLD); // roots
	if (strcmp(task, "hang") == 0)
		MPI_Recv(&sum, 1, MPI_INT, (rank + 1) % size, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // hang

	MPI_Comm parent;
	MPI_Comm_get_parent(&parent);
	if (parent != MPI_COMM_NULL)
		MPI_Comm_disconnect(&parent);
	MPI_Finalize();
}
