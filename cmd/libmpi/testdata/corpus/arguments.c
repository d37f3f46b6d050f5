// Arguments that are refused with or without the checker.
#include "corpus.h"

CASE(null_result) {
	int flag;
	MPI_Request request = MPI_REQUEST_NULL;
	if (rank == 0)
		MPI_Test(&request, wrong ? NULL : &flag, MPI_STATUS_IGNORE); // null_result: MPI_Test on rank 0: invalid argument: flag (argument 2) is NULL
	MPI_Barrier(WORLD);
}

CASE(null_buffer) {
	double sum;
	MPI_Allreduce(wrong ? NULL : &(double){1}, &sum, 1, MPI_DOUBLE, MPI_SUM, WORLD); // null_buffer: sendbuf (argument 1) is NULL
}

CASE(null_array) {
	MPI_Datatype type;
	MPI_Type_indexed(1, (int[]){1}, wrong ? NULL : (int[]){0}, MPI_INT, &type); // null_array: displacements (argument 3) is NULL
	MPI_Type_free(&type);
}

CASE(in_place) {
	int n = 0;
	MPI_Bcast(wrong ? MPI_IN_PLACE : &n, 1, MPI_INT, 0, WORLD); // in_place: buf (argument 1) is MPI_IN_PLACE, which has no meaning there
}

CASE(wildcard) {
	if (rank == 0)
		MPI_Send(NULL, 0, MPI_INT, wrong ? MPI_ANY_SOURCE : 1, 0, WORLD); // wildcard: destination -1 (MPI_ANY_SOURCE) is only for receives
	else
		MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

CASE(unsuitable_op) {
	double x = 0;
	MPI_Allreduce(MPI_IN_PLACE, &x, 1, MPI_DOUBLE, wrong ? MPI_BAND : MPI_SUM, WORLD); // unsuitable_op: MPI_BAND is not defined on MPI_DOUBLE
}

CASE(accumulated_type) {
	void *base;
	double x = 0;
	MPI_Win win;
	MPI_Datatype there = wrong ? MPI_LONG : MPI_DOUBLE;
	MPI_Win_allocate(8, 8, MPI_INFO_NULL, WORLD, &base, &win);
	MPI_Win_lock_all(0, win);
	MPI_Accumulate(&x, 1, MPI_DOUBLE, 0, 0, 1, there, MPI_SUM, win); // accumulated_type: the origin's MPI_DOUBLE and the target's MPI_LONG
	MPI_Win_unlock_all(win);
	MPI_Win_free(&win);
}

CASE(wild_result) {
	int size;
	MPI_Group group;
	MPI_Comm_group(WORLD, &group);
	MPI_Group_size(group, wrong ? (int *)0xbad000 : &size); // wild_result: the memory at 0xbad000 is not mapped
	MPI_Group_free(&group);
}
