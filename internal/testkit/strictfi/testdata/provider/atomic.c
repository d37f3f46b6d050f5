// Atomic operations. Like a network card's, they are atomic to each other, but not to the processor's.
#include "strict.h"

size_t datatype_size(enum fi_datatype datatype)
{
	static const size_t sizes[] = {
		[FI_INT8] = 1,	 [FI_UINT8] = 1, [FI_INT16] = 2,  [FI_UINT16] = 2, [FI_INT32] = 4,
		[FI_UINT32] = 4, [FI_INT64] = 8, [FI_UINT64] = 8, [FI_FLOAT] = 4,  [FI_DOUBLE] = 8,
	};
	return datatype <= FI_DOUBLE ? sizes[datatype] : 0;
}

// FI_PROD and the wide datatypes are missing, so that a client has to ask.
static bool offered(enum kind kind, enum fi_datatype datatype, enum fi_op op)
{
	switch (op) {
	case FI_MIN:
	case FI_MAX:
	case FI_SUM:
	case FI_ATOMIC_WRITE:
		return kind != COMPARE;
	case FI_LOR:
	case FI_LAND:
	case FI_LXOR:
	case FI_BOR:
	case FI_BAND:
	case FI_BXOR:
		return kind != COMPARE && datatype < FI_FLOAT;
	case FI_ATOMIC_READ:
		return kind == FETCH;
	case FI_CSWAP:
		return kind == COMPARE;
	default:
		return false;
	}
}

int atomic_limit(struct domain *d, enum kind kind, enum fi_datatype datatype, enum fi_op op, size_t *count)
{
	if (!(d->caps & FI_ATOMIC) || !datatype_size(datatype) || !offered(kind, datatype, op))
		return -FI_EOPNOTSUPP;
	*count = ATOMIC_BYTES / datatype_size(datatype);
	return 0;
}

// The sum of integers is unsigned, so that it wraps.
#define APPLY(T, Sum) \
	for (size_t at = 0; at < h->length; at += sizeof(T)) { \
		T *t = (T *)(target + at), s = *(const T *)(p->data + at); \
		switch (h->op) { \
		case FI_MIN: *t = s < *t ? s : *t; break; \
		case FI_MAX: *t = s > *t ? s : *t; break; \
		case FI_SUM: *t = (Sum)*t + (Sum)s; break; \
		case FI_LOR: *t = *t || s; break; \
		case FI_LAND: *t = *t && s; break; \
		case FI_LXOR: *t = !*t != !s; break; \
		case FI_BOR: *t = (uint64_t)*t | (uint64_t)s; break; \
		case FI_BAND: *t = (uint64_t)*t & (uint64_t)s; break; \
		case FI_BXOR: *t = (uint64_t)*t ^ (uint64_t)s; break; \
		case FI_CSWAP: *t = *t == *(const T *)(p->data + h->length + at) ? s : *t; break; \
		default: *t = s; \
		} \
	}

// apply_atomic takes the operands from the packet, where the values to compare follow them.
void apply_atomic(const struct packet *p, char *target)
{
	const struct header *h = &p->header;
	if (h->op == FI_ATOMIC_READ)
		return;
	switch (h->datatype) {
	case FI_INT8: APPLY(int8_t, uint64_t) break;
	case FI_UINT8: APPLY(uint8_t, uint64_t) break;
	case FI_INT16: APPLY(int16_t, uint64_t) break;
	case FI_UINT16: APPLY(uint16_t, uint64_t) break;
	case FI_INT32: APPLY(int32_t, uint64_t) break;
	case FI_UINT32: APPLY(uint32_t, uint64_t) break;
	case FI_INT64: APPLY(int64_t, uint64_t) break;
	case FI_UINT64: APPLY(uint64_t, uint64_t) break;
	case FI_FLOAT: APPLY(float, float) break;
	default: APPLY(double, double)
	}
}
