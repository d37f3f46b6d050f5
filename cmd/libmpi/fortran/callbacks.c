// The program's callbacks, and the predefined ones. Ops and error handlers need nothing here: C passes pointers to them too.

#include "bindings.h"

// Attributes. A value and a state are INTEGERs in MPI 1, which read and write the first bytes of the wider ones.

void mpi_comm_null_copy_fn_(int *object, int *keyval, void *state, void *value, void *copy, int *keep, int *ierror) {
	*keep = false;
	*ierror = MPI_SUCCESS;
}

void mpi_comm_dup_fn_(int *object, int *keyval, MPI_Aint *state, MPI_Aint *value, MPI_Aint *copy, int *keep, int *ierror) {
	*copy = *value;
	*keep = true;
	*ierror = MPI_SUCCESS;
}

void mpi_dup_fn_(int *object, int *keyval, int *state, int *value, int *copy, int *keep, int *ierror) {
	*copy = *value;
	*keep = true;
	*ierror = MPI_SUCCESS;
}

void mpi_comm_null_delete_fn_(int *object, int *keyval, void *value, void *state, int *ierror) { *ierror = MPI_SUCCESS; }

ALIAS(mpi_null_copy_fn_, mpi_comm_null_copy_fn_);
ALIAS(mpi_type_null_copy_fn_, mpi_comm_null_copy_fn_);
ALIAS(mpi_win_null_copy_fn_, mpi_comm_null_copy_fn_);
ALIAS(mpi_type_dup_fn_, mpi_comm_dup_fn_);
ALIAS(mpi_win_dup_fn_, mpi_comm_dup_fn_);
ALIAS(mpi_null_delete_fn_, mpi_comm_null_delete_fn_);
ALIAS(mpi_type_null_delete_fn_, mpi_comm_null_delete_fn_);
ALIAS(mpi_win_null_delete_fn_, mpi_comm_null_delete_fn_);

// abi.fortranCallbacks, of which the core keeps a copy.
struct keyval {
	void (*copy)(int *object, int *keyval, MPI_Aint *state, MPI_Aint *value, MPI_Aint *copy, int *keep, int *ierror);
	void (*erase)(int *object, int *keyval, MPI_Aint *value, MPI_Aint *state, int *ierror);
	MPI_Aint state;
};

static int copy_attribute(void *object, int keyval, struct keyval *k, MPI_Aint value, MPI_Aint *copy, int *keep) {
	int code = MPI_SUCCESS;
	k->copy(&(int){number(object)}, &keyval, &(MPI_Aint){k->state}, &value, copy, keep, &code);
	return code;
}

static int copy_mpi1_attribute(void *object, int keyval, struct keyval *k, MPI_Aint value, MPI_Aint *copy, int *keep) {
	int code = copy_attribute(object, keyval, k, value, copy, keep);
	*copy = (int)*copy;
	return code;
}

static int erase_attribute(void *object, int keyval, MPI_Aint value, struct keyval *k) {
	int code = MPI_SUCCESS;
	k->erase(&(int){number(object)}, &keyval, &value, &(MPI_Aint){k->state}, &code);
	return code;
}

// copier has the core duplicate a value itself, so that one from C stays a pointer.
static void *copier(void *copy, void *through) {
	bool duplicates = copy == mpi_dup_fn_ || copy == mpi_comm_dup_fn_ || copy == mpi_type_dup_fn_ || copy == mpi_win_dup_fn_;
	return duplicates ? MPI_COMM_DUP_FN : through;
}

int tutti_create_comm_keyval(void *copy, void *erase, int *keyval, MPI_Aint state) {
	return PMPIX_Fortran_Comm_create_keyval(copier(copy, copy_attribute), erase_attribute, &(struct keyval){copy, erase, state}, keyval);
}

int tutti_create_type_keyval(void *copy, void *erase, int *keyval, MPI_Aint state) {
	return PMPIX_Fortran_Type_create_keyval(copier(copy, copy_attribute), erase_attribute, &(struct keyval){copy, erase, state}, keyval);
}

int tutti_create_win_keyval(void *copy, void *erase, int *keyval, MPI_Aint state) {
	return PMPIX_Fortran_Win_create_keyval(copier(copy, copy_attribute), erase_attribute, &(struct keyval){copy, erase, state}, keyval);
}

int tutti_create_mpi1_keyval(void *copy, void *erase, int *keyval, int state) {
	return PMPIX_Fortran_Comm_create_keyval(copier(copy, copy_mpi1_attribute), erase_attribute, &(struct keyval){copy, erase, state}, keyval);
}

// Generalized requests

struct grequest {
	void (*query)(MPI_Aint *state, MPI_Status *status, int *ierror);
	void (*release)(MPI_Aint *state, int *ierror);
	void (*cancel)(MPI_Aint *state, int *complete, int *ierror);
	MPI_Aint state;
};

static int query_grequest(void *data, MPI_Status *status) {
	struct grequest *g = data;
	int code = MPI_SUCCESS;
	g->query(&g->state, status, &code);
	return code;
}

static int release_grequest(void *data) {
	struct grequest *g = data;
	int code = MPI_SUCCESS;
	g->release(&g->state, &code);
	free(g);
	return code;
}

static int cancel_grequest(void *data, int complete) {
	struct grequest *g = data;
	int code = MPI_SUCCESS;
	g->cancel(&g->state, &complete, &code);
	return code;
}

int tutti_start_grequest(void *query, void *release, void *cancel, MPI_Aint state, MPI_Request *request) {
	struct grequest *g = tutti_allocate(1, sizeof *g);
	*g = (struct grequest){query, release, cancel, state};
	int code = PMPI_Grequest_start(query_grequest, release_grequest, cancel_grequest, g, request);
	if (code != MPI_SUCCESS)
		free(g);
	return code;
}

// Data representations. A count that is an INTEGER is the first bytes of the large one.

typedef void conversion(void *user, int *type, MPI_Count *count, void *file, MPI_Offset *position, MPI_Aint *state, int *ierror);

// Only its address matters.
void mpi_conversion_fn_null_(void *user, int *type, MPI_Count *count, void *file, MPI_Offset *position, MPI_Aint *state, int *ierror) {
	*ierror = MPI_ERR_CONVERSION;
}

ALIAS(mpi_conversion_fn_null_c_, mpi_conversion_fn_null_);

struct datarep {
	conversion *read, *write;
	void (*extent)(int *type, MPI_Aint *extent, MPI_Aint *state, int *ierror);
	MPI_Aint state;
};

static int convert(conversion *function, void *user, MPI_Datatype type, MPI_Count count, void *file, MPI_Offset position, MPI_Aint state) {
	int code = MPI_SUCCESS;
	function(user, &(int){number(type)}, &count, file, &position, &state, &code);
	return code;
}

#define CONVERTER(name, function, count_type) \
	static int name(void *user, MPI_Datatype type, count_type count, void *file, MPI_Offset position, void *data) { \
		struct datarep *d = data; \
		return convert(d->function, user, type, count, file, position, d->state); \
	}

CONVERTER(read_data, read, int)
CONVERTER(write_data, write, int)
CONVERTER(read_large_data, read, MPI_Count)
CONVERTER(write_large_data, write, MPI_Count)

static int extent_in_file(MPI_Datatype type, MPI_Aint *extent, void *data) {
	struct datarep *d = data;
	int code = MPI_SUCCESS;
	d->extent(&(int){number(type)}, extent, &(MPI_Aint){d->state}, &code);
	return code;
}

static void *converter(void *function, void *through) {
	return function == mpi_conversion_fn_null_ || function == mpi_conversion_fn_null_c_ ? NULL : through;
}

// A representation that has been registered stays for ever.
static int register_datarep(const char *name, struct datarep functions, bool large) {
	struct datarep *d = tutti_allocate(1, sizeof *d);
	*d = functions;
	int code = large ? PMPI_Register_datarep_c(name, converter(d->read, read_large_data), converter(d->write, write_large_data), extent_in_file, d)
			 : PMPI_Register_datarep(name, converter(d->read, read_data), converter(d->write, write_data), extent_in_file, d);
	if (code != MPI_SUCCESS)
		free(d);
	return code;
}

int tutti_register_datarep(const char *name, void *read, void *write, void *extent, MPI_Aint state) {
	return register_datarep(name, (struct datarep){read, write, extent, state}, false);
}

int tutti_register_datarep_c(const char *name, void *read, void *write, void *extent, MPI_Aint state) {
	return register_datarep(name, (struct datarep){read, write, extent, state}, true);
}
