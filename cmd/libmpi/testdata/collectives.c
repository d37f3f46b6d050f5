#include <complex.h>

#include "twin.h"

static void append_digits(void *in, void *inout, int *n, MPI_Datatype *type) {
	for (int i = 0; i < *n && *type == MPI_INT; i++) {
		((int *)inout)[i] += 10 * ((int *)in)[i];
	}
}

static void moves(void) {
	int mine[4] = {rank + 1, rank + 3, rank + 5, rank + 7}, all[4] = {0};
	MPI_Request request;
	MPI_Gatherv(mine, rank + 1, MPI_INT, rank ? all : NULL, rank ? (int[]){1, 2} : NULL, rank ? (int[]){3, 0} : NULL,
	            rank ? MPI_INT : MPI_DATATYPE_NULL, 1, WORLD);
	show("gatherv", 4, all);
	all[2 * rank] = 50 + rank;
	MPI_Iallgatherv_c(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, (MPI_Count[]){1, 1}, (MPI_Aint[]){0, 2}, MPI_INT, WORLD, &request);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	show("allgatherv in place", 4, all);
	MPI_Datatype types[2] = {MPI_INT, MPI_INT};
	MPI_Alltoallw(mine, (int[]){2, 2}, (int[]){8, 0}, types, all, (int[]){2, 2}, (int[]){0, 8}, types, WORLD);
	show("alltoallw", 4, all);
	MPI_Scatter(mine, 2, MPI_INT, rank ? (void *)all : MPI_IN_PLACE, 2, MPI_INT, 0, WORLD);
	show("scatter", 4, all);

	MPI_Comm ring;
	MPI_Cart_create(WORLD, 1, (int[]){2}, (int[]){0}, 0, &ring);
	MPI_Neighbor_alltoall(mine, 2, MPI_INT, all, 2, MPI_INT, ring);
	show("neighbours", 4, all);
	MPI_Comm_free(&ring);
}

static void reductions(void) {
	int mine[3] = {rank + 1, rank + 3, rank + 5}, result[3] = {0};
	MPI_Op op;
	MPI_Request request;
	MPI_Op_create(append_digits, 0, &op);
	MPI_Allreduce_init(mine, result, 3, MPI_INT, op, WORLD, MPI_INFO_NULL, &request);
	MPI_Start(&request);
	MPI_Wait(&request, MPI_STATUS_IGNORE);
	MPI_Request_free(&request);
	show("in rank order", 3, result);
	MPI_Scan(MPI_IN_PLACE, result, 3, MPI_INT, op, WORLD);
	show("scan", 3, result);
	MPI_Op_free(&op);
	MPI_Reduce_scatter(mine, result, (int[]){1, 2}, MPI_INT, MPI_PROD, WORLD);
	show("reduce-scatter", rank + 1, result);

	long double third = (rank + 1) / 3.0L;
	long double complex z = third + I;
	struct { long double value; int index; } far = {-third, rank};
	struct { short value; int index; } near = {4, 9 - rank};
	MPI_Allreduce(MPI_IN_PLACE, &third, 1, MPI_LONG_DOUBLE, MPI_PROD, WORLD);
	MPI_Allreduce(MPI_IN_PLACE, &z, 1, MPI_C_LONG_DOUBLE_COMPLEX, MPI_SUM, WORLD);
	MPI_Allreduce(MPI_IN_PLACE, &far, 1, MPI_LONG_DOUBLE_INT, MPI_MINLOC, WORLD);
	MPI_Allreduce(MPI_IN_PLACE, &near, 1, MPI_SHORT_INT, MPI_MAXLOC, WORLD);
	printf("%d: %La %La %La, %La at %d, %d at %d\n", rank, third, creall(z), cimagl(z), far.value, far.index, near.value, near.index);
}

static void body(void) {
	moves();
	reductions();
}
