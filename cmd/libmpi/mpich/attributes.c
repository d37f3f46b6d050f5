// Attributes, also those that MPICH's Fortran and C++ libraries set and copy.

#include "layer.h"

// What an attribute was set as: MPICH's MPIR_Attr_type.
enum form { POINTER, ADDRESS_INTEGER, INTEGER = 3 };

// C reads an integer that Fortran has set through a pointer. So the core has the key of a cell for it, which is no address.
struct cell {
	intptr_t value;
	enum form form;
};

enum { CELL_MARK = 0xa5, MARK_SHIFT = 56 };

static void *store(void *value, enum form form) {
	if (form == POINTER)
		return value;
	struct cell *cell = allocate(sizeof *cell);
	*cell = (struct cell){form == INTEGER ? (int)(intptr_t)value : (intptr_t)value, form};
	uint64_t key = (uint64_t)CELL_MARK << MARK_SHIFT | W(cell);
	swap_record(key, cell);
	return (void *)key;
}

static struct cell *cell_of(void *stored) { return W(stored) >> MARK_SHIFT == CELL_MARK ? find_record(W(stored)) : NULL; }

static void discard(void *stored) {
	if (cell_of(stored))
		free(swap_record(W(stored), NULL));
}

// load returns an attribute as a reader of the given form sees it.
static void *load(void *stored, enum form reader) {
	struct cell *cell = cell_of(stored);
	return !cell ? stored : reader == POINTER ? &cell->value : (void *)cell->value;
}

static enum form form_of(void *stored) {
	struct cell *cell = cell_of(stored);
	return cell ? cell->form : POINTER;
}

typedef int copier(int object, int keyval, void *state, void *value, void **copy, int *keep);
typedef int eraser(int object, int keyval, void *value, void *state);
typedef int copy_proxy(copier *, int object, int keyval, void *state, enum form, void *value, void **copy, int *keep);
typedef int erase_proxy(eraser *, int object, int keyval, enum form, void *value, void *state);

// A keyval's record lasts until the core uses its slot again, by when its last attribute is gone.
struct keyval {
	int (*object_out)(void *);
	copier *copy;
	eraser *erase;
	void *state;
	copy_proxy *copy_by;
	erase_proxy *erase_by;
};

VISIBLE int MPIR_Dup_fn(int object, int keyval, void *state, void *value, void **copy, int *keep) {
	*copy = value;
	*keep = 1;
	return MPI_SUCCESS;
}

static int copy_attribute(void *object, int keyval, struct keyval *k, void *stored, void **copy, int *keep) {
	if (!k->copy)
		return MPI_SUCCESS;
	enum form form = form_of(stored);
	void *value = load(stored, ADDRESS_INTEGER), *seen = load(stored, POINTER), *made = NULL;
	int code;
	if (k->copy_by) {
		code = k->copy_by(k->copy, k->object_out(object), keyval_out(keyval), k->state, form, value, &made, keep);
	} else {
		code = k->copy(k->object_out(object), keyval_out(keyval), k->state, seen, &made, keep);
		// A pointer to the old cell would dangle.
		form = made == seen ? form : POINTER;
		made = made == seen ? value : made;
	}
	if (code == MPI_SUCCESS && *keep)
		*copy = store(made, form);
	return code_in(code);
}

static int erase_attribute(void *object, int keyval, void *stored, struct keyval *k) {
	int code = MPI_SUCCESS;
	if (k->erase && k->erase_by)
		code = k->erase_by(k->erase, k->object_out(object), keyval_out(keyval), form_of(stored), load(stored, ADDRESS_INTEGER), k->state);
	else if (k->erase)
		code = k->erase(k->object_out(object), keyval_out(keyval), load(stored, POINTER), k->state);
	if (code == MPI_SUCCESS)
		discard(stored);
	return code_in(code);
}

static int comm_of(void *object) { return comm_out(object); }
static int type_of(void *object) { return type_out(object); }
static int win_of(void *object) { return win_out(object); }

#define CREATE_KEYVAL(name, object_out)                                                                   \
	EXPORT(int, MPI_##name, (copier *copy, eraser *erase, int *keyval, void *state)) {                \
		struct keyval *k = allocate(sizeof *k);                                                   \
		*k = (struct keyval){object_out, copy, erase, state};                                     \
		BEFORE_RESULT(keyval, int, keyval);                                                       \
		int result = standard_##name(CALLER, (void *)copy_attribute, (void *)erase_attribute, keyval_, k); \
		free(result == MPI_SUCCESS ? swap_record(slot_key(keyval_value), k) : k);                 \
		AFTER_RESULT(keyval, keyval);                                                             \
		return outcome(result);                                                                   \
	}

CREATE_KEYVAL(Comm_create_keyval, comm_of)
CREATE_KEYVAL(Keyval_create, comm_of)
CREATE_KEYVAL(Type_create_keyval, type_of)
CREATE_KEYVAL(Win_create_keyval, win_of)

VISIBLE void MPII_Keyval_set_proxy(int keyval, copy_proxy *copy_by, erase_proxy *erase_by) {
	struct keyval *k = find_record(slot_key((uint32_t)keyval_in(keyval)));
	if (k) {
		k->copy_by = copy_by;
		k->erase_by = erase_by;
	}
}

// Fortran's number for a predefined keyval is one more than C's.
static int either_keyval_in(int keyval) {
	return keyval > MPICH_MPI_TAG_UB && keyval_in(keyval - 1) < PREDEFINED && keyval_in(keyval - 1) > 0 ? keyval_in(keyval - 1) : keyval_in(keyval);
}

// lasting returns a small number in memory that stays.
static const int *lasting(int n) {
	static const int numbers[] = {-3, -2, -1, 0, 1, 2, 3, 4};
	return &numbers[n + 3];
}

// predefined_out converts the value of a predefined attribute, which the core gives as to C.
static const void *predefined_out(int keyval, const void *value, enum form reader) {
	static atomic_int last_used;
	switch (keyval) {
	case MPI_WIN_BASE:
		return value;
	case MPI_WIN_SIZE:
		return reader == POINTER ? value : (void *)*(const MPI_Aint *)value;
	case MPI_HOST:
	case MPI_IO:
		value = *(const int *)value < 0 ? lasting(rank_out(*(const int *)value)) : value;
		break;
	case MPI_WIN_CREATE_FLAVOR:
		value = lasting(flavor_out(*(const int *)value));
		break;
	case MPI_WIN_MODEL:
		value = lasting(model_out(*(const int *)value));
		break;
	case MPI_LASTUSEDCODE:
		last_used = code_out(*(const int *)value);
		value = (const void *)&last_used;
		break;
	}
	return reader == POINTER ? value : (void *)(intptr_t) * (const int *)value;
}

static int got(int result, int keyval, void **value, const int *found, enum form reader) {
	if (result == MPI_SUCCESS && *found)
		*value = keyval < PREDEFINED ? (void *)predefined_out(keyval, *value, reader) : load(*value, reader);
	return outcome(result);
}

static int was_set(int result, void *stored, enum form form) {
	if (result != MPI_SUCCESS && form != POINTER)
		discard(stored);
	return outcome(result);
}

#define GET(name, role, reader) \
	int key = either_keyval_in(keyval); \
	return got(standard_##name(CALLER, role##_in(object), key, value, found), key, value, found, reader)
#define SET(name, role, form) \
	void *stored = store(value, form); \
	return was_set(standard_##name(CALLER, role##_in(object), either_keyval_in(keyval), stored), stored, form)

#define ACCESSORS(Kind, role)                                                                                                     \
	EXPORT(int, MPI_##Kind##_get_attr, (int object, int keyval, void **value, int *found)) { GET(Kind##_get_attr, role, POINTER); } \
	EXPORT(int, MPI_##Kind##_set_attr, (int object, int keyval, void *value)) { SET(Kind##_set_attr, role, POINTER); }         \
	VISIBLE int MPII_##Kind##_get_attr(int object, int keyval, void **value, int *found, enum form form) {                    \
		GET(Kind##_get_attr, role, form);                                                                                 \
	}                                                                                                                         \
	VISIBLE int MPII_##Kind##_set_attr(int object, int keyval, void *value, enum form form) { SET(Kind##_set_attr, role, form); }

ACCESSORS(Comm, comm)
ACCESSORS(Type, type)
ACCESSORS(Win, win)

EXPORT(int, MPI_Attr_get, (int object, int keyval, void **value, int *found)) { GET(Attr_get, comm, POINTER); }
EXPORT(int, MPI_Attr_put, (int object, int keyval, void *value)) { SET(Attr_put, comm, POINTER); }

// MPICH 3 and Intel MPI have this name for it.
VISIBLE int MPII_Comm_get_attr_fort(int object, int keyval, void **value, int *found, enum form form) __attribute__((alias("MPII_Comm_get_attr")));
