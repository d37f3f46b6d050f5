/* Programs for Open MPI include this for the MPIX_ calls, and test these macros. Tutti has the calls in mpi.h. */
#ifndef MPI_EXT_H_ABI
#define MPI_EXT_H_ABI

#include "mpi.h"

#define OMPI_HAVE_MPI_EXT_FTMPI 1
#define OMPI_HAVE_MPIX_COMM_GET_FAILED 1
#define OMPI_HAVE_MPIX_COMM_ACK_FAILED 1
#define OMPI_HAVE_MPIX_COMM_ISHRINK 1

#endif
