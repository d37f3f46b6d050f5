! What differs from C in all three bindings. It runs on 2 ranks, with features.c.
#include "binding.h"

module callbacks
  use, intrinsic :: iso_c_binding
  USE_BINDING
  implicit none
  INCLUDE_BINDING
  integer, parameter :: address = MPI_ADDRESS_KIND
  integer(address), parameter :: big = 2_address**40
  integer(address) :: seen(3)
  integer :: e
contains
#ifdef USE_MPI_F08
  subroutine append_digits(from, to, n, datatype)
    type(c_ptr), value :: from, to
    integer, pointer :: left(:), right(:)
#else
  subroutine append_digits(left, right, n, datatype)
    integer :: left(*), right(*)
#endif
    integer :: n
    HANDLE(MPI_Datatype) :: datatype
#ifdef USE_MPI_F08
    call c_f_pointer(from, left, [n])
    call c_f_pointer(to, right, [n])
#endif
    ASSERT(datatype == MPI_INTEGER)
    right(:n) = 10 * left(:n) + right(:n)
  end

  subroutine note_error(comm, code)
    HANDLE(MPI_Comm) :: comm
    integer :: code
    seen(:2) = [NUMBER(comm), code]
  end

  subroutine add_state(comm, key, state, value, copy, keep, ierror)
    HANDLE(MPI_Comm) :: comm
    integer :: key, ierror
    integer(address) :: state, value, copy
    logical :: keep
    copy = value + state
    keep = comm == MPI_COMM_SELF
    ierror = MPI_SUCCESS
  end

  subroutine note_deletion(comm, key, value, state, ierror)
    HANDLE(MPI_Comm) :: comm
    integer :: key, ierror
    integer(address) :: value, state
    seen = [int(key, address), value, state]
    ierror = MPI_SUCCESS
  end

  subroutine add_small_state(comm, key, state, value, copy, keep, ierror)
    integer :: comm, key, state, value, copy, ierror
    logical :: keep
    copy = value + state
    keep = .true.
    ierror = MPI_SUCCESS
  end

  subroutine query(state, status, ierror)
    integer(address) :: state
    STATUS :: status
    integer :: ierror
    FIELD(status, MPI_TAG) = int(state - big)
    call MPI_Status_set_cancelled(status, .true., ierror)
  end

  subroutine release(state, ierror)
    integer(address) :: state
    integer :: ierror
    seen(1) = state
    ierror = MPI_SUCCESS
  end

  subroutine cancel(state, complete, ierror)
    integer(address) :: state
    logical :: complete
    integer :: ierror
    seen(2) = merge(-state, state, complete)
    ierror = MPI_SUCCESS
  end

#ifdef USE_MPI_F08
  subroutine widen(from, datatype, count, to, position, state, ierror)
    type(c_ptr), value :: from, to
    integer, pointer :: user(:)
    integer(8), pointer :: file(:)
#else
  subroutine widen(user, datatype, count, file, position, state, ierror)
    integer :: user(*)
    integer(8) :: file(*)
#endif
    HANDLE(MPI_Datatype) :: datatype
    integer :: count, ierror
    integer(MPI_OFFSET_KIND) :: position
    integer(address) :: state
#ifdef USE_MPI_F08
    call c_f_pointer(from, user, [count])
    call c_f_pointer(to, file, [count])
#endif
    file(:count) = user(position + 1:position + count) + state
    ierror = merge(MPI_SUCCESS, MPI_ERR_TYPE, datatype == MPI_INTEGER)
  end

  subroutine wide_extent(datatype, extent, state, ierror)
    HANDLE(MPI_Datatype) :: datatype
    integer(address) :: extent, state
    integer :: ierror
    extent = 8
    ierror = MPI_SUCCESS
  end
end

program features
  use callbacks
  implicit none
  HANDLE(MPI_Comm) :: parent
  integer :: rank

  call MPI_Init(e)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, e)
  call MPI_Comm_get_parent(parent, e)
  if (parent /= MPI_COMM_NULL) then
    call send_arguments()
  else
    call sentinels()
    call strings()
    call logicals()
    call indices()
    call arrays_of_types()
#ifndef USE_MPI_F08
    call removed_procedures()
#endif
    call procedures()
    call attributes()
    call files()
    call kinds()
    call spawn()
    print '(a, i0, a)', 'rank ', rank, ' passed'
  end if
  call MPI_Finalize(e)

contains

#ifndef USE_MPI_F08
  ! Their addresses and displacements are default INTEGERs.
  subroutine removed_procedures()
    integer :: from(6), got(6), at(2), types(3), bounds(3), wide, handler, same, comm
    from = [1, 2, 3, 4, 5, 6]
    call MPI_Address(from(3), at(1), e)
    call MPI_Address(from(1), at(2), e)
    call MPI_Type_hvector(2, 1, -4, MPI_INTEGER, types(1), e)
    call MPI_Type_hindexed(2, [1, 1], [12, at(2) - at(1)], MPI_INTEGER, types(2), e)
    call MPI_Type_struct(2, [1, 1], [4, 0], types(:2), types(3), e)
    call MPI_Type_commit(types(3), e)
    call MPI_Sendrecv(from(3), 1, types(3), 0, 0, got, 4, MPI_INTEGER, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE, e)
    call MPI_Type_lb(types(3), bounds(1), e)
    call MPI_Type_ub(types(3), bounds(2), e)
    call MPI_Type_extent(types(3), bounds(3), e)
    ASSERT(all(got(:4) == [4, 3, 6, 1]) .and. all(bounds == [-8, 16, 24]))
    call MPI_Type_create_resized(MPI_INTEGER, 0_address, big, wide, e)
    call MPI_Type_extent(wide, bounds(3), e)
    ASSERT(bounds(3) == MPI_UNDEFINED)

    call MPI_Comm_dup(MPI_COMM_SELF, comm, e)
    call MPI_Errhandler_create(note_error, handler, e)
    call MPI_Errhandler_set(comm, handler, e)
    call MPI_Errhandler_get(comm, same, e)
    call MPI_Comm_call_errhandler(comm, MPI_ERR_OTHER, e)
    ASSERT(same == handler .and. all(seen(:2) == [comm, MPI_ERR_OTHER]))
    call MPI_Comm_free(comm, e)
  end
#endif

  subroutine sentinels()
    integer, volatile :: n
    integer :: size, in, out
    integer(address) :: at
    type(c_ptr) :: memory
    HANDLE(MPI_Datatype) :: absolute
    HANDLE(MPI_Comm) :: graph
    logical :: weighted
    n = rank + 1
    call MPI_Allreduce(MPI_IN_PLACE, n, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, e)
    ASSERT(n == 3)
    call MPI_Get_address(MPI_BOTTOM, at, e)
    ASSERT(at == 0)
    call MPI_Get_address(n, at, e)
    ASSERT(MPI_Aint_diff(MPI_Aint_add(at, big), at) == big)
    call MPI_Type_create_hindexed(1, [1], [at], MPI_INTEGER, absolute, e)
    call MPI_Type_commit(absolute, e)
    n = 7 + rank
    call MPI_Bcast(MPI_BOTTOM, 1, absolute, 1, MPI_COMM_WORLD, e)
    ASSERT(n == 8)
    call MPI_Type_free(absolute, e)
    ASSERT(absolute == MPI_DATATYPE_NULL)

    call MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0, e)
    call MPI_Bsend(rank, 1, MPI_INTEGER, 1 - rank, 12345, MPI_COMM_WORLD, e)
    call MPI_Recv(n, 1, MPI_INTEGER, 1 - rank, 12345, MPI_COMM_WORLD, MPI_STATUS_IGNORE, e)
    ASSERT(n == 1 - rank .and. FIELD(MPI_STATUS_IGNORE, MPI_TAG) /= 12345)
    memory = c_null_ptr
    call MPI_Buffer_detach(memory, size, e)
#ifdef USE_MPI_F08
    ASSERT(c_associated(memory, c_loc(MPI_BUFFER_AUTOMATIC)))
#else
    ASSERT(.not. c_associated(memory))
#endif
    call MPI_Alloc_mem(big / 2**30, MPI_INFO_NULL, memory, e)
    ASSERT(c_associated(memory))

    call MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, [1 - rank], MPI_UNWEIGHTED, 1, [1 - rank], MPI_UNWEIGHTED, &
                                        MPI_INFO_NULL, .false., graph, e)
    call MPI_Dist_graph_neighbors_count(graph, in, out, weighted, e)
    ASSERT(in == 1 .and. .not. weighted)
    call MPI_Comm_free(graph, e)
    call MPI_Dist_graph_create(MPI_COMM_WORLD, 0, [0], [0], [0], MPI_WEIGHTS_EMPTY, MPI_INFO_NULL, .false., graph, e)
    call MPI_Dist_graph_neighbors_count(graph, in, out, weighted, e)
    ASSERT(in == 0 .and. weighted)
    call MPI_Comm_free(graph, e)
    call check_ignored_statuses(MPI_STATUS_IGNORE, MPI_STATUSES_IGNORE, MPI_SUBARRAYS_SUPPORTED)
  end

  subroutine strings()
    character(len=MPI_MAX_OBJECT_NAME) :: name
    character(len=MPI_MAX_LIBRARY_VERSION_STRING) :: version
    character(len=8) :: value
    HANDLE(MPI_Info) :: info
    integer :: n
    logical :: found
    ASSERT(MPI_MAX_OBJECT_NAME == 127)
    call MPI_Comm_set_name(MPI_COMM_SELF, '  a name  ', e)
    name = repeat('x', len(name))
    call MPI_Comm_get_name(MPI_COMM_SELF, name, n, e)
    ASSERT(name == '  a name' .and. n == 8)
    call MPI_Get_library_version(version, n, e)
    ASSERT(version(:6) == 'Tutti ' .and. n == len_trim(version))

    call MPI_Info_create(info, e)
    call MPI_Info_set(info, ' key ', '  a b c ', e)
    call MPI_Info_get_nthkey(info, 0, value, e)
    ASSERT(value == 'key')
    n = 0
    call MPI_Info_get_string(info, 'key', n, value, found, e)
    ASSERT(found .and. n == 5 .and. value == 'key')
    n = 3
    call MPI_Info_get_string(info, 'key', n, value, found, e)
    ASSERT(n == 5 .and. value == 'a b')
    call MPI_Info_get_string(info, 'key', n, value, found, e)
    ASSERT(n == 5 .and. value == 'a b c')
    call MPI_Info_get_string(info, 'other', n, value, found, e)
    ASSERT(.not. found .and. n == 5 .and. value == 'a b c')
    value = 'xxxxxxxx'
    call MPI_Info_get(info, 'key', 8, value(:2), found, e)
    ASSERT(value == 'a xxxxxx')
    call MPI_Info_free(info, e)
  end

  subroutine logicals()
    HANDLE(MPI_Comm) :: grid
    integer :: dims(2), coords(2)
    logical :: periods(2), yes, no, set
    call MPI_Cart_create(MPI_COMM_WORLD, 2, [2, 1], [.false., .true.], .false., grid, e)
    call MPI_Cart_get(grid, 2, dims, periods, coords, e)
    ASSERT(all(periods .eqv. [.false., .true.]))
    call MPI_Comm_free(grid, e)
    call MPI_Abi_get_fortran_booleans(4, yes, no, set, e)
    ASSERT(set .and. transfer(yes, 0) == transfer(.true., 0) .and. transfer(no, 0) == transfer(.false., 0))
    periods = [rank == 0, .true.]
    call MPI_Allreduce(MPI_IN_PLACE, periods, 2, MPI_LOGICAL, MPI_LXOR, MPI_COMM_WORLD, e)
    ASSERT(all(periods .eqv. [.true., .false.]))
  end

  subroutine indices()
    integer, parameter :: many = 100
    HANDLE(MPI_Request) :: requests(many)
    STATUS :: status
    integer, asynchronous :: n
    integer :: which(many), count
    logical :: done
    requests = MPI_REQUEST_NULL
    call MPI_Irecv(n, 1, MPI_INTEGER, 0, 5, MPI_COMM_SELF, requests(many), e)
    call MPI_Testany(many, requests, count, done, status, e)
    ASSERT(.not. done .and. count == MPI_UNDEFINED)
    call MPI_Send(rank, 1, MPI_INTEGER, 0, 5, MPI_COMM_SELF, e)
    call MPI_Waitany(many, requests, count, status, e)
    ASSERT(count == many .and. FIELD(status, MPI_TAG) == 5 .and. all(requests == MPI_REQUEST_NULL))
    call MPI_Get_count(status, MPI_BYTE, count, e)
    ASSERT(count == 4)
    call MPI_Irecv(n, 1, MPI_INTEGER, MPI_PROC_NULL, 0, MPI_COMM_SELF, requests(1), e)
    call MPI_Waitsome(many, requests, count, which, MPI_STATUSES_IGNORE, e)
    ASSERT(count == 1 .and. which(1) == 1)
    call MPI_Waitsome(many, requests, count, which, MPI_STATUSES_IGNORE, e)
    ASSERT(count == MPI_UNDEFINED)
  end

  subroutine arrays_of_types()
    HANDLE(MPI_Datatype) :: both, types(3)
    HANDLE(MPI_Comm) :: ring
    integer :: numbers(3), got(2)
    integer(address) :: addresses(2)
    call MPI_Type_create_struct(2, [1, 1], [0_address, 8_address], [MPI_REAL, MPI_INTEGER8], both, e)
    call MPI_Type_get_contents(both, 3, 2, 3, numbers, addresses, types, e)
    ASSERT(all(types(:2) == [MPI_REAL, MPI_INTEGER8]) .and. addresses(2) == 8)
    call MPI_Type_free(both, e)
    types = MPI_INTEGER
    got = [10, 11] + 10 * rank
    call MPI_Alltoallw(MPI_IN_PLACE, [0], [0], [MPI_DATATYPE_NULL], got, [1, 1], [0, 4], types, MPI_COMM_WORLD, e)
    ASSERT(all(got == [10, 20] + rank))
    call MPI_Cart_create(MPI_COMM_SELF, 1, [1], [.true.], .false., ring, e)
    call MPI_Neighbor_alltoallw([1, 2], [1, 1], [0_address, 4_address], types, got, [1, 1], [0_address, 4_address], types, ring, e)
    ASSERT(all(got == [2, 1]))
    call MPI_Comm_free(ring, e)
  end

  subroutine procedures()
    HANDLE(MPI_Op) :: op
    HANDLE(MPI_Errhandler) :: handler
    HANDLE(MPI_Request) :: request
    HANDLE(MPI_Comm) :: comm
    STATUS :: status
    integer :: digits(2)
    integer(address) :: state
    logical :: flag
    call MPI_Op_create(append_digits, .false., op, e)
    call MPI_Op_commutative(op, flag, e)
    call MPI_Allreduce([1, 3] + rank, digits, 2, MPI_INTEGER, op, MPI_COMM_WORLD, e)
    ASSERT(all(digits == [12, 34]) .and. .not. flag)
    call MPI_Op_free(op, e)

    call MPI_Comm_dup(MPI_COMM_SELF, comm, e)
    call MPI_Comm_create_errhandler(note_error, handler, e)
    call MPI_Comm_set_errhandler(comm, handler, e)
    call MPI_Send(rank, 1, MPI_INTEGER, 9, 0, comm, e)
    ASSERT(e == MPI_ERR_RANK .and. all(seen(:2) == [NUMBER(comm), e]))
    call MPI_Errhandler_free(handler, e)
    call MPI_Comm_free(comm, e)

    state = big + 6
    call MPI_Grequest_start(query, release, cancel, state, request, e)
    state = 0
    call MPI_Cancel(request, e)
    call MPI_Grequest_complete(request, e)
    call MPI_Wait(request, status, e)
    call MPI_Test_cancelled(status, flag, e)
    ASSERT(flag .and. FIELD(status, MPI_TAG) == 6 .and. all(seen(:2) == big + 6))
  end

  ! The examples of MPI 5.0, section 19.3.7, and callbacks of each language on the other's values.
  subroutine attributes()
    HANDLE(MPI_Comm) :: copy
    HANDLE(MPI_Win) :: win
    integer :: adding, small, plain, of_c, narrow
    integer, asynchronous :: memory(3)
    integer(address) :: value, at
    logical :: found
    call MPI_Comm_create_keyval(add_state, note_deletion, adding, big, e)
    call MPI_Keyval_create(add_small_state, MPI_NULL_DELETE_FN, small, -10, e)
    call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, plain, big, e)
    call MPI_Comm_set_attr(MPI_COMM_SELF, adding, big + 42, e)
    call MPI_Attr_put(MPI_COMM_SELF, small, 7, e)
    call set_in_c(plain, of_c, at)
    call MPI_Comm_set_attr(MPI_COMM_SELF, of_c, big + 1, e)
    call MPI_Comm_dup(MPI_COMM_SELF, copy, e)
    call MPI_Comm_delete_attr(MPI_COMM_SELF, of_c, e)

    call MPI_Comm_get_attr(copy, adding, value, found, e)
    ASSERT(found .and. value == 2 * big + 42)
    call MPI_Attr_get(copy, adding, narrow, found, e)
    ASSERT(narrow == 42)
    call MPI_Comm_get_attr(copy, small, value, found, e)
    ASSERT(value == -3)
    call MPI_Comm_get_attr(copy, plain, value, found, e)
    ASSERT(value == at)
    call MPI_Comm_get_attr(copy, of_c, value, found, e)
    ASSERT(value == big + 1)
    call MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, value, found, e)
    call check_in_c(NUMBER(copy), adding, small, plain, value)
    call MPI_Comm_free(copy, e)
    ASSERT(all(seen == [int(adding, address), 2 * big + 42, big]))

    call MPI_Win_create(memory, 12_address, 4, MPI_INFO_NULL, MPI_COMM_SELF, win, e)
    call MPI_Get_address(memory, at, e)
    call MPI_Win_get_attr(win, MPI_WIN_BASE, value, found, e)
    ASSERT(value == at)
    call MPI_Win_get_attr(win, MPI_WIN_SIZE, value, found, e)
    ASSERT(value == 12)
    call MPI_Win_get_attr(win, MPI_WIN_DISP_UNIT, value, found, e)
    ASSERT(value == 4)
    call MPI_Win_free(win, e)
  end

  subroutine files()
    HANDLE(MPI_File) :: file
    integer(8) :: stored(2)
    call MPI_Register_datarep('wide ', MPI_CONVERSION_FN_NULL, widen, wide_extent, big, e)
    call MPI_File_open(MPI_COMM_WORLD, 'wide.dat  ', MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file, e)
    call MPI_File_set_view(file, 16_8 * rank, MPI_INTEGER, MPI_INTEGER, 'wide', MPI_INFO_NULL, e)
    call MPI_File_write(file, [1, 2], 2, MPI_INTEGER, MPI_STATUS_IGNORE, e)
    ASSERT(e == MPI_SUCCESS)
    call MPI_File_close(file, e)
    open (10, file='wide.dat', access='stream', status='old')
    read (10, pos=16 * rank + 1) stored
    close (10)
    ASSERT(all(stored == big + [1, 2]))
  end

  subroutine kinds()
    integer, parameter :: extended = selected_real_kind(18)
    HANDLE(MPI_Datatype) :: datatype
    integer(16) :: wide(2)
    logical(16) :: truth
    real(16) :: quad(1, 1)
    complex(extended) :: z
    integer :: size
    wide = [2_16**64 - 1, -2_16**100 * rank]
    call MPI_Type_create_f90_integer(38, datatype, e)
    call MPI_Allreduce(MPI_IN_PLACE, wide, 2, datatype, MPI_SUM, MPI_COMM_WORLD, e)
    ASSERT(all(wide == [2_16**65 - 2, -2_16**100]))
    truth = rank == 1
    call MPI_Allreduce(MPI_IN_PLACE, truth, 1, MPI_LOGICAL16, MPI_LOR, MPI_COMM_WORLD, e)
    ASSERT(truth)
    call MPI_Sizeof(quad, size, e)
    call MPI_Type_match_size(MPI_TYPECLASS_REAL, size, datatype, e)
    quad = merge(1.0_16, epsilon(quad), rank == 0)
    call MPI_Allreduce(MPI_IN_PLACE, quad, 1, datatype, MPI_SUM, MPI_COMM_WORLD, e)
    ASSERT(datatype == MPI_REAL16 .and. quad(1, 1) - 1 == epsilon(quad))
    call MPI_Type_create_f90_complex(18, MPI_UNDEFINED, datatype, e)
    z = cmplx(1, 2 + rank, extended)
    call MPI_Allreduce(MPI_IN_PLACE, z, 1, datatype, MPI_PROD, MPI_COMM_WORLD, e)
    ASSERT(z == (-5, 5))
  end

  subroutine spawn()
    character(len=1000) :: self
    character(len=8) :: arguments(2, 3)
    HANDLE(MPI_Comm) :: children
    integer :: codes(2)
    call get_command_argument(0, self)
    arguments(1, :) = [character(len=8) :: ' a b', 'c', '']
    arguments(2, :) = [character(len=8) :: 'd', '', 'unread']
    call MPI_Comm_spawn_multiple(2, [self, self], arguments, [1, 1], [MPI_INFO_NULL, MPI_INFO_NULL], 1, MPI_COMM_WORLD, children, codes, e)
    ASSERT(all(codes == MPI_SUCCESS))
    call expect_arguments(children, ['[a b][c]', '[d]     '])
    if (rank == 0) then
      call MPI_Comm_spawn(self, [character(len=4) :: 'e', 'f g', ''], 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, children, MPI_ERRCODES_IGNORE, e)
      call expect_arguments(children, ['[e][f g]'])
      call MPI_Comm_spawn(self, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, children, MPI_ERRCODES_IGNORE, e)
      call expect_arguments(children, ['        '])
      call MPI_Comm_spawn_multiple(1, [self], MPI_ARGVS_NULL, [1], [MPI_INFO_NULL], 0, MPI_COMM_SELF, children, MPI_ERRCODES_IGNORE, e)
      call expect_arguments(children, ['        '])
      ASSERT(MPI_ERRCODES_IGNORE(1) /= MPI_SUCCESS)
    end if
  end

  subroutine expect_arguments(children, want)
    HANDLE(MPI_Comm) :: children
    character(len=8) :: want(:), got(size(want))
    call MPI_Allgather('', 0, MPI_CHARACTER, got, 8, MPI_CHARACTER, children, e)
    ASSERT(all(got == want))
    call MPI_Comm_disconnect(children, e)
  end

  subroutine send_arguments()
    character(len=8) :: text, one
    integer :: i
    text = ''
    do i = 1, command_argument_count()
      call get_command_argument(i, one)
      text = trim(text)//'['//trim(one)//']'
    end do
    call MPI_Allgather(text, 8, MPI_CHARACTER, one, 0, MPI_CHARACTER, parent, e)
    call MPI_Comm_disconnect(parent, e)
  end
end
