! Scheme 2A of MPI 5.0, section 19.1.5: a buffer is an address, of any type and rank.
module mpi
  use, intrinsic :: iso_c_binding, only: c_ptr
  use tutti_mpi_shared
  implicit none
  private :: c_ptr
  include 'integer_handles.inc'

  logical, parameter :: MPI_SUBARRAYS_SUPPORTED = .false., MPI_ASYNC_PROTECTS_NONBLOCKING = .false.

  integer(4), target, bind(c, name='tutti_status_ignore_') :: MPI_STATUS_IGNORE(MPI_STATUS_SIZE)
  integer(4), target, bind(c, name='tutti_statuses_ignore_') :: MPI_STATUSES_IGNORE(MPI_STATUS_SIZE, 1)

  external :: MPI_COMM_NULL_COPY_FN, MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN
  external :: MPI_TYPE_NULL_COPY_FN, MPI_TYPE_DUP_FN, MPI_TYPE_NULL_DELETE_FN
  external :: MPI_WIN_NULL_COPY_FN, MPI_WIN_DUP_FN, MPI_WIN_NULL_DELETE_FN
  external :: MPI_CONVERSION_FN_NULL

  include 'mpi_procedures.inc'
end
