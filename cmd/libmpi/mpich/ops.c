// The program's own ops.

#include "layer.h"

void tutti_apply_op(void *op, void *in, void *inout, int64_t count, uintptr_t datatype) {
	struct callback *c = op;
	int type = type_out((MPI_Datatype)datatype);
	if (c->extended)
		((void (*)(void *, void *, int64_t, int, void *))c->function)(in, inout, count, type, c->state);
	else if (c->cxx_caller)
		((void (*)(void *, void *, int, int, void *))c->cxx_caller)(in, inout, count, type, c->function);
	else // one that takes an int reads the low half of count
		((void (*)(void *, void *, int64_t *, int *))c->function)(in, inout, &count, &type);
}

static int create(void *caller, struct callback *c, bool large, int commutative, int *op) {
	BEFORE_RESULT(op, MPI_Op, op);
	int result = large ? standard_Op_create_c(caller, (void *)c, commutative, op_) : standard_Op_create(caller, (void *)c, commutative, op_);
	if (result == MPI_SUCCESS)
		swap_record(slot_key(W(*op_)), c);
	else if (c && c->extended)
		free(c);
	AFTER_RESULT(op, op);
	return outcome(result);
}

EXPORT(int, MPI_Op_create, (void *function, int commutative, int *op)) {
	return create(CALLER, plain_callback(FOR_OP, function), false, commutative, op);
}

EXPORT(int, MPI_Op_create_c, (void *function, int commutative, int *op)) {
	return create(CALLER, plain_callback(FOR_OP, function), true, commutative, op);
}

// MPICH's Fortran and C++ libraries narrow the count to an int, so it must fit one.
EXPORT(int, MPIX_Op_create_x, (void *function, void (*destructor)(void *), int commutative, void *state, int *op)) {
	return create(CALLER, extended_callback(FOR_OP, function, destructor, state), false, commutative, op);
}

// callback_of returns NULL for a predefined op.
static struct callback *callback_of(MPI_Op op) { return W(op) < PREDEFINED ? NULL : find_record(slot_key(W(op))); }

VISIBLE void MPII_Op_set_cxx(int op, void *caller) {
	struct callback *c = callback_of(op_in(op));
	if (c)
		c->cxx_caller = caller;
}

MPI_Op lent_op_in(int op) {
	struct callback *c = callback_of(op_in(op));
	if (c)
		c->lent = true;
	return op_in(op);
}

EXPORT(int, MPI_Op_free, (int *op)) {
	BEFORE_REPLACED(op, MPI_Op, op);
	// The record goes first, since another thread may get the slot as soon as it is free.
	struct callback *c = callback_of(op_was);
	if (c)
		swap_record(slot_key(W(op_was)), NULL);
	int result = standard_Op_free(CALLER, op_);
	if (c && result != MPI_SUCCESS) {
		swap_record(slot_key(W(op_was)), c);
	} else if (c && c->extended && !c->lent) {
		if (c->destructor)
			c->destructor(c->state);
		free(c);
	}
	AFTER_REPLACED(op, op);
	return outcome(result);
}
