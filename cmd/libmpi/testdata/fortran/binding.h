! Lets one program use any of the three bindings.
#if defined(USE_MPIF_H)
#define USE_BINDING
#define INCLUDE_BINDING include 'mpif.h'
#elif defined(USE_MPI)
#define USE_BINDING use mpi
#define INCLUDE_BINDING
#else
#define USE_BINDING use mpi_f08
#define INCLUDE_BINDING
#endif

#ifdef USE_MPI_F08
#define HANDLE(name) type(name)
#define NUMBER(handle) handle%MPI_VAL
#define STATUS type(MPI_Status)
#define FIELD(status, name) status%name
#else
#define HANDLE(name) integer
#define NUMBER(handle) handle
#define STATUS integer, dimension(MPI_STATUS_SIZE)
#define FIELD(status, name) status(name)
#endif

#define ASSERT(condition) if (.not. (condition)) call fail(__LINE__)

subroutine fail(line)
  integer, intent(in) :: line
  print '(a, i0)', 'failed at line ', line
  error stop
end
