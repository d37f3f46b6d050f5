! Makes the mistake that its argument names. A mark ends each line that a report must name.
#include "binding.h"

program mistakes
  USE_BINDING
  implicit none
  INCLUDE_BINDING
  character(len=16) :: mistake
  HANDLE(MPI_Request) :: request
  integer :: rank, n(4), e
  real :: x(4)
  call get_command_argument(1, mistake)
  call MPI_Init(e)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, e)
  n = 0
  if (mistake == 'deadlock') then
    call MPI_Recv(n, 1, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, e) ! stuck
  else if (rank == 0) then
    call MPI_Isend(n, 1, MPI_INTEGER, 1, 0, MPI_COMM_WORLD, request, e) ! integer
    call MPI_Wait(request, MPI_STATUS_IGNORE, e)
  else
    call MPI_Recv(x(::2), 1, MPI_REAL, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, e) ! real
  end if
  call MPI_Finalize(e)
end
