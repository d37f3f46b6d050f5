! A tool that replaces specific procedures, in a file that uses both modules and mpif.h.
subroutine MPI_Isend_f08ts(buf, count, datatype, dest, tag, comm, request, ierror)
  use mpi_f08, replaced => MPI_Isend_f08ts
  type(*), asynchronous, target, intent(in) :: buf(..)
  integer, intent(in) :: count, dest, tag
  type(MPI_Datatype), intent(in) :: datatype
  type(MPI_Comm), intent(in) :: comm
  type(MPI_Request), intent(out) :: request
  integer, optional, intent(out) :: ierror
  print '(a, i0)', 'sends a section of ', size(buf)
  call PMPI_Isend(buf, count, datatype, dest, tag, comm, request, ierror)
end

subroutine MPI_Barrier(comm, ierror)
  include 'mpif.h'
  integer, intent(in) :: comm
  integer :: ierror
  print '(a)', 'a barrier'
  call PMPI_Barrier(comm, ierror)
end

subroutine receive()
  use mpi
  integer :: got(3), ierror
  call MPI_Barrier(MPI_COMM_SELF, ierror)
  call MPI_Recv(buf=got, count=3, datatype=MPI_INTEGER, source=0, tag=0, comm=MPI_COMM_SELF, &
                status=MPI_STATUS_IGNORE, ierror=ierror)
  print '(a, 3i2)', 'got', got
end

program profile
  use mpi_f08
  integer, asynchronous :: numbers(5) = [1, 2, 3, 4, 5]
  type(MPI_Request) :: request
  call MPI_Init()
  call MPI_Isend(numbers(5:1:-2), 3, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request)
  call receive()
  call MPI_Wait(request, MPI_STATUS_IGNORE)
  call MPI_Finalize()
end
