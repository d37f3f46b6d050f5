// The rules for an operation when it is posted, and when it ends.
#include "strict.h"

#define KNOWN_FLAGS \
	(FI_COMPLETION | FI_INJECT | FI_MORE | FI_REMOTE_CQ_DATA | FI_INJECT_COMPLETE | FI_TRANSMIT_COMPLETE | FI_DELIVERY_COMPLETE | \
	 DEFAULT_FLAGS | SILENT)

enum { CONTEXT_SIZE = sizeof(struct fi_context2), FUTILE_RETRIES = 1000000 };

const uint64_t flags_of[] = {
	[SEND] = FI_MSG | FI_SEND,
	[RECEIVE] = FI_MSG | FI_RECV,
	[READ] = FI_RMA | FI_READ,
	[WRITE] = FI_RMA | FI_WRITE,
	[ATOMIC] = FI_ATOMIC | FI_WRITE,
	[FETCH] = FI_ATOMIC | FI_READ,
	[COMPARE] = FI_ATOMIC | FI_READ,
};

static void check_limits(struct domain *d, const struct header *h)
{
	REQUIRE(d->enabled, "an operation before fi_enable");
	REQUIRE(!(flags_of[h->kind] & ~d->caps), "an operation needs the capabilities %#lx, which were not asked for", flags_of[h->kind] & ~d->caps);
	REQUIRE(!(h->flags & ~KNOWN_FLAGS), "an operation has the flags %#llx, which are not offered", h->flags & ~KNOWN_FLAGS);

	size_t prefix = h->kind == SEND || h->kind == RECEIVE ? d->settings.prefix : 0;
	REQUIRE(h->length >= prefix, "a message of %lu bytes has no room for the prefix (FI_MSG_PREFIX)", h->length);
	size_t payload = h->length - prefix;
	REQUIRE(h->kind == RECEIVE || payload <= d->settings.max_msg, "%zu bytes exceed max_msg_size", payload);
	REQUIRE(!(h->flags & FI_INJECT) || payload <= d->settings.inject, "%zu bytes exceed inject_size", payload);
	if (h->kind >= ATOMIC) {
		size_t count;
		REQUIRE(atomic_limit(d, h->kind, h->datatype, h->op, &count) == 0, "the atomic operation %d on datatype %d is not offered", h->op,
			h->datatype);
		REQUIRE(h->length && h->length <= ATOMIC_BYTES, "an atomic's count is not between 1 and %zu", count);
	}
}

static void check_buffers(struct domain *d, struct operation *o)
{
	if (o->header.flags & FI_INJECT)
		o->source.region = NULL;
	else
		check_buffer(d, &o->source, o->header.kind == SEND ? FI_SEND : FI_WRITE);
	check_buffer(d, &o->compare, FI_WRITE);
	check_buffer(d, &o->result, o->header.kind == RECEIVE ? FI_RECV : FI_READ);
}

static void check_context(struct domain *d, const struct operation *o)
{
	REQUIRE(o->context, "an operation has no context (FI_CONTEXT2)");
	for (struct operation *other = d->operations; other; other = other->next)
		REQUIRE(!other->reported || labs((char *)other->context - (char *)o->context) >= CONTEXT_SIZE,
			"the context %p overlaps that of a pending operation (FI_CONTEXT2)", o->context);
}

// has_room reports whether the queue takes an operation now. After one refusal, nothing is sent until the CQ is read.
static bool has_room(struct domain *d, bool receive)
{
	size_t used = 0;
	for (struct operation *o = d->operations; o; o = o->next)
		used += (o->header.kind == RECEIVE) == receive;
	bool unlucky = d->settings.again && draw(d, d->settings.again) == 0;
	if (receive)
		return !unlucky && used < d->settings.rx_size;
	d->tx_stalled |= unlucky || used >= d->settings.tx_size;
	return !d->tx_stalled;
}

// connected refuses the first operation for each peer, as rxm does.
static bool connected(struct domain *d, struct operation *o)
{
	struct peer *peer = find_peer(d, o->peer);
	o->link = peer->link;
	if (!peer->link)
		peer->link = wire_connect(d, &peer->name);
	return o->link;
}

ssize_t post(struct fid_ep *ep, struct operation given)
{
	ENTER(ep, ep);
	struct header *h = &given.header;
	bool receive = h->kind == RECEIVE;
	if (h->flags & DEFAULT_FLAGS)
		h->flags |= receive ? d->rx_flags : d->tx_flags;
	given.reported = !(h->flags & SILENT) && (h->flags & FI_COMPLETION || !(d->selective & (receive ? FI_RECV : FI_TRANSMIT)));
	check_limits(d, h);
	check_buffers(d, &given);
	if (given.reported)
		check_context(d, &given);
	if ((!receive && !connected(d, &given)) || !has_room(d, receive)) {
		REQUIRE(++d->refusals < FUTILE_RETRIES, "FI_EAGAIN is retried without reading the CQ (FI_PROGRESS_MANUAL)");
		return -FI_EAGAIN;
	}

	struct operation *o = allocate(sizeof *o);
	*o = given;
	o->state = receive ? WAITING : QUEUED;
	o->header.id = ++d->last_id;
	o->header.order = d->order;
	o->delay = draw(d, 4) ? 0 : 1 + draw(d, 3);
	if (o->reported)
		memset(o->context, SCRIBBLE, CONTEXT_SIZE);
	if (receive)
		memset(o->result.start, SCRIBBLE, d->settings.prefix);
	if (h->kind == SEND) {
		if (!(h->flags & FI_INJECT))
			memset(o->source.start, SCRIBBLE, d->settings.prefix);
		o->source.start += d->settings.prefix;
		o->source.length -= d->settings.prefix;
	}
	if (o->source.length && (h->kind == SEND || h->flags & FI_INJECT))
		o->copy = memcpy(allocate(o->source.length), o->source.start, o->source.length);
	APPEND(d->operations, o);
	return 0;
}

void discard(struct domain *d, struct operation *o)
{
	REMOVE(d->operations, o);
	free(o->copy);
	free(o->answer);
	free(o);
}

// complete puts an operation in the CQ. One that fails goes there even if it asked for no completion.
void complete(struct domain *d, struct operation *o, int error)
{
	o->state = DONE;
	o->error = error;
	if (!o->reported && !error) {
		hand_back(d, o);
		return;
	}
	size_t entries = 0;
	for (o = d->operations; o; o = o->next)
		entries += o->state == DONE && o->reported;
	REQUIRE(entries <= d->cq_attr.size, "the CQ of %zu entries was overrun", d->cq_attr.size);
}

// hand_back ends an operation. Its result appears only now, the last moment that is allowed.
void hand_back(struct domain *d, struct operation *o)
{
	for (size_t i = 0; o->reported && i < CONTEXT_SIZE; i++)
		REQUIRE(((unsigned char *)o->context)[i] == SCRIBBLE, "the context %p was written before its completion (FI_CONTEXT2)", o->context);
	if (o->reported && o->copy && !(o->header.flags & FI_INJECT))
		REQUIRE(memcmp(o->copy, o->source.start, o->source.length) == 0, "a send's buffer was written before its completion");
	if (o->answer && o->answer->header.size) {
		size_t prefix = o->header.kind == RECEIVE ? d->settings.prefix : 0;
		if (o->result.region)
			check_pinned(o->result.region);
		memcpy(o->result.start + prefix, o->answer->data, MIN(o->answer->header.size, o->result.length - prefix));
	}
	discard(d, o);
}
