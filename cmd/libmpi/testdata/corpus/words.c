// Mistakes that Go programs make too, whose reports must have MPI's words.
#include "corpus.h"

CASE(datatypes) {
	char data[8] = {0};
	MPI_Datatype received = wrong ? MPI_LONG_LONG : MPI_DOUBLE;
	if (rank == 0)
		MPI_Send(data, 1, MPI_DOUBLE, 1, 0, WORLD); // datatypes: sends 1 MPI_DOUBLE to rank 1
	else
		MPI_Recv(data, 1, received, 0, 0, WORLD, MPI_STATUS_IGNORE); // datatypes: receives 1 MPI_LONG_LONG from rank 0
}

CASE(pairs) {
	char data[16] = {0};
	MPI_Bcast(data, 1, wrong && rank ? MPI_LONG_INT : MPI_DOUBLE_INT, 0, WORLD); // pairs: has 1 {MPI_LONG, MPI_INT}
}

CASE(ops) {
	int n = 0;
	MPI_Allreduce(MPI_IN_PLACE, &n, 1, MPI_INT, wrong && rank ? MPI_MAX : MPI_SUM, WORLD); // ops: has op MPI_MAX
}

CASE(unreceived) {
	if (rank == 0)
		MPI_Send(NULL, 0, MPI_INT, 1, 0, WORLD); // unreceived~: a message was never received before MPI_Finalize
	else if (!wrong)
		MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
}

CASE(deadlock) {
	if (wrong)
		MPI_Recv(NULL, 0, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); // deadlock~: with MPI_Isend or MPI_Sendrecv
}

CASE(unfinalized) {
	if (wrong)
		exit(0);
}
