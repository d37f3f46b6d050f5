! Uses what MPICH's Fortran library needs of libmpi.so.12 beyond the standard's functions.
! With one argument it deadlocks, and with two it receives from a rank that does not exist.
module callbacks
  implicit none
  include 'mpif.h'
  integer :: erased = 0, handled = 0, freed = 0
contains
  subroutine increment(comm, keyval, state, value, copy, keep, error)
    integer :: comm, keyval, error
    integer(MPI_ADDRESS_KIND) :: state, value, copy
    logical :: keep
    copy = value + state
    keep = comm == MPI_COMM_WORLD
    error = MPI_SUCCESS
  end subroutine

  subroutine erase(comm, keyval, value, state, error)
    integer :: comm, keyval, error
    integer(MPI_ADDRESS_KIND) :: state, value
    erased = erased + int(value)
    error = MPI_SUCCESS
  end subroutine

  subroutine digits(in, inout, n, type)
    integer :: n, type, in(n), inout(n)
    if (type == MPI_INTEGER) inout = 10 * in + inout
  end subroutine

  subroutine handle(comm, code)
    integer :: comm, code, error
    if (comm == MPI_COMM_WORLD) call MPI_Error_class(code, handled, error)
  end subroutine

  subroutine query(state, status, error)
    integer(MPI_ADDRESS_KIND) :: state
    integer :: status(MPI_STATUS_SIZE), error
    status(MPI_TAG) = int(state)
    call MPI_Status_set_cancelled(status, .false., error)
  end subroutine

  subroutine release(state, error)
    integer(MPI_ADDRESS_KIND) :: state
    integer :: error
    freed = int(state)
    error = MPI_SUCCESS
  end subroutine
end module

program binding
  use callbacks
  use, intrinsic :: iso_c_binding
  implicit none
  interface
    integer(c_int) function get_in_c(comm, keyval, value, found) bind(C, name='MPI_Comm_get_attr')
      import :: c_int, c_ptr
      integer(c_int), value :: comm, keyval
      type(c_ptr) :: value
      integer(c_int) :: found
    end function
  end interface
  integer :: rank, error, keyval, dup, op, handler, request, win, number, status(MPI_STATUS_SIZE)
  integer(MPI_ADDRESS_KIND) :: value, state = 5
  integer(MPI_ADDRESS_KIND), pointer :: through
  type(c_ptr) :: address
  logical :: found

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  if (command_argument_count() > 0) then
    rank = 2 * command_argument_count() - 1 - rank
    call MPI_Recv(number, 1, MPI_INTEGER, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error) ! stuck
  end if

  call MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_IO, value, found, error)
  if (.not. found .or. value /= MPI_ANY_SOURCE) error stop 'MPI_IO'
  call MPI_Win_create(number, 4_MPI_ADDRESS_KIND, 4, MPI_INFO_NULL, MPI_COMM_WORLD, win, error)
  call MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, value, found, error)
  if (.not. found .or. value /= MPI_WIN_FLAVOR_CREATE) error stop 'flavor'
  call MPI_Win_free(win, error)

  call MPI_Comm_create_keyval(increment, erase, keyval, state, error)
  call MPI_Comm_set_attr(MPI_COMM_WORLD, keyval, 30_MPI_ADDRESS_KIND, error)
  call MPI_Comm_dup(MPI_COMM_WORLD, dup, error)
  call MPI_Comm_get_attr(dup, keyval, value, found, error)
  if (.not. found .or. value /= 35) error stop 'copy'
  error = get_in_c(dup, keyval, address, number)
  call c_f_pointer(address, through)
  if (through /= 35) error stop 'as C sees it'
  call MPI_Comm_free(dup, error)
  call MPI_Comm_delete_attr(MPI_COMM_WORLD, keyval, error)
  if (erased /= 65) error stop 'delete'

  number = rank + 1
  call MPI_Op_create(digits, .false., op, error)
  call MPI_Allreduce(MPI_IN_PLACE, number, 1, MPI_INTEGER, op, MPI_COMM_WORLD, error)
  call MPI_Op_free(op, error)
  if (number /= 12) error stop 'op'

  call MPI_Grequest_start(query, release, release, state, request, error)
  call MPI_Grequest_complete(request, error)
  call MPI_Wait(request, status, error)
  if (status(MPI_TAG) /= 5 .or. freed /= 5) error stop 'generalized'

  call MPI_Comm_create_errhandler(handle, handler, error)
  call MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler, error)
  call MPI_Bcast(number, 1, MPI_INTEGER, 7, MPI_COMM_WORLD, error)
  if (handled /= MPI_ERR_ROOT) error stop 'handler'

  call MPI_Finalize(error)
  print '(a, i0, a)', 'rank ', rank, ' passed'
end program
