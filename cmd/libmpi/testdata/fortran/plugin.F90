! A library that plugins.c loads.
#include "binding.h"

subroutine use_sentinels() bind(c)
  USE_BINDING
  implicit none
  INCLUDE_BINDING
  integer :: n, e
  logical :: started
  call MPI_Initialized(started, e)
  if (.not. started) call MPI_Init(e)
  n = 21
  call MPI_Allreduce(MPI_IN_PLACE, n, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_SELF, e)
  ASSERT(n == 21)
  call MPI_Recv(n, 1, MPI_INTEGER, MPI_PROC_NULL, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE, e)
  ASSERT(FIELD(MPI_STATUS_IGNORE, MPI_SOURCE) /= MPI_PROC_NULL)
end
