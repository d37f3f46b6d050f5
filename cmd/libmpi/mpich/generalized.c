// Generalized requests.

#include "layer.h"

// It lasts until the core calls its free function.
struct generalized {
	void *query, *free, *cancel, *state;
	bool fortran; // whose callbacks take pointers, and store their code
};

static int query(struct generalized *g, MPI_Status *status) {
	if (!g->query)
		return MPI_SUCCESS;
	struct status theirs = {0};
	int code = MPI_SUCCESS;
	status_out(&theirs, status);
	if (g->fortran)
		((void (*)(void *, struct status *, int *))g->query)(g->state, &theirs, &code);
	else
		code = ((int (*)(void *, struct status *))g->query)(g->state, &theirs);
	status_in(status, &theirs);
	return code_in(code);
}

static int release(struct generalized *g) {
	int code = MPI_SUCCESS;
	if (g->free && g->fortran)
		((void (*)(void *, int *))g->free)(g->state, &code);
	else if (g->free)
		code = ((int (*)(void *))g->free)(g->state);
	free(g);
	return code_in(code);
}

static int cancel(struct generalized *g, int complete) {
	int code = MPI_SUCCESS;
	if (g->cancel && g->fortran)
		((void (*)(void *, int *, int *))g->cancel)(g->state, &complete, &code);
	else if (g->cancel)
		code = ((int (*)(void *, int))g->cancel)(g->state, complete);
	return code_in(code);
}

EXPORT(int, MPI_Grequest_start, (void *query_function, void *free_function, void *cancel_function, void *state, int *request)) {
	struct generalized *g = allocate(sizeof *g);
	*g = (struct generalized){query_function, free_function, cancel_function, state};
	BEFORE_RESULT(request, MPI_Request, request);
	int result = standard_Grequest_start(CALLER, (void *)query, (void *)release, (void *)cancel, g, request_);
	if (result == MPI_SUCCESS)
		swap_record(slot_key(W(request_value)), g);
	else
		free(g);
	AFTER_RESULT(request, request);
	return outcome(result);
}

// MPICH's Fortran library calls it on a request that it has just started.
VISIBLE void MPII_Grequest_set_lang_f77(int request) {
	struct generalized *g = find_record(slot_key(W(request_in(request))));
	if (g)
		g->fortran = true;
}
