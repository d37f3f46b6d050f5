! Scheme 1B of MPI 5.0, section 19.1.5: a buffer is TYPE(*), DIMENSION(..).
module mpi_f08
  use, intrinsic :: iso_c_binding, only: c_ptr
  use tutti_mpi_shared
  implicit none
  private :: c_ptr
  include 'typed_handles.inc'

  logical, parameter :: MPI_SUBARRAYS_SUPPORTED = .true., MPI_ASYNC_PROTECTS_NONBLOCKING = .true.

  type(MPI_Status), target, bind(c, name='tutti_f08_status_ignore_') :: MPI_STATUS_IGNORE
  type(MPI_Status), target, bind(c, name='tutti_f08_statuses_ignore_') :: MPI_STATUSES_IGNORE(1)

  include 'mpi_f08_callbacks.inc'

  procedure(MPI_Comm_copy_attr_function) :: MPI_COMM_NULL_COPY_FN, MPI_COMM_DUP_FN
  procedure(MPI_Type_copy_attr_function) :: MPI_TYPE_NULL_COPY_FN, MPI_TYPE_DUP_FN
  procedure(MPI_Win_copy_attr_function) :: MPI_WIN_NULL_COPY_FN, MPI_WIN_DUP_FN
  procedure(MPI_Comm_delete_attr_function) :: MPI_COMM_NULL_DELETE_FN
  procedure(MPI_Type_delete_attr_function) :: MPI_TYPE_NULL_DELETE_FN
  procedure(MPI_Win_delete_attr_function) :: MPI_WIN_NULL_DELETE_FN
  procedure(MPI_Datarep_conversion_function) :: MPI_CONVERSION_FN_NULL
  procedure(MPI_Datarep_conversion_function_c) :: MPI_CONVERSION_FN_NULL_C

  include 'mpi_f08_procedures.inc'
end
