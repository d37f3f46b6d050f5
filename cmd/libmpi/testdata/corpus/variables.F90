! As variables.c, for Fortran.
#include "../fortran/binding.h"

module cases
  USE_BINDING
  implicit none
  INCLUDE_BINDING
  type particle
    sequence
    double precision :: mass
    integer :: charge, kind
  end type
  real :: field(10, 10)
  integer :: wrong, rank, e
contains

  subroutine local_type
    double precision :: x(4)
    HANDLE(MPI_Datatype) :: t
    x = 0
    t = merge(MPI_INTEGER, MPI_DOUBLE_PRECISION, wrong == 1)
    call MPI_Bcast(x, 4, t, 0, MPI_COMM_WORLD, e) ! local_type: has MPI_INTEGER, but `x` is `real(kind=8), dimension(4)`
  end

  subroutine local_size
    integer :: few(0:3)
    few = 0
    call MPI_Bcast(few, 4 + wrong, MPI_INTEGER, &
                   0, MPI_COMM_WORLD, e) ! local_size: has 5 MPI_INTEGER in 20 bytes, but `few` is `integer(kind=4), dimension(4)`
  end

  subroutine scalar
    real :: total
    HANDLE(MPI_Datatype) :: t
    total = rank
    t = merge(MPI_DOUBLE_PRECISION, MPI_REAL, wrong == 1)
    call MPI_Bcast(total, 1, t, 0, MPI_COMM_WORLD, e) ! scalar: has MPI_DOUBLE_PRECISION, but `total` is `real(kind=4)`
  end

  subroutine in_module
    call MPI_Bcast(field(1, 10), 10 + wrong, MPI_REAL, 0, MPI_COMM_WORLD, e) ! in_module: has 11 MPI_REAL in 44 bytes, but `field` is `real(kind=4), dimension(10,10)`
  end

  subroutine component
    type(particle) :: p
    p = particle(0, 0, 0)
    call MPI_Bcast(p, 1 + wrong, MPI_DOUBLE_PRECISION, 0, MPI_COMM_WORLD, e) ! component: has MPI_DOUBLE_PRECISION, but `p%charge` is `integer(kind=4)`
  end

  subroutine allocated_size
    real, allocatable :: a(:)
    allocate(a(30), source=0.)
    call MPI_Bcast(a, 30 + 90 * wrong, MPI_REAL, 0, MPI_COMM_WORLD, e) ! allocated_size: has 120 MPI_REAL in 480 bytes, but that block of the heap has room
  end

  subroutine allocated_type
    double precision, allocatable :: a(:, :)
    HANDLE(MPI_Datatype) :: t
    allocate(a(3, 3), source=0d0)
    t = merge(MPI_REAL, MPI_DOUBLE_PRECISION, wrong == 1)
    call MPI_Bcast(a, 9, t, 0, MPI_COMM_WORLD, e) ! allocated_type -O0: has MPI_REAL, but `a` points to `real(kind=8)`
  end

  ! The rest are correct, and only look wrong.

  subroutine storage
    integer :: first, second, ints(4), kept_ints(8)
    real :: third, reals(2), kept_reals(2)
    common /block/ first, second, third
    equivalence (ints, reals), (kept_ints, kept_reals)
    save kept_ints
    logical :: flags(2)
    complex :: z
    character(len=8) :: text
    double precision :: least(2)
    least = rank
    ints = 0
    flags = .true.
    z = 0
    text = ''
    call MPI_Bcast(first, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, e)
    call MPI_Bcast(reals, 4, MPI_INTEGER, 0, MPI_COMM_WORLD, e)
    call MPI_Bcast(ints, 2, MPI_REAL, 0, MPI_COMM_WORLD, e)
    call MPI_Bcast(kept_ints, 2, MPI_REAL, 0, MPI_COMM_WORLD, e)
    call MPI_Bcast(flags, 2, MPI_LOGICAL, 0, MPI_COMM_WORLD, e)
    call MPI_Bcast(z, 2, MPI_REAL, 0, MPI_COMM_WORLD, e)
    call MPI_Bcast(text, 8, MPI_CHARACTER, 0, MPI_COMM_WORLD, e)
    call MPI_Allreduce(MPI_IN_PLACE, least, 1, MPI_2DOUBLE_PRECISION, MPI_MINLOC, MPI_COMM_WORLD, e)
    call MPI_Bcast(field(2, :), 10, MPI_REAL, 0, MPI_COMM_WORLD, e)
  end

  subroutine temporaries
    integer :: later(2), n, both(2)
    double precision :: total
    n = rank + 1
    call MPI_Allreduce(dble(n), total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, e)
    call MPI_Allreduce([n, rank], both, 2, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, e)
    later = n
    call MPI_Bcast(later, 2, MPI_INTEGER, 0, MPI_COMM_WORLD, e)
  end
end

#define CASE(name) if (wrong == 0 .or. which == 'name') call name

program variables
  use cases
  implicit none
  character(len=32) :: which
  wrong = command_argument_count()
  call get_command_argument(1, which)
  call MPI_Init(e)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, e)
  CASE(local_type)
  CASE(local_size)
  CASE(scalar)
  CASE(in_module)
  CASE(component)
  CASE(allocated_size)
  CASE(allocated_type)
  CASE(storage)
  CASE(temporaries)
  call MPI_Finalize(e)
end
