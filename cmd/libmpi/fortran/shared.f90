! What the modules mpi and mpi_f08 have in common, so that one scope may use both.
module tutti_mpi_shared
  implicit none
  include 'numbers.inc'
  include 'types.inc'

  type, bind(c) :: MPI_Status
    integer(4) :: MPI_SOURCE, MPI_TAG, MPI_ERROR, MPI_INTERNAL(5)
  end type

  ! sentinels.c defines these.
  integer(4), target, bind(c, name='tutti_bottom_') :: MPI_BOTTOM
  integer(4), target, bind(c, name='tutti_in_place_') :: MPI_IN_PLACE
  integer(4), target, bind(c, name='tutti_buffer_automatic_') :: MPI_BUFFER_AUTOMATIC
  integer(4), target, bind(c, name='tutti_errcodes_ignore_') :: MPI_ERRCODES_IGNORE(1)
  integer(4), target, bind(c, name='tutti_unweighted_') :: MPI_UNWEIGHTED(1)
  integer(4), target, bind(c, name='tutti_weights_empty_') :: MPI_WEIGHTS_EMPTY(1)
  character, target, bind(c, name='tutti_argv_null_') :: MPI_ARGV_NULL(1)
  character, target, bind(c, name='tutti_argvs_null_') :: MPI_ARGVS_NULL(1, 1)

  external :: MPI_NULL_COPY_FN, MPI_DUP_FN, MPI_NULL_DELETE_FN

contains
  include 'comparisons.inc'
end
