// An endpoint's life.
#include "strict.h"

#include <sys/random.h>

static int close_endpoint(struct fid *fid)
{
	ENTER(fid, ep);
	// cxi refuses to close an endpoint that has regions. One that an operation uses cannot be closed first.
	for (struct region *r = d->regions; r; r = r->next)
		REQUIRE(!r->bound || !(r->access & REMOTE_ACCESS) || used_locally(r),
			"the endpoint was closed before a region that is bound to it for remote access");
	while (d->operations) {
		if (d->operations->state == QUEUED)
			note("the endpoint was closed before an operation had left");
		discard(d, d->operations);
	}
	free_packets(&d->unmatched);
	free_packets(&d->held);
	if (d->enabled)
		wire_close(d);
	for (size_t i = 0; i < d->peer_count; i++)
		d->peers[i].link = NULL;
	d->failed = NULL;
	d->ep_open = d->av_bound = d->enabled = false;
	d->cq_bound = d->selective = 0;
	return 0;
}

static int bind_endpoint(struct fid *fid, struct fid *to, uint64_t flags)
{
	ENTER(fid, ep);
	REQUIRE(!d->enabled, "fi_ep_bind after fi_enable");
	if (to == &d->av.fid) {
		d->av_bound = true;
		return 0;
	}
	REQUIRE(to == &d->cq.fid, "fi_ep_bind to something that is not the domain's AV or CQ");
	d->cq_bound |= flags & (FI_TRANSMIT | FI_RECV);
	if (flags & FI_SELECTIVE_COMPLETION)
		d->selective |= flags;
	return 0;
}

static int control_endpoint(struct fid *fid, int command, void *argument)
{
	ENTER(fid, ep);
	if (command != FI_ENABLE)
		return unsupported();
	REQUIRE(d->av_bound && d->cq_bound == (FI_TRANSMIT | FI_RECV), "fi_enable before an AV, and a CQ for both directions, are bound");
	if (!d->enabled)
		wire_listen(d);
	d->enabled = true;
	return 0;
}

static int get_name(fid_t fid, void *name, size_t *size)
{
	ENTER(fid, ep);
	REQUIRE(d->enabled, "fi_getname before fi_enable");
	size_t room = *size;
	*size = sizeof d->name;
	if (room)
		memcpy(name, &d->name, MIN(room, *size));
	return room < *size ? -FI_ETOOSMALL : 0;
}

// cancel can withdraw only a receive that has no message yet.
static ssize_t cancel(fid_t fid, void *context)
{
	ENTER(fid, ep);
	for (struct operation *o = d->operations; o; o = o->next)
		if (o->context == context && o->header.kind == RECEIVE && o->state == WAITING) {
			complete(d, o, FI_ECANCELED);
			return 0;
		}
	return -FI_ENOENT;
}

static int no_option(void)
{
	return -FI_ENOPROTOOPT;
}

int open_endpoint(struct fid_domain *domain, struct fi_info *info, struct fid_ep **ep, void *context)
{
	static struct fi_ops ops = FID_OPS(close_endpoint, bind_endpoint, control_endpoint);
	static struct fi_ops_ep calls = {
		sizeof calls, cancel, (void *)no_option, (void *)no_option, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED};
	static struct fi_ops_cm cm_calls = {
		sizeof cm_calls, UNSUPPORTED, get_name, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED};
	ENTER(domain, fid);
	if (d->ep_open)
		return -FI_ENOSPC;
	uint64_t id;
	must(getrandom(&id, sizeof id, 0), "getrandom");
	d->name = name_of(id);
	d->caps = info->caps;
	d->order = info->tx_attr->msg_order;
	d->tx_flags = info->tx_attr->op_flags;
	d->rx_flags = info->rx_attr->op_flags;
	d->ep_open = true;
	d->ep = (struct fid_ep){
		.fid = {FI_CLASS_EP, context, &ops}, .ops = &calls, .cm = &cm_calls, .msg = &msg_calls, .rma = &rma_calls, .atomic = &atomic_calls};
	*ep = &d->ep;
	return 0;
}
