
/* Conversions for Fortran. The ABI leaves them out, so they need no symbol beyond its own. */
typedef int MPI_Fint;
typedef MPI_Status MPI_F08_status;

/* The Fortran library defines these. In a program without it their addresses are NULL. */
extern MPI_Fint tutti_status_ignore_[MPI_F_STATUS_SIZE] __attribute__((weak));
extern MPI_Fint tutti_statuses_ignore_[MPI_F_STATUS_SIZE] __attribute__((weak));
extern MPI_F08_status tutti_f08_status_ignore_ __attribute__((weak));
extern MPI_F08_status tutti_f08_statuses_ignore_ __attribute__((weak));

#define MPI_F_STATUS_IGNORE (&tutti_status_ignore_[0])
#define MPI_F_STATUSES_IGNORE (&tutti_statuses_ignore_[0])
#define MPI_F08_STATUS_IGNORE (&tutti_f08_status_ignore_)
#define MPI_F08_STATUSES_IGNORE (&tutti_f08_statuses_ignore_)

#define MPI_Comm_c2f MPI_Comm_toint
#define MPI_Comm_f2c MPI_Comm_fromint
#define MPI_Errhandler_c2f MPI_Errhandler_toint
#define MPI_Errhandler_f2c MPI_Errhandler_fromint
#define MPI_File_c2f MPI_File_toint
#define MPI_File_f2c MPI_File_fromint
#define MPI_Group_c2f MPI_Group_toint
#define MPI_Group_f2c MPI_Group_fromint
#define MPI_Info_c2f MPI_Info_toint
#define MPI_Info_f2c MPI_Info_fromint
#define MPI_Message_c2f MPI_Message_toint
#define MPI_Message_f2c MPI_Message_fromint
#define MPI_Op_c2f MPI_Op_toint
#define MPI_Op_f2c MPI_Op_fromint
#define MPI_Request_c2f MPI_Request_toint
#define MPI_Request_f2c MPI_Request_fromint
#define MPI_Session_c2f MPI_Session_toint
#define MPI_Session_f2c MPI_Session_fromint
#define MPI_Type_c2f MPI_Type_toint
#define MPI_Type_f2c MPI_Type_fromint
#define MPI_Win_c2f MPI_Win_toint
#define MPI_Win_f2c MPI_Win_fromint
#define PMPI_Comm_c2f PMPI_Comm_toint
#define PMPI_Comm_f2c PMPI_Comm_fromint
#define PMPI_Errhandler_c2f PMPI_Errhandler_toint
#define PMPI_Errhandler_f2c PMPI_Errhandler_fromint
#define PMPI_File_c2f PMPI_File_toint
#define PMPI_File_f2c PMPI_File_fromint
#define PMPI_Group_c2f PMPI_Group_toint
#define PMPI_Group_f2c PMPI_Group_fromint
#define PMPI_Info_c2f PMPI_Info_toint
#define PMPI_Info_f2c PMPI_Info_fromint
#define PMPI_Message_c2f PMPI_Message_toint
#define PMPI_Message_f2c PMPI_Message_fromint
#define PMPI_Op_c2f PMPI_Op_toint
#define PMPI_Op_f2c PMPI_Op_fromint
#define PMPI_Request_c2f PMPI_Request_toint
#define PMPI_Request_f2c PMPI_Request_fromint
#define PMPI_Session_c2f PMPI_Session_toint
#define PMPI_Session_f2c PMPI_Session_fromint
#define PMPI_Type_c2f PMPI_Type_toint
#define PMPI_Type_f2c PMPI_Type_fromint
#define PMPI_Win_c2f PMPI_Win_toint
#define PMPI_Win_f2c PMPI_Win_fromint

/* A status has the same words in all three languages. Bytes may alias any of them. */
static __inline int tutti_copy_status(const void *from, void *to) {
    unsigned i;
    if (!from || !to) return MPI_ERR_ARG;
    for (i = 0; i < sizeof(MPI_Status); i++) ((char *)to)[i] = ((const char *)from)[i];
    return MPI_SUCCESS;
}

static __inline int MPI_Status_c2f(const MPI_Status *from, MPI_Fint *to) { return tutti_copy_status(from, to); }
static __inline int MPI_Status_c2f08(const MPI_Status *from, MPI_F08_status *to) { return tutti_copy_status(from, to); }
static __inline int MPI_Status_f2c(const MPI_Fint *from, MPI_Status *to) { return tutti_copy_status(from, to); }
static __inline int MPI_Status_f2f08(const MPI_Fint *from, MPI_F08_status *to) { return tutti_copy_status(from, to); }
static __inline int MPI_Status_f082c(const MPI_F08_status *from, MPI_Status *to) { return tutti_copy_status(from, to); }
static __inline int MPI_Status_f082f(const MPI_F08_status *from, MPI_Fint *to) { return tutti_copy_status(from, to); }
#define PMPI_Status_c2f MPI_Status_c2f
#define PMPI_Status_c2f08 MPI_Status_c2f08
#define PMPI_Status_f2c MPI_Status_f2c
#define PMPI_Status_f2f08 MPI_Status_f2f08
#define PMPI_Status_f082c MPI_Status_f082c
#define PMPI_Status_f082f MPI_Status_f082f

/* Without these mpi4py would ignore the MPIX_ calls, and shrink a communicator by duplicating it. */
#define PyMPI_HAVE_MPIX_ERR_PROC_FAILED 1
#define PyMPI_HAVE_MPIX_ERR_PROC_FAILED_PENDING 1
#define PyMPI_HAVE_MPIX_ERR_REVOKED 1
#define PyMPI_HAVE_MPIX_Comm_revoke 1
#define PyMPI_HAVE_MPIX_Comm_is_revoked 1
#define PyMPI_HAVE_MPIX_Comm_get_failed 1
#define PyMPI_HAVE_MPIX_Comm_ack_failed 1
#define PyMPI_HAVE_MPIX_Comm_agree 1
#define PyMPI_HAVE_MPIX_Comm_iagree 1
#define PyMPI_HAVE_MPIX_Comm_shrink 1
#define PyMPI_HAVE_MPIX_Comm_ishrink 1

#ifdef __cplusplus
}
#endif

#endif
