// libmpifort_abi.so is C with gfortran's conventions: arguments come by reference, an absent one is NULL, and the lengths
// of strings follow the others. The modules only declare its procedures, which cmd/libmpi/gen writes. They call what is here.
//
// A handle is its own INTEGER, a status has the same words as in C, and .TRUE. is 1.

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "../include/mpi.h"

#include "extensions.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "ops and error handlers read the first bytes of a C handle as the Fortran one"
#endif

// The return address that reports name, in place of the binding's own. An outer procedure may have set it already.
extern __thread void *tutti_caller __attribute__((tls_model("initial-exec")));
#define CALLER (tutti_caller ? tutti_caller : __builtin_return_address(0))

#define ALIAS(name, of) extern __typeof__(of) name __attribute__((alias(#of)))
#define WEAK_ALIAS(name, of) extern __typeof__(of) name __attribute__((weak, alias(#of)))
#define SIZEOF(name, bytes) \
	void name(void *x, int *size, int *ierror) { *size = bytes, *ierror = MPI_SUCCESS; }

// The sentinels. mpi.h declares those for statuses.
extern int tutti_bottom_, tutti_in_place_, tutti_buffer_automatic_, tutti_errcodes_ignore_, tutti_unweighted_, tutti_weights_empty_;
extern char tutti_argv_null_, tutti_argvs_null_;

#pragma GCC visibility push(hidden)

static inline void report(int *ierror, int code) {
	if (ierror)
		*ierror = code;
}

static inline void *handle(int number) { return (void *)(intptr_t)number; }
static inline int number(void *handle) { return (int)(intptr_t)handle; }

static inline void *c_buffer(void *at) {
	return at == &tutti_in_place_ ? MPI_IN_PLACE : at == &tutti_bottom_ ? MPI_BOTTOM : at == &tutti_buffer_automatic_ ? MPI_BUFFER_AUTOMATIC : at;
}

static inline void give_buffer(void **to, void *at) { *to = at == MPI_BUFFER_AUTOMATIC ? &tutti_buffer_automatic_ : at; }

static inline MPI_Status *c_status(void *at) {
	bool ignored = at == MPI_F_STATUS_IGNORE || at == MPI_F_STATUSES_IGNORE || at == MPI_F08_STATUS_IGNORE || at == MPI_F08_STATUSES_IGNORE;
	return ignored ? MPI_STATUS_IGNORE : at;
}

static inline int *graph_weights(int *at) {
	return at == &tutti_unweighted_ ? MPI_UNWEIGHTED : at == &tutti_weights_empty_ ? MPI_WEIGHTS_EMPTY : at;
}

static inline int *error_codes(int *at) { return at == &tutti_errcodes_ignore_ ? MPI_ERRCODES_IGNORE : at; }

static inline void count_from_one(int *indices, int count) {
	for (int i = 0; i < count; i++)
		indices[i]++;
}

// arrays.c

// tutti_allocate returns zeros, or ends the job.
void *tutti_allocate(size_t count, size_t size);

// abi.peerCounts. A bad communicator has no peers, and a rank that is no root's.
struct peers {
	int rank, ranks, sources, destinations;
};

struct peers tutti_peers(int comm);

struct handles {
	void *all;
	MPI_Count count;
	void *few[64];
};

// tutti_take_handles converts an array, or with NULL makes room for one.
void tutti_take_handles(struct handles *h, const int *from, MPI_Count count);
// tutti_give_handles frees it. Unless to is NULL, it first converts back those that are set.
void tutti_give_handles(struct handles *h, int *to);

// texts.c

// TEXT_ROOM holds the longest string that a call returns.
enum { TEXT_ROOM = MPI_MAX_LIBRARY_VERSION_STRING };

// clear_text leaves no terminator, so that it shows whether a call has written the text.
static inline void clear_text(char *text) { memset(text, ' ', TEXT_ROOM); }
void tutti_give_text(char *to, size_t length, const char *text);

static inline int c_room(int length) { return length <= 0 ? length : length < TEXT_ROOM ? length + 1 : TEXT_ROOM; }

static inline void give_room(int *length, int room) {
	if (room != c_room(*length))
		*length = room - 1;
}

// These return copies with no blanks at the end, and with none at either end.
char *tutti_text(const char *from, size_t length);
char *tutti_stripped(const char *from, size_t length);

// These return lists that end with NULL, or NULL for a sentinel.
char **tutti_texts(const char *from, size_t length, int count);
char **tutti_argv(const char *from, size_t length);
char ***tutti_argvs(const char *from, size_t length, int count);
void tutti_free_texts(char **texts);
void tutti_free_argvs(char ***argvs);

// sections.c

enum { MAX_RANK = 15 };

// What gfortran passes for DIMENSION(..), since its version 8.
struct descriptor {
	void *base;
	ptrdiff_t offset;
	size_t element_bytes;
	int version;
	signed char rank, type;
	short attribute;
	ptrdiff_t span; // the unit of the strides
	struct {
		ptrdiff_t stride, first, last;
	} axes[MAX_RANK];
};

// What it passes under BIND(C): its CFI_cdesc_t.
struct c_descriptor {
	void *base;
	size_t element_bytes;
	int version;
	signed char rank, attribute;
	short type;
	struct {
		ptrdiff_t first, count, stride;
	} axes[];
};

struct descriptor *tutti_translate(struct descriptor *to, const struct c_descriptor *from);
#define TRANSLATED(from) tutti_translate(__builtin_alloca(sizeof(struct descriptor)), from)

bool tutti_is_contiguous(const struct descriptor *array);
// tutti_refuse_section raises the error of a call that needs a contiguous array, on a communicator or a window.
int tutti_refuse_section(int object, const char *call, void *caller);

// A list of the copies and the datatypes that a call has made for its array sections.
struct held;

enum use { READ, WRITTEN, IN_PLACE_ONLY };

// tutti_stage returns the address of a contiguous form of an array.
void *tutti_stage(struct held **held, const struct descriptor *array, enum use use);
// tutti_lay_out returns the address of an array, and changes the count and the type to suit its gaps. Failing that, it stages.
void *tutti_lay_out(struct held **held, const struct descriptor *array, enum use use, int partitions, MPI_Count *count, MPI_Datatype *type);
// tutti_let_go stores what has been written to the copies, and frees the list.
void tutti_let_go(struct held *held);
// tutti_hand_over leaves that to a request, if the call that was to make it has succeeded.
void tutti_hand_over(struct held *held, int code, MPI_Request request);

// callbacks.c

int tutti_create_comm_keyval(void *copy, void *erase, int *keyval, MPI_Aint state);
int tutti_create_type_keyval(void *copy, void *erase, int *keyval, MPI_Aint state);
int tutti_create_win_keyval(void *copy, void *erase, int *keyval, MPI_Aint state);
int tutti_create_mpi1_keyval(void *copy, void *erase, int *keyval, int state);
int tutti_start_grequest(void *query, void *release, void *cancel, MPI_Aint state, MPI_Request *request);
int tutti_register_datarep(const char *name, void *read, void *write, void *extent, MPI_Aint state);
int tutti_register_datarep_c(const char *name, void *read, void *write, void *extent, MPI_Aint state);

#pragma GCC visibility pop
