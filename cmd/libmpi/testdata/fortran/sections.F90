! What only mpi_f08 has: array sections, large counts, and no need for ierror. It runs on 2 ranks, with features.c.
#include "binding.h"

program sections
  use mpi_f08
  implicit none
  type :: particle
    real(8) :: mass
    integer :: id
    character(len=3) :: label
  end type
  integer, parameter :: address = MPI_ADDRESS_KIND
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  integer :: rank, peer, i, e
  integer, asynchronous :: a(6, 5, 4), b(6, 5, 4)
  integer :: theirs(6, 5, 4), want(6, 5, 4)
  type(MPI_Request) :: requests(2)
  type(MPI_Status) :: status

  call MPI_Init()
  call MPI_Comm_rank(comm=world, rank=rank)
  peer = 1 - rank
  theirs = reshape([(1000 * peer + i, i=1, size(a))], shape(a))
  ASSERT(MPI_SUBARRAYS_SUPPORTED .and. MPI_ASYNC_PROTECTS_NONBLOCKING)
  call every_count()
  call derived_types()
  call components()
  call persistent()
  call collectives()
  call one_sided()
  call files()
  call large_counts()
  if (command_argument_count() == 0) call refusals()
  print '(a, i0, a)', 'rank ', rank, ' passed'
  call MPI_Finalize()

contains

  subroutine reset()
    a = theirs + 1000 * (rank - peer)
    b = -1
    want = -1
  end

  subroutine every_count()
    integer :: n, flat(36), count
    do n = 0, size(flat)
      call reset()
      call MPI_Irecv(b(2:4, 5:2:-1, 2:4), n, MPI_INTEGER, peer, 0, world, requests(1))
      call MPI_Isend(a(6:1:-2, 1:4, 1:3), n, MPI_INTEGER, peer, 0, world, requests(2))
      call MPI_Wait(requests(1), status)
      call MPI_Wait(requests(2), MPI_STATUS_IGNORE)
      flat = pack(theirs(6:1:-2, 1:4, 1:3), .true.)
      flat(n + 1:) = -1
      want(2:4, 5:2:-1, 2:4) = reshape(flat, [3, 4, 3])
      call MPI_Get_count(status, MPI_INTEGER, count)
      ASSERT(all(b == want) .and. count == n)
    end do
  end

  ! Displacements count in the section, as if that were contiguous.
  subroutine derived_types()
    type(MPI_Datatype) :: pair, mixed
    integer :: flat(20), got(20)
    call reset()
    call MPI_Type_create_struct(2, [1, 1], [8_address, 0_address], [MPI_INTEGER, MPI_INTEGER4], pair)
    call MPI_Type_vector(2, 1, 2, pair, mixed)
    call MPI_Type_commit(mixed)
    call MPI_Isendrecv(a(1, :, :), 2, mixed, peer, 0, b(2, :, :), 2, mixed, peer, 0, world, requests(1))
    call MPI_Type_free(pair)
    call MPI_Type_free(mixed)
    call MPI_Wait(requests(1), status)
    flat = pack(theirs(1, :, :), .true.)
    got = -1
    got([1, 3, 7, 9, 10, 12, 16, 18]) = flat([1, 3, 7, 9, 10, 12, 16, 18])
    want(2, :, :) = reshape(got, [5, 4])
    ASSERT(all(b == want))

    call reset() ! each element of the message lies across a gap
    call MPI_Sendrecv(a(1, :, 1), 2, MPI_INTEGER8, peer, 0, b(3, :, 2), 2, MPI_INTEGER8, peer, 0, world, status)
    want(3, :4, 2) = theirs(1, :4, 1)
    ASSERT(all(b == want))
  end

  subroutine components()
    type(particle), asynchronous, target :: p(4), q(4)
    type(particle), allocatable, asynchronous :: many(:)
    integer, pointer, asynchronous :: ids(:)
    p = [(particle(i, 10 * rank + i, repeat(achar(64 + i), 3)), i=1, 4)]
    q = particle(0, 0, '...')
    ids => q%id
    call MPI_Irecv(ids, 4, MPI_INTEGER, peer, 0, world, requests(1))
    call MPI_Irecv(q%label, 11, MPI_CHARACTER, peer, 1, world, requests(2))
    call MPI_Barrier(world)
    call MPI_Send(p%id, 4, MPI_INTEGER, peer, 0, world)
    call MPI_Send(p(4:1:-1)%label, 11, MPI_CHARACTER, peer, 1, world)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    ASSERT(all(q%id == 10 * peer + [1, 2, 3, 4]) .and. all(q%label == ['DDD', 'CCC', 'BBB', 'AA.']) .and. all(q%mass == 0))
    call MPI_Iallreduce(p%mass, q%mass, 4, MPI_REAL8, MPI_SUM, world, requests(1))
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    ASSERT(all(q%mass == [2, 4, 6, 8]))
    many = p
    call MPI_Isendrecv_replace(many(:)%id, 4, MPI_INTEGER, peer, 0, peer, 0, world, requests(1))
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    ASSERT(all(many%id == q%id) .and. all(many%mass == p%mass))
  end

  subroutine persistent()
    integer :: round
    call reset()
    call MPI_Recv_init(b(1, :, 1), 5, MPI_INTEGER, peer, 0, world, requests(1))
    call MPI_Send_init(a(2, :, 2), 5, MPI_INTEGER, peer, 0, world, requests(2))
    call repeat_twice()
    want(1, :, 1) = theirs(2, :, 2) + 2
    ASSERT(all(b == want))

    call reset()
    call MPI_Precv_init(b(1:2, 1:4, 1), 4, 2_MPI_COUNT_KIND, MPI_INTEGER, peer, 1, world, MPI_INFO_NULL, requests(1))
    call MPI_Psend_init(a(3, 1:5:4, :), 2, 4_MPI_COUNT_KIND, MPI_INTEGER, peer, 1, world, MPI_INFO_NULL, requests(2))
    call MPI_Startall(2, requests)
    call MPI_Pready_range(0, 1, requests(2))
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    want(1:2, 1:4, 1) = theirs(3, 1:5:4, :)
    ASSERT(all(b == want))
    call MPI_Request_free(requests(1))
    call MPI_Request_free(requests(2))

    call reset()
    call MPI_Allreduce_init(a(1, :, 1), b(2, 1:5, 3), 5, MPI_INTEGER, MPI_SUM, world, MPI_INFO_NULL, requests(1))
    do round = 1, 2
      a = a + 1
      call start_and_wait_in_c(requests(1), status)
      want(2, :, 3) = a(1, :, 1) + theirs(1, :, 1) + round
      ASSERT(all(b == want))
    end do
    b = 0
    call MPI_Request_free(requests(1))
    ASSERT(all(b == 0) .and. requests(1) == MPI_REQUEST_NULL)
  end

  subroutine repeat_twice()
    do i = 1, 2
      a = a + 1
      call MPI_Startall(2, requests)
      call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    end do
    call MPI_Request_free(requests(1))
    call MPI_Request_free(requests(2))
  end

  subroutine collectives()
    integer, asynchronous :: counts(2) = [2, 2], displs(2) = [3, 0]
    logical :: done
    call reset()
    call MPI_Iallgatherv(a(1, 1:3:2, 1), 2, MPI_INTEGER, b(4, :, 1), counts, displs, MPI_INTEGER, world, requests(1))
    b(4, 3, 1) = 99 ! which lies between the blocks, and so is still the program's
    done = .false.
    do while (.not. done)
      call MPI_Request_get_status(requests(1), done, MPI_STATUS_IGNORE)
    end do
    want(4, :, 1) = [1001, 1013, 99, 1, 13]
    ASSERT(all(b == want))
    b = 0
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    ASSERT(all(b == 0))

    call reset()
    want = a
    want(1:5:2, 2, :) = a(1:5:2, 2, :) + theirs(1:5:2, 2, :)
    call MPI_Allreduce(MPI_IN_PLACE, a(1:5:2, 2, :), 12, MPI_INTEGER, MPI_SUM, world)
    ASSERT(all(a == want))
  end

  subroutine one_sided()
    integer, asynchronous :: exposed(5)
    type(MPI_Win) :: win
    call reset()
    exposed = 0
    call MPI_Win_create(exposed, 20_address, 4, MPI_INFO_NULL, world, win)
    call MPI_Win_fence(0, win)
    call MPI_Put(a(1, :, 1), 5, MPI_INTEGER, peer, 0_address, 5, MPI_INTEGER, win)
    call MPI_Win_fence(0, win)
    ASSERT(all(exposed == theirs(1, :, 1)))
    call MPI_Win_fence(0, win)
    call MPI_Get_accumulate(a(2:3, :, 1), 5, MPI_INTEGER, b(1, :, 2), 5, MPI_INTEGER, peer, 0_address, 5, MPI_INTEGER, MPI_SUM, win)
    call MPI_Win_fence(0, win)
    want(1, :, 2) = a(1, :, 1)
    ASSERT(all(b == want) .and. all(exposed == theirs(1, :, 1) + reshape(theirs(2:3, :, 1), [5])))
    call MPI_Win_free(win)
  end

  subroutine files()
    type(MPI_File) :: file
    call reset()
    call MPI_File_open(MPI_COMM_SELF, 'sections'//achar(48 + rank), MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file)
    call MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL)
    call MPI_File_set_view(file, 0_MPI_OFFSET_KIND, MPI_INTEGER, MPI_INTEGER, 'external32', MPI_INFO_NULL)
    call MPI_File_iwrite(file, a(1, :, :), 19, MPI_INTEGER, requests(1))
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    call MPI_File_read_at_all_begin(file, 0_MPI_OFFSET_KIND, b(5, :, :), 20, MPI_INTEGER)
    call MPI_File_read_at_all_end(file, b(5, :, :), status)
    want(5, :, :) = a(1, :, :)
    want(5, 5, 4) = -1
    ASSERT(all(b == want))
    call MPI_File_close(file)
  end

  subroutine large_counts()
    integer(MPI_COUNT_KIND), parameter :: many = 2_8**33
    integer(MPI_COUNT_KIND) :: count
    integer :: small, words(MPI_STATUS_SIZE)
    type(MPI_Datatype) :: huge_type
    type(MPI_Status) :: copy
    call MPI_Type_contiguous(many, MPI_INTEGER, huge_type)
    call MPI_Type_size(huge_type, count)
    call MPI_Type_size(huge_type, small)
    ASSERT(count == 4 * many .and. small == MPI_UNDEFINED)
    call MPI_Type_free(huge_type)
    call MPI_Status_set_elements(status, MPI_BYTE, many)
    status%MPI_TAG = 4
    call MPI_Status_f082f(status, words)
    call MPI_Status_f2f08(words, copy)
    call MPI_Get_count(copy, MPI_BYTE, count)
    ASSERT(count == many .and. words(MPI_TAG) == 4)
    call reset()
    call MPI_Allgatherv(a(1, 1:2, 1), 2_8, MPI_INTEGER, b(1, :, 1), [2_8, 2_8], [0_8, 3_8], MPI_INTEGER, world)
    ASSERT(all(b(1, :, 1) == [1, 7, -1, 1001, 1007]))
  end

  subroutine refusals()
    integer :: position
    type(MPI_Comm) :: comm
    type(MPI_Win) :: win
    call reset()
    call MPI_Comm_dup(MPI_COMM_SELF, comm)
    call MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN)
    call MPI_Irecv(b(1, :, 1), 6, MPI_INTEGER, 0, 0, comm, requests(1), e)
    call expect(MPI_ERR_BUFFER, 'MPI_Irecv', 'bytes 0 to 24 of an array section of 20 bytes')
    call MPI_Irecv(b(1, :, 1), 2, MPI_INTEGER8, 0, 0, comm, requests(1), e)
    call expect(MPI_ERR_TYPE, 'MPI_Irecv', 'MPI_INTEGER8 would lie across a gap')
    call MPI_Send(a(1, :, 1), -1, MPI_INTEGER, 0, 0, comm, e)
    call expect(MPI_ERR_COUNT, 'MPI_Send', '-1')
    call MPI_Psend_init(a(1:2, :, 1), 3, 3_MPI_COUNT_KIND, MPI_INTEGER, 0, 0, comm, MPI_INFO_NULL, requests(1), e)
    call expect(MPI_ERR_BUFFER, 'MPI_Psend_init', 'a partition of 12 bytes')
    call MPI_Ibcast(b(1, :, 1), 5, MPI_DATATYPE_NULL, 0, comm, requests(1), e)
    call expect(MPI_ERR_TYPE, 'MPI_Ibcast', 'MPI_DATATYPE_NULL')
    call MPI_Allreduce(a, b(1, :, 1), 6, MPI_INTEGER, MPI_SUM, comm, e)
    call expect(MPI_ERR_BUFFER, 'MPI_Allreduce', 'has 20 bytes')
    call MPI_Igather(a(1, :, 1), 6, MPI_INTEGER, b, 6, MPI_INTEGER, 0, comm, requests(1), e)
    call expect(MPI_ERR_BUFFER, 'MPI_Igather', 'has 20 bytes')
    call MPI_Allgatherv(a, 2, MPI_INTEGER, b(1, :, 1), [2], [-1], MPI_INTEGER, comm, e)
    call expect(MPI_ERR_BUFFER, 'MPI_Allgatherv', 'bytes -4 to 4')
    call MPI_Bcast_init(b(1, :, 1), 6, MPI_INTEGER, 0, comm, MPI_INFO_NULL, requests(1), e)
    call expect(MPI_ERR_BUFFER, 'MPI_Bcast_init', 'has 20 bytes')
    position = 0
    call MPI_Pack(a, 6, MPI_INTEGER, b(1, :, 1), 24, position, comm, e)
    call expect(MPI_ERR_BUFFER, 'MPI_Pack', 'bytes 0 to 24 of an array section of 20 bytes')
    call MPI_Unpack(a, 24, position, b(1, :, 1), 6, MPI_INTEGER, comm, e)
    call expect(MPI_ERR_BUFFER, 'MPI_Unpack', 'bytes 0 to 24 of an array section of 20 bytes')
    call MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN)
    call MPI_Reduce_local(a, b(1, :, 1), 6, MPI_INTEGER, MPI_SUM, e)
    call expect(MPI_ERR_BUFFER, 'MPI_Reduce_local', 'bytes 0 to 24 of an array section of 20 bytes')
    ASSERT(all(b == want) .and. position == 0)
    call MPI_Win_create(b(1, :, 1), 20_address, 4, MPI_INFO_NULL, comm, win, e)
    call expect(MPI_ERR_BUFFER, 'MPI_Win_create', 'must be contiguous')
    call MPI_Comm_free(comm)
  end

  subroutine expect(class, call, part)
    integer :: class, n
    character(len=*) :: call, part
    character(len=MPI_MAX_ERROR_STRING) :: text
    call MPI_Error_string(e, text, n)
    if (e /= class .or. index(text, call) == 0 .or. index(text, part) == 0) error stop 'no "'//part//'" in: '//text(:n)
  end
end
