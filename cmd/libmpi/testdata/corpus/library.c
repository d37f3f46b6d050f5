// A shared library with a variable of its own.
#include <mpi.h>

static float weights[6];

void share_librarys(MPI_Datatype type) { MPI_Bcast(weights, 3, type, 0, MPI_COMM_WORLD); }
