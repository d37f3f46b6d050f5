! Finds the steady temperature of a square plate by Jacobi's method. Each rank has a strip of the columns.
! The edges are held at x*x - y*y, which is then the exact answer everywhere.
!
!   mpifort -O2 -o heat heat.F90 && mpiexec -n 4 ./heat [POINTS]
!
! It uses mpi_f08. With -DUSE_MPI it uses the module mpi, and with -DUSE_MPIF_H the include file.
program heat
#if defined(USE_MPIF_H)
  implicit none
  include 'mpif.h'
  integer :: line, requests(4)
#elif defined(USE_MPI)
  use mpi
  implicit none
  integer :: line, requests(4)
#else
  use mpi_f08
  implicit none
  type(MPI_Comm) :: line
  type(MPI_Request) :: requests(4)
#endif
  integer :: n ! inner points along an edge
  character(len=16) :: argument
  double precision, parameter :: tolerance = 1d-10
  double precision, allocatable, asynchronous :: plate(:, :)
  double precision, allocatable :: exact(:, :), next(:, :)
  double precision :: change, error, worst
  integer :: rank, ranks, left, right, first, last, steps, i, j, ierror

  n = 64
  if (command_argument_count() > 0) then
    call get_command_argument(1, argument)
    read (argument, *, iostat=ierror) n
    if (ierror /= 0) error stop 'usage: heat [POINTS]'
  end if

  call MPI_Init(ierror)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
  if (ranks > n) error stop 'there are more ranks than columns'
  call MPI_Cart_create(MPI_COMM_WORLD, 1, [ranks], [.false.], .true., line, ierror)
  call MPI_Comm_rank(line, rank, ierror)
  call MPI_Cart_shift(line, 0, 1, left, right, ierror)

  first = rank * n / ranks + 1
  last = (rank + 1) * n / ranks
  allocate (exact(0:n + 1, first - 1:last + 1))
  do concurrent(i=0:n + 1, j=first - 1:last + 1)
    exact(i, j) = dble(i * i - j * j) / (n + 1)**2
  end do
  allocate (plate, source=exact)
  plate(1:n, first:last) = 0

  steps = 0
  change = huge(change)
  do while (change > tolerance)
    call exchange_edges()
    next = (plate(0:n - 1, first:last) + plate(2:n + 1, first:last) + &
            plate(1:n, first - 1:last - 1) + plate(1:n, first + 1:last + 1)) / 4
    change = maxval(abs(next - plate(1:n, first:last)))
    plate(1:n, first:last) = next
    call MPI_Allreduce(MPI_IN_PLACE, change, 1, MPI_DOUBLE_PRECISION, MPI_MAX, line, ierror)
    steps = steps + 1
  end do

  error = maxval(abs(plate(1:n, first:last) - exact(1:n, first:last)))
  call MPI_Reduce(error, worst, 1, MPI_DOUBLE_PRECISION, MPI_MAX, 0, line, ierror)
  if (rank == 0) print '(i0, a, es7.1)', steps, ' steps, and the largest error is ', worst
  call MPI_Comm_free(line, ierror)
  call MPI_Finalize(ierror)

contains

  subroutine exchange_edges()
    call MPI_Irecv(plate(1, first - 1), n, MPI_DOUBLE_PRECISION, left, 0, line, requests(1), ierror)
    call MPI_Irecv(plate(1, last + 1), n, MPI_DOUBLE_PRECISION, right, 0, line, requests(2), ierror)
    call MPI_Isend(plate(1, first), n, MPI_DOUBLE_PRECISION, left, 0, line, requests(3), ierror)
    call MPI_Isend(plate(1, last), n, MPI_DOUBLE_PRECISION, right, 0, line, requests(4), ierror)
    call MPI_Waitall(4, requests, MPI_STATUSES_IGNORE, ierror)
  end subroutine

end program
