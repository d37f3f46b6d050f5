// The completion queue and its wait object.
#include "strict.h"

#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>

enum { DEFAULT_SIZE = 16 };

// pick chooses the next completion: mostly that of the oldest operation, but at times any.
static struct operation *pick(struct domain *d)
{
	struct operation *chosen = NULL;
	uint64_t seen = 0;
	bool any = draw(d, 4) == 0;
	for (struct operation *o = d->operations; o; o = o->next)
		if (o->state == DONE && (++seen == 1 || (any && draw(d, seen) == 0)))
			chosen = o;
	return chosen;
}

// describe returns the longest format of an entry. The others are its beginnings.
static struct fi_cq_tagged_entry describe(const struct domain *d, const struct operation *o)
{
	struct fi_cq_tagged_entry entry = {.op_context = o->context, .flags = flags_of[o->header.kind]};
	if (o->header.kind != RECEIVE || !o->answer)
		return entry;
	const struct header *h = &o->answer->header;
	entry.len = MIN(d->settings.prefix + h->size, o->result.length);
	if (h->kind == WRITE) {
		entry.flags = FI_RMA | FI_REMOTE_WRITE;
		entry.len = h->length;
	}
	if (h->flags & FI_REMOTE_CQ_DATA) {
		entry.flags |= FI_REMOTE_CQ_DATA;
		entry.data = (uint32_t)h->cq_data;
	}
	return entry;
}

static ssize_t read_entries(struct fid_cq *cq, void *entries, size_t count)
{
	static const size_t sizes[] = {
		[FI_CQ_FORMAT_CONTEXT] = sizeof(struct fi_cq_entry),
		[FI_CQ_FORMAT_MSG] = sizeof(struct fi_cq_msg_entry),
		[FI_CQ_FORMAT_DATA] = sizeof(struct fi_cq_data_entry),
		[FI_CQ_FORMAT_TAGGED] = sizeof(struct fi_cq_tagged_entry),
	};
	ENTER(cq, cq);
	progress(d);
	size_t n = 0, size = sizes[d->cq_attr.format];
	for (struct operation *o; !d->failed && n < count && (o = pick(d));) {
		if (o->error) {
			d->failed = o;
			break;
		}
		struct fi_cq_tagged_entry entry = describe(d, o);
		memcpy((char *)entries + n++ * size, &entry, size);
		hand_back(d, o);
		if (draw(d, 8) == 0) // a short read does not mean that the queue is empty
			break;
	}
	return n ? (ssize_t)n : d->failed ? -FI_EAVAIL : -FI_EAGAIN;
}

static ssize_t read_error(struct fid_cq *cq, struct fi_cq_err_entry *error, uint64_t flags)
{
	ENTER(cq, cq);
	struct operation *o = d->failed;
	if (!o)
		return -FI_EAGAIN;
	REQUIRE(!error->err_data_size || error->err_data, "fi_cq_readerr got an err_data_size without err_data");
	struct fi_cq_tagged_entry entry = describe(d, o);
	*error = (struct fi_cq_err_entry){
		.op_context = entry.op_context,
		.flags = entry.flags,
		.len = entry.len,
		.olen = o->error == FI_ETRUNC ? d->settings.prefix + o->answer->header.size - entry.len : 0,
		.err = o->error,
		.prov_errno = o->error,
		.err_data = error->err_data_size ? error->err_data : NULL,
	};
	d->failed = NULL;
	hand_back(d, o);
	return 1;
}

static const char *explain(struct fid_cq *cq, int error, const void *data, char *buffer, size_t size)
{
	const char *text = error == FI_EACCES	    ? "remote access outside a live registration"
			   : error == FI_EINVAL	    ? "an atomic on memory that is not aligned"
			   : error == FI_ETRUNC	    ? "the message is longer than the receive"
			   : error == FI_ECANCELED ? "cancelled"
						    : "the peer has gone";
	if (buffer && size)
		snprintf(buffer, size, "%s", text);
	return text;
}

// update_bell keeps the wait object readable while there is work, for a client that has called fi_trywait.
void update_bell(struct domain *d)
{
	if (!d->armed || d->rung == has_work(d))
		return;
	d->rung = !d->rung;
	eventfd_t ignored;
	must(d->rung ? eventfd_write(d->bell, 1) : eventfd_read(d->bell, &ignored), "eventfd");
}

int try_wait(struct fid_fabric *fabric, struct fid **fids, int count)
{
	for (int i = 0; i < count; i++) {
		REQUIRE(fids[i]->fclass == FI_CLASS_CQ, "fi_trywait on something that is not a CQ");
		ENTER(fids[i], cq);
		REQUIRE(d->cq_attr.wait_obj != FI_WAIT_NONE, "fi_trywait on a CQ without a wait object");
		d->armed = true;
		update_bell(d);
		// What is readable already gives no new edge to a client that waits for one.
		if (poll(&(struct pollfd){.fd = d->poller, .events = POLLIN}, 1, 0) != 0)
			return -FI_EAGAIN;
	}
	return 0;
}

static int control_cq(struct fid *fid, int command, void *argument)
{
	ENTER(fid, cq);
	if (command == FI_GETWAITOBJ)
		*(enum fi_wait_obj *)argument = d->cq_attr.wait_obj;
	else if (command != FI_GETWAIT)
		return unsupported();
	else if (d->cq_attr.wait_obj == FI_WAIT_NONE)
		return -FI_ENODATA;
	else
		*(int *)argument = d->poller;
	return 0;
}

static int close_cq(struct fid *fid)
{
	ENTER(fid, cq);
	REQUIRE(!d->cq_bound, "the CQ was closed before its endpoint");
	d->cq_open = false;
	return 0;
}

int open_cq(struct fid_domain *domain, struct fi_cq_attr *attr, struct fid_cq **cq, void *context)
{
	static struct fi_ops ops = FID_OPS(close_cq, UNSUPPORTED, control_cq);
	static struct fi_ops_cq calls = {sizeof calls, read_entries, UNSUPPORTED, read_error, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, explain};
	ENTER(domain, fid);
	if (d->cq_open)
		return -FI_ENOSPC;
	bool waits = attr->wait_obj == FI_WAIT_FD || attr->wait_obj == FI_WAIT_UNSPEC;
	if (waits ? !d->settings.wait : attr->wait_obj != FI_WAIT_NONE)
		return -FI_ENOSYS;
	if (attr->format > FI_CQ_FORMAT_TAGGED)
		return -FI_EINVAL;
	d->cq_attr = (struct fi_cq_attr){
		.size = attr->size ?: DEFAULT_SIZE, .format = attr->format ?: FI_CQ_FORMAT_CONTEXT, .wait_obj = waits ? FI_WAIT_FD : FI_WAIT_NONE};
	d->cq_open = true;
	d->cq = (struct fid_cq){{FI_CLASS_CQ, context, &ops}, &calls};
	*cq = &d->cq;
	return 0;
}
