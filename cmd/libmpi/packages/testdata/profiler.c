// A tool to preload, which sees the program's calls through the profiling interface.

#include <mpi.h>
#include <stdio.h>

int MPI_Allreduce(const void *send, void *receive, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
	puts("profiled");
	return PMPI_Allreduce(send, receive, count, type, op, comm);
}
