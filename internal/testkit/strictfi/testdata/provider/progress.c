// Moves operations along, in as little order as was asked for. Each is a request and a reply.
#include "strict.h"

#include <sys/timerfd.h>
#include <time.h>

static bool reads(const struct header *h)
{
	return h->kind == FETCH || h->kind == COMPARE;
}

static bool writes(const struct header *h)
{
	return h->kind >= ATOMIC && h->op != FI_ATOMIC_READ;
}

// must_follow reports whether the client was promised an order between two requests to one peer.
static bool must_follow(const struct domain *d, const struct header *later, const struct header *earlier)
{
	uint64_t orders = 0;
	if (later->kind == SEND && earlier->kind == SEND)
		orders |= FI_ORDER_SAS;
	if (reads(later) && reads(earlier))
		orders |= FI_ORDER_ATOMIC_RAR;
	if (later->length <= d->settings.order_size && earlier->length <= d->settings.order_size) {
		orders |= reads(later) && writes(earlier) ? FI_ORDER_ATOMIC_RAW : 0;
		orders |= writes(later) && reads(earlier) ? FI_ORDER_ATOMIC_WAR : 0;
		orders |= writes(later) && writes(earlier) ? FI_ORDER_ATOMIC_WAW : 0;
	}
	return orders & later->order;
}

static bool may_leave(const struct domain *d, const struct operation *o)
{
	for (const struct operation *earlier = d->operations; earlier != o; earlier = earlier->next)
		if (earlier->state == QUEUED && earlier->link == o->link && must_follow(d, &o->header, &earlier->header))
			return false;
	return true;
}

// launch reads the client's buffers only now, so one that was reused too early sends the wrong bytes.
static void launch(struct domain *d, struct operation *o)
{
	o->state = WAITING;
	if (o->link->fd < 0) {
		lose(d, o->link);
		return;
	}
	struct peer *peer = find_peer(d, o->peer);
	if (d->settings.lose_first && !d->heard && !peer->tried) {
		peer->tried = true;
		complete(d, o, d->settings.lose_first == 2 ? FI_ECONNRESET : 0);
		return;
	}
	if (o->source.region)
		check_pinned(o->source.region);
	o->header.size = o->source.length + o->compare.length;
	struct packet *p = new_packet(o->header);
	if (o->source.length)
		memcpy(p->data, o->copy ?: o->source.start, o->source.length);
	if (o->compare.length)
		memcpy(p->data + o->source.length, o->compare.start, o->compare.length);
	wire_queue(o->link, p);
}

// lose fails what waits for a peer that has gone.
void lose(struct domain *d, struct link *l)
{
	for (struct operation *o = d->operations; o && d->settings.death_errors; o = o->next)
		if (o->link == l && o->state == WAITING)
			complete(d, o, FI_EHOSTUNREACH);
}

static void reply(const struct packet *request, int error, const char *data, size_t size)
{
	struct packet *p = new_packet((struct header){.kind = REPLY, .id = request->header.id, .error = error, .size = size});
	if (size)
		memcpy(p->data, data, size);
	wire_queue(request->from, p);
}

static uint64_t now(void)
{
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000000000ULL + t.tv_nsec;
}

static void store(const struct packet *p, char *target)
{
	if (p->header.kind == WRITE)
		memcpy(target, p->data, p->header.size);
	else if (p->header.kind != READ)
		apply_atomic(p, target);
}

// land_held stores the held writes that a request must follow, or without one those that are due.
static void land_held(struct domain *d, const struct packet *request)
{
	if (!d->held)
		return;
	uint64_t time = now(), next_due = 0;
	for (struct packet **at = &d->held, *p; (p = *at);) {
		if (request ? p->from == request->from && must_follow(d, &request->header, &p->header) : p->due <= time) {
			store(p, find_remote(d, &p->header));
			*at = p->next;
			free(p);
		} else {
			next_due = next_due ? MIN(next_due, p->due) : p->due;
			at = &p->next;
		}
	}
	struct itimerspec alarm = {.it_value = {next_due / 1000000000, next_due % 1000000000}};
	must(timerfd_settime(d->timer, TFD_TIMER_ABSTIME, &alarm, NULL), "timerfd_settime");
}

// serve answers a request for memory. A write that did not ask for FI_DELIVERY_COMPLETE lands some time after its reply.
static void serve(struct domain *d, struct packet *p)
{
	struct header *h = &p->header;
	char *target = find_remote(d, h);
	if (!target || (h->kind >= ATOMIC && (uintptr_t)target % datatype_size(h->datatype))) {
		reply(p, target ? FI_EINVAL : FI_EACCES, NULL, 0);
		free(p);
		return;
	}
	land_held(d, p);
	if (h->kind == WRITE && h->flags & FI_REMOTE_CQ_DATA) { // it takes a receive (FI_RX_CQ_DATA), but not its buffer
		store(p, target);
		h->size = 0;
		APPEND(d->unmatched, p);
		return;
	}
	bool fetches = h->kind == READ || reads(h);
	reply(p, 0, target, fetches ? h->length : 0);
	if (fetches || h->flags & FI_DELIVERY_COMPLETE) {
		store(p, target);
		free(p);
		return;
	}
	p->due = now() + d->settings.hold_ms * (500000 + draw(d, 500000));
	p->next = d->held;
	d->held = p;
}

void arrive(struct domain *d, struct packet *p)
{
	if (p->header.kind == SEND) {
		d->heard = true;
		APPEND(d->unmatched, p);
	} else if (p->header.kind == REPLY) {
		struct operation *o = d->operations;
		while (o->header.id != p->header.id)
			o = o->next;
		o->answer = p;
		complete(d, o, p->header.error);
	} else {
		serve(d, p);
	}
}

static struct operation *first_receive(const struct domain *d)
{
	struct operation *o = d->operations;
	while (o && !(o->header.kind == RECEIVE && o->state == WAITING))
		o = o->next;
	return o;
}

// match gives messages to receives. Until then a message keeps its place in the sender's queue, as on verbs.
static void match(struct domain *d)
{
	for (struct operation *o; d->unmatched && (o = first_receive(d));) {
		struct packet *p = d->unmatched;
		d->unmatched = p->next;
		reply(p, 0, NULL, 0);
		o->answer = p;
		complete(d, o, p->header.size > o->result.length - d->settings.prefix ? FI_ETRUNC : 0);
	}
}

void progress(struct domain *d)
{
	d->refusals = 0;
	d->tx_stalled = false;
	if (!d->enabled)
		return;
	wire_read(d);
	land_held(d, NULL);
	match(d);
	for (struct operation *o = d->operations, *next; o; o = next) {
		next = o->next; // an injection that is lost is freed
		if (o->state == QUEUED && o->delay)
			o->delay--;
		else if (o->state == QUEUED && may_leave(d, o))
			launch(d, o);
	}
	wire_write(d);
}

// has_work reports whether a CQ call has something to do that no socket or timer announces.
bool has_work(const struct domain *d)
{
	for (const struct operation *o = d->operations; o; o = o->next)
		if (o->state != WAITING)
			return true;
	return d->unmatched && first_receive(d);
}
