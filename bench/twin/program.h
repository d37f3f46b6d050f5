// The interpreter of generated programs. The Go package bench/program explains their description.
#include "twin.h"

enum { MOST_REQUESTS = 16 };

struct call {
    int op, peer, source, tag, block;
};

// A step is this rank's part in one.
struct step {
    char kind[64], resource[16];
    MPI_Comm comm;
    int rank, repeat, n, span, blocks; // a message is n doubles in a block of span
    int count;                         // of type, in a message
    MPI_Datatype type;
    long long checksum;
    int setup_calls, all_calls; // the setup calls come first
    struct call *calls;
    double *send, *recv, *spare; // spare is a block that is not checked
    int *counts, *displs;        // one block for each rank
    MPI_Request pending[MOST_REQUESTS], persistent[MOST_REQUESTS];
    int pendings, persistents;
    int probed; // the source of the last probed message

    MPI_Win win;
    double *exposed; // this rank's part of the window
    MPI_Aint *bases; // where each rank's part begins
    int unit;        // what a double adds to a displacement
    MPI_Group origins, targets;
    MPI_File file;
};

// ops.c
extern MPI_Op program_op;
int find_op(const char *name);
void make_call(struct step *s, const struct call *c);

// step.c
void open_step(struct step *s, const char *file_name);
int step_is_correct(const struct step *s);
void close_step(struct step *s);
