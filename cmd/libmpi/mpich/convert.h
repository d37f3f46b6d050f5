// Converting arguments and results. The BEFORE and AFTER macros go round a call, which gets NAME_ in place of NAME.

// A handle that the core has made is a kind, a generation and an index, as in internal/abi. MPICH's has two bits that
// are 2 or 3 unless it is builtin, and then four of its kind, which some tools look at. The other bits hold the core's.
enum { INDEX = (1 << 24) - 1, GENERATION = 7 << 24, KIND_SHIFT = 27, LOW_BITS = (1 << 26) - 1, PREDEFINED = 0x300 };
#define MADE 0x80000000u
#define MPICH_KIND 0x3c000000u

// The index is inverted, since the first few direct datatypes are the predefined pairs.
static inline uintptr_t made_in(uint32_t h, uint32_t null, uint32_t kind) {
	if ((h & (MADE | MPICH_KIND)) == (MADE | null))
		return (kind << KIND_SHIFT | (h >> 30 & 1) << 26 | (h & LOW_BITS)) ^ INDEX;
	return h < PREDEFINED || h >> KIND_SHIFT == kind ? h | MADE : h; // which the core refuses
}

static inline uint32_t made_out(uint32_t h, uint32_t null, uint32_t kind) {
	return h >> KIND_SHIFT == kind ? (MADE | (h >> 26 & 1) << 30 | null | (h & LOW_BITS)) ^ INDEX : h;
}

#include "conversions.h"

static inline MPI_File file_in(MPI_File file) { return file ? file : MPI_FILE_NULL; }
static inline MPI_File file_out(MPI_File file) { return file == MPI_FILE_NULL ? NULL : file; }

static inline void *address_in(const void *address) { return (void *)buffer_in((intptr_t)address); }

// The codes that a program adds follow MPI_ERR_LASTCODE. All from there on are rotated, so that any int that a callback returns comes back.
enum { ADDED_SHIFT = MPICH_MPI_ERR_LASTCODE - MPI_ERR_LASTCODE, ROTATED = INT_MAX - MPI_ERR_LASTCODE + 1 };

static inline int code_in(int code) {
	return code < MPI_ERR_LASTCODE ? class_in(code) : code >= MPICH_MPI_ERR_LASTCODE ? code - ADDED_SHIFT : code + (ROTATED - ADDED_SHIFT);
}

static inline int code_out(int code) {
	return code < MPI_ERR_LASTCODE ? class_out(code) : code <= INT_MAX - ADDED_SHIFT ? code + ADDED_SHIFT : code - (ROTATED - ADDED_SHIFT);
}

// MPICH's MPI_Status.
struct status {
	int count_lo, count_hi_and_cancelled, MPI_SOURCE, MPI_TAG, MPI_ERROR;
};

// The core's fields of MPI_internal.
enum { CANCELLED, LOW_BYTES, HIGH_BYTES };

// No result is UNSET, so what still has that value after a call is left alone.
enum { UNSET = INT_MIN };

static inline void unset_status(MPI_Status *s) { s->MPI_ERROR = s->MPI_internal[CANCELLED] = UNSET; }

static inline void status_in(MPI_Status *to, const struct status *from) {
	unsigned high = from->count_hi_and_cancelled;
	*to = (MPI_Status){rank_in(from->MPI_SOURCE), tag_in(from->MPI_TAG), code_in(from->MPI_ERROR), {high & 1, from->count_lo, high >> 1}};
}

static inline void status_out(struct status *to, const MPI_Status *from) {
	if (from->MPI_internal[CANCELLED] != UNSET) {
		to->count_lo = from->MPI_internal[LOW_BYTES];
		to->count_hi_and_cancelled = (unsigned)from->MPI_internal[HIGH_BYTES] << 1 | (from->MPI_internal[CANCELLED] != 0);
		to->MPI_SOURCE = rank_out(from->MPI_SOURCE);
		to->MPI_TAG = tag_out(from->MPI_TAG);
	}
	if (from->MPI_ERROR != UNSET)
		to->MPI_ERROR = from->MPI_ERROR ? code_out(from->MPI_ERROR) : MPI_SUCCESS;
}

// A pointer into the first page, such as MPI_STATUS_IGNORE, reaches the core as NULL.
static inline bool is_memory(const void *p) { return W(p) >= FIRST_PAGE; }

#define STAND_IN(type, name) type name##_value, *name##_ = is_memory(name) ? &name##_value : NULL

#define BEFORE_RESULT(role, type, name) STAND_IN(type, name); name##_value = (type)UNSET
#define AFTER_RESULT(role, name) if (name##_ && name##_value != (__typeof__(name##_value))UNSET) *name = role##_out(name##_value)

// Only a change is stored, as another thread may cancel a request while this one waits for it.
#define BEFORE_REPLACED(role, type, name) STAND_IN(type, name), name##_was = name##_value = name##_ ? role##_in(*name) : 0
#define AFTER_REPLACED(role, name) if (name##_ && name##_value != name##_was) *name = role##_out(name##_value)

#define BEFORE_RESULT_STATUS(role, type, name) STAND_IN(type, name); unset_status(&name##_value)
#define AFTER_RESULT_STATUS(role, name) if (name##_) status_out(name, name##_)
#define BEFORE_GIVEN_STATUS(role, type, name) STAND_IN(type, name); if (name##_) status_in(name##_, name)
#define AFTER_GIVEN_STATUS(role, name)
#define BEFORE_REPLACED_STATUS BEFORE_GIVEN_STATUS
#define AFTER_REPLACED_STATUS AFTER_RESULT_STATUS

#define BEFORE_TEXT(limit, type, name) char name##_value[limit], *name##_ = is_memory(name) ? name##_value : NULL
#define AFTER_TEXT(limit, name) if (result == MPI_SUCCESS) cut_text(name, name##_value, MPICH_##limit)

static inline void cut_text(char *to, const char *from, size_t room) {
	size_t length = strnlen(from, room - 1);
	memcpy(to, from, length);
	to[length] = 0;
}

// The core reads an array only during the call, also if its operation goes on. A short one lies on the stack.
enum { SHORT_ARRAY = 64 };
void *allocate(size_t bytes);

#define OPEN_ARRAY(type, name, length)                                 \
	int64_t name##_length = is_memory(name) ? (length) : 0;        \
	type name##_room[SHORT_ARRAY], *name##_ = !is_memory(name) ? NULL : \
		name##_length <= SHORT_ARRAY ? name##_room : allocate(name##_length * sizeof(type))
#define EACH(name) for (int64_t i = 0; i < name##_length; i++)
#define CLOSE_ARRAY(name) name##_length > SHORT_ARRAY ? free(name##_) : (void)0

#define BEFORE_ARRAY(role, type, name, length) OPEN_ARRAY(type, name, length); EACH(name) name##_[i] = role##_in(name[i])
#define AFTER_ARRAY(role, name) CLOSE_ARRAY(name)

// A call can only make a request null.
#define BEFORE_REPLACED_ARRAY BEFORE_ARRAY
#define AFTER_REPLACED_ARRAY(role, name) \
	EACH(name) { if (name##_[i] == MPI_REQUEST_NULL) name[i] = MPICH_MPI_REQUEST_NULL; } CLOSE_ARRAY(name)

#define BEFORE_RESULTS(role, type, name, length) OPEN_ARRAY(type, name, length); EACH(name) name##_[i] = (type)UNSET
#define AFTER_RESULTS(role, name) \
	EACH(name) { if (name##_[i] != (__typeof__(*name##_))UNSET) name[i] = role##_out(name##_[i]); } CLOSE_ARRAY(name)

#define BEFORE_RESULTS_STATUS(role, type, name, length) OPEN_ARRAY(type, name, length); EACH(name) unset_status(&name##_[i])
#define AFTER_RESULTS_STATUS(role, name) EACH(name) status_out(&name[i], &name##_[i]); CLOSE_ARRAY(name)
