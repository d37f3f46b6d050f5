// With "alloc", holds many short blocks at once. With "drop", drops many requests. With "lengths", passes unequal ones.
// Otherwise rank 0 ends as the argument says, and rank 1 goes on.
#include <assert.h>
#include <mpi.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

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

static long peak_kib(void) {
	struct rusage usage;
	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_maxrss;
}

static void drop_requests(int rank) {
	long before = peak_kib();
	int word = 0;
	MPI_Request request;
	for (int i = 0; i < 500000; i++) {
		if (rank == 0) MPI_Isend(&word, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
		else MPI_Recv(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		if (i % 100 == 0) MPI_Barrier(MPI_COMM_WORLD);
	}
	assert(peak_kib() - before < 24 * 1024);
}

static void unequal_lengths(int rank) {
	int words[4] = {0}, sums[4];
	MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
	assert(MPI_Bcast(words, 2 + 2 * rank, MPI_INT, 0, MPI_COMM_WORLD) == (rank ? MPI_ERR_COUNT : MPI_SUCCESS));
	assert(MPI_Allreduce(words, sums, 4 * rank, MPI_INT, MPI_SUM, MPI_COMM_WORLD) == (rank ? MPI_ERR_COUNT : MPI_ERR_TRUNCATE));
}

static void end(const char *how) {
	if (strcmp(how, "kill") == 0) raise(SIGKILL);
	exit(atoi(how));
}

int main(int argc, char **argv) {
	int rank, word;
	MPI_Session first, extra;
	if (strcmp(argv[1], "lengths") == 0) { // sessions that some ranks open do not shift MPI_COMM_WORLD
		MPI_Group all;
		MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &first);
		MPI_Group_from_session_pset(first, "mpi://WORLD", &all);
		MPI_Group_rank(all, &rank);
		if (rank == 0) MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &extra);
	}
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	if (strcmp(argv[1], "alloc") == 0) {
		allocate();
	} else if (strcmp(argv[1], "drop") == 0) {
		drop_requests(rank);
	} else if (strcmp(argv[1], "lengths") == 0) {
		unequal_lengths(rank);
		if (rank == 0) MPI_Session_finalize(&extra);
		MPI_Session_finalize(&first);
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
