// Arrays of handles, which are wider in C.

#include "bindings.h"

#include <stdio.h>

void *tutti_allocate(size_t count, size_t size) {
	void *memory = calloc(count, size);
	if (!memory) {
		fprintf(stderr, "tutti: no memory for %zu times %zu bytes, to convert an argument of a Fortran call\n", count, size);
		PMPI_Abort(MPI_COMM_WORLD, MPI_ERR_NO_MEM);
	}
	return memory;
}

struct peers tutti_peers(int comm) {
	struct peers peers = {.rank = MPI_UNDEFINED};
	PMPIX_Fortran_Comm_get_peers(handle(comm), &peers);
	return peers;
}

void tutti_take_handles(struct handles *h, const int *from, MPI_Count count) {
	void **all = count <= (MPI_Count)(sizeof h->few / sizeof *h->few) ? h->few : tutti_allocate(count, sizeof *all);
	for (MPI_Count i = 0; i < count; i++)
		all[i] = from ? handle(from[i]) : NULL;
	h->all = all;
	h->count = count;
}

void tutti_give_handles(struct handles *h, int *to) {
	void **all = h->all;
	for (MPI_Count i = 0; to && i < h->count; i++)
		if (all[i])
			to[i] = number(all[i]);
	if (all != h->few)
		free(all);
}
