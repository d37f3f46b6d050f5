// Array sections as buffers of mpi_f08. Where a count and a datatype describe a buffer, the core makes another datatype
// that skips the gaps. The blocks and the ops of a collective need more than that can say, so there a copy stands in.

#include "bindings.h"

// abi.section. A contiguous array has a rank of 0.
struct section {
	ptrdiff_t run, rank;
	struct axis {
		ptrdiff_t count, stride;
	} axes[MAX_RANK];
};

struct held {
	struct held *next;
	MPI_Datatype type; // or else the rest

	struct section section;
	char *base;
	size_t bytes;
	// Only the bytes in which the copy differs from the original go back. The others may belong to another
	// operation, or to the program. A copy that is only read has no original.
	char *copy, *original;
};

struct descriptor *tutti_translate(struct descriptor *to, const struct c_descriptor *from) {
	enum { DERIVED_TYPE = 5 };
	to->base = from->base;
	to->element_bytes = from->element_bytes;
	to->offset = to->version = to->attribute = 0;
	to->rank = from->rank;
	to->type = DERIVED_TYPE;
	to->span = 1;
	for (int i = 0; i < from->rank; i++) {
		to->axes[i].stride = from->axes[i].stride;
		to->axes[i].first = 0;
		to->axes[i].last = from->axes[i].count - 1;
	}
	return to;
}

// describe reports whether an array has gaps. One that is empty, or of assumed size, has none.
static inline bool describe(struct section *s, const struct descriptor *array) {
	s->run = array->element_bytes;
	s->rank = 0;
	for (int i = 0; i < array->rank; i++) {
		struct axis a = {array->axes[i].last - array->axes[i].first + 1, array->axes[i].stride * array->span};
		if (a.count <= 0)
			return false;
		if (s->rank == 0 && a.stride == s->run)
			s->run *= a.count;
		else if (a.count > 1)
			s->axes[s->rank++] = a;
	}
	return s->rank > 0 && s->run > 0;
}

bool tutti_is_contiguous(const struct descriptor *array) {
	struct section s;
	return !describe(&s, array);
}

int tutti_refuse_section(int object, const char *call, void *caller) {
	tutti_caller = caller;
	return PMPIX_Fortran_Refuse_buffer(object, call, "the memory of a window must be contiguous, and this array section is not");
}

// each_run visits the contiguous parts of a section, each with its offset in the copy.
static inline void each_run(struct held *h, void (*visit)(struct held *, char *run, size_t offset)) {
	const struct section *s = &h->section;
	ptrdiff_t index[MAX_RANK] = {0};
	char *run = h->base;
	for (size_t offset = 0; offset < h->bytes; offset += s->run) {
		visit(h, run, offset);
		for (int i = 0; i < s->rank; i++) {
			run += s->axes[i].stride;
			if (++index[i] < s->axes[i].count)
				break;
			run -= s->axes[i].count * s->axes[i].stride;
			index[i] = 0;
		}
	}
}

static void load_run(struct held *h, char *run, size_t offset) { memcpy(h->copy + offset, run, h->section.run); }

static void store_run(struct held *h, char *run, size_t offset) {
	char *copy = h->copy + offset, *original = h->original + offset, unchanged;
	for (ptrdiff_t i = 0, n = h->section.run; i < n; i++)
		*(copy[i] != original[i] ? run + i : &unchanged) = copy[i];
}

static void load(struct held *h) {
	each_run(h, load_run);
	if (h->original)
		memcpy(h->original, h->copy, h->bytes);
}

static void store(struct held *h) {
	if (h->original) {
		each_run(h, store_run);
		memcpy(h->original, h->copy, h->bytes);
	}
}

static struct held *hold(struct held **list) {
	struct held *h = tutti_allocate(1, sizeof *h);
	h->next = *list;
	return *list = h;
}

void *tutti_stage(struct held **held, const struct descriptor *array, enum use use) {
	struct section s;
	if (!describe(&s, array))
		return c_buffer(array->base);
	struct held *h = hold(held);
	h->section = s;
	h->base = array->base;
	h->bytes = s.run;
	for (int i = 0; i < s.rank; i++)
		h->bytes *= s.axes[i].count;
	h->copy = tutti_allocate(h->bytes, 1);
	h->original = use == WRITTEN ? tutti_allocate(h->bytes, 1) : NULL;
	load(h);
	PMPIX_Fortran_Bound_copy(h->copy, h->bytes);
	return h->copy;
}

void *tutti_lay_out(struct held **held, const struct descriptor *array, enum use use, int partitions, MPI_Count *count, MPI_Datatype *type) {
	struct section s;
	if (!describe(&s, array))
		return c_buffer(array->base);
	MPI_Datatype made = *type;
	PMPIX_Fortran_Type_create_section(&s, partitions, *count, *type, use != IN_PLACE_ONLY, &made);
	if (made == *type)
		return array->base;
	if (made == MPI_DATATYPE_NULL)
		return tutti_stage(held, array, use);
	*type = hold(held)->type = made;
	*count = 1;
	return array->base;
}

// As the core's requestStarts and those after it.
enum event { STARTS, IS_COMPLETE, RELEASED };

static void follow(struct held *list, enum event event) {
	for (struct held *h = list, *next; h; h = next) {
		next = h->next;
		switch (event) {
		case STARTS:
			load(h);
			break;
		case IS_COMPLETE:
			store(h);
			break;
		case RELEASED:
			if (h->type)
				PMPI_Type_free(&h->type);
			free(h->copy);
			free(h->original);
			free(h);
		}
	}
}

// The core checks a call's counts against the size of a copy only while the call lasts.
static void forget_bounds(struct held *list) {
	for (struct held *h = list; h; h = h->next)
		if (h->copy)
			PMPIX_Fortran_Bound_copy(h->copy, 0);
}

void tutti_let_go(struct held *held) {
	forget_bounds(held);
	follow(held, IS_COMPLETE);
	follow(held, RELEASED);
}

void tutti_hand_over(struct held *held, int code, MPI_Request request) {
	forget_bounds(held);
	if (code == MPI_SUCCESS)
		PMPIX_Fortran_Request_watch(request, follow, held);
	else
		follow(held, RELEASED);
}
