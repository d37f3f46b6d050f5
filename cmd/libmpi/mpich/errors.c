// Error handlers, and the errors of the layer's own.

#include "layer.h"

// The handler of the call that is returning.
static __thread struct pending {
	struct callback *handler;
	uintptr_t object;
	int code;
} pending __attribute__((tls_model("initial-exec")));

int tutti_handle_error(struct call *call, int result) {
	pending = (struct pending){(struct callback *)call->handler, call->object, call->code};
	return result;
}

// run_file_handler and run_handler return the code, which a handler may change.
static int run_file_handler(const struct callback *c, MPI_File file, int code) {
	if (c->extended)
		((void (*)(MPI_File, int, void *))c->function)(file, code, c->state);
	else
		((void (*)(MPI_File *, int *, ...))c->function)(&file, &code, NULL);
	return code;
}

static int run_handler(const struct callback *c, int object, int code) {
	if (c->extended)
		((void (*)(int, int, void *))c->function)(object, code, c->state);
	else
		((void (*)(int *, int *, ...))c->function)(&object, &code, NULL);
	return code;
}

// The C++ library would call the handler again for a code that came back.
static int run_cxx_handler(const struct callback *c, void *object, int code) {
	int kind = c->use == FOR_COMM ? 0 : c->use == FOR_FILE ? 1 : 2;
	((void (*)(int, void *, int *, void *))c->cxx_caller)(kind, object, &code, c->function);
	return MPI_SUCCESS;
}

static int run_pending(void) {
	struct callback *c = pending.handler;
	void *of = (void *)pending.object;
	int code = code_out(pending.code);
	pending.handler = NULL;
	if (c->use == FOR_FILE) {
		MPI_File file = file_out(of);
		return c->cxx_caller ? run_cxx_handler(c, &file, code) : run_file_handler(c, file, code);
	}
	int object = c->use == FOR_COMM ? comm_out(of) : c->use == FOR_WIN ? win_out(of) : session_out(of);
	return c->cxx_caller ? run_cxx_handler(c, &object, code) : run_handler(c, object, code);
}

int failure(int code) { return pending.handler ? run_pending() : code_out(code); }

int pending_code(int result) {
	if (result == MPI_SUCCESS && pending.handler)
		run_pending();
	return result;
}

int refuse(void *caller, const char *function, MPI_Comm comm, int class, const char *why) {
	ENTER_FOR(caller, tutti_refusal_number, W(comm), W(function), class, W(why));
	return class;
}

int lacking(void *caller, const char *function, int comm) {
	return outcome(refuse(caller, function, comm_in(comm), MPI_ERR_UNSUPPORTED_OPERATION, "Tutti does not have this extension"));
}

// An object keeps its handler after the handle is freed. So an extended one stays, and its destructor is never called.
static int created(int result, struct callback *c, MPI_Errhandler made, int *errhandler) {
	if (result == MPI_SUCCESS) {
		swap_record(slot_key(W(made)), c);
		*errhandler = errhandler_out(made);
	} else if (c && c->extended) {
		free(c);
	}
	return outcome(result);
}

#define CREATE(function, making)                                                    \
	struct callback *c = making;                                                \
	BEFORE_RESULT(errhandler, MPI_Errhandler, errhandler);                      \
	int result = standard_##function(CALLER, (void *)c, errhandler_);           \
	return created(result, c, errhandler_value, errhandler)

#define CONSTRUCTORS(Kind, use)                                                                                                   \
	EXPORT(int, MPI_##Kind##_create_errhandler, (void *function, int *errhandler)) {                                          \
		CREATE(Kind##_create_errhandler, plain_callback(use, function));                                                  \
	}                                                                                                                         \
	EXPORT(int, MPIX_##Kind##_create_errhandler_x, (void *function, void (*destructor)(void *), void *state, int *errhandler)) { \
		CREATE(Kind##_create_errhandler, extended_callback(use, function, destructor, state));                            \
	}

CONSTRUCTORS(Comm, FOR_COMM)
CONSTRUCTORS(Win, FOR_WIN)
CONSTRUCTORS(File, FOR_FILE)
CONSTRUCTORS(Session, FOR_SESSION)

EXPORT(int, MPI_Errhandler_create, (void *function, int *errhandler)) { CREATE(Errhandler_create, plain_callback(FOR_COMM, function)); }

VISIBLE void MPII_Errhandler_set_cxx(int errhandler, void *caller) {
	struct callback *c = find_record(slot_key(W(errhandler_in(errhandler))));
	if (c)
		c->cxx_caller = caller;
}
