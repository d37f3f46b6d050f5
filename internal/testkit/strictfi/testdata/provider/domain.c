// The fabric and the domain.
#include "strict.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

struct domain *enter(struct domain *d)
{
	REQUIRE(!atomic_flag_test_and_set(&d->busy), "two threads are in one FI_THREAD_DOMAIN domain");
	return d;
}

void leave(struct domain **d)
{
	update_bell(*d);
	atomic_flag_clear(&(*d)->busy);
}

static int close_domain(struct fid *fid)
{
	struct domain *d = enter(container_of(fid, struct domain, fid.fid));
	REQUIRE(!d->ep_open && !d->cq_open && !d->av_open, "the domain was closed before its endpoint, CQ or AV");
	REQUIRE(!d->regions, "the domain was closed with %zu regions registered", d->region_count);
	close(d->poller);
	close(d->bell);
	close(d->timer);
	free(d);
	return 0;
}

static int query_atomic(struct fid_domain *domain, enum fi_datatype datatype, enum fi_op op, struct fi_atomic_attr *attr, uint64_t flags)
{
	ENTER(domain, fid);
	enum kind kind = flags & FI_COMPARE_ATOMIC ? COMPARE : flags & FI_FETCH_ATOMIC ? FETCH : ATOMIC;
	attr->size = datatype_size(datatype);
	return atomic_limit(d, kind, datatype, op, &attr->count);
}

static int open_domain(struct fid_fabric *fabric, struct fi_info *info, struct fid_domain **domain, void *context)
{
	static struct fi_ops ops = FID_OPS(close_domain, UNSUPPORTED, UNSUPPORTED);
	static struct fi_ops_domain calls = {
		.size = sizeof calls,
		.av_open = open_av,
		.cq_open = open_cq,
		.endpoint = open_endpoint,
		.scalable_ep = UNSUPPORTED,
		.cntr_open = UNSUPPORTED,
		.poll_open = UNSUPPORTED,
		.stx_ctx = UNSUPPORTED,
		.srx_ctx = UNSUPPORTED,
		.query_atomic = query_atomic,
		.query_collective = UNSUPPORTED,
		.endpoint2 = UNSUPPORTED,
	};
	struct domain *d = allocate(sizeof *d);
	d->fid = (struct fid_domain){{FI_CLASS_DOMAIN, context, &ops}, &calls, &mr_calls};
	d->settings = read_settings();
	d->random = d->settings.seed;
	d->caps = info->caps;
	d->av_map = info->domain_attr->av_type != FI_AV_TABLE;
	d->poller = must(epoll_create1(EPOLL_CLOEXEC), "epoll_create1");
	d->bell = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
	d->timer = must(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK), "timerfd_create");
	watch(d, d->bell, NULL);
	watch(d, d->timer, NULL);
	*domain = &d->fid;
	return 0;
}

static int close_fabric(struct fid *fid)
{
	free(fid);
	return 0;
}

int open_fabric(struct fi_fabric_attr *attr, struct fid_fabric **fabric, void *context)
{
	static struct fi_ops ops = FID_OPS(close_fabric, UNSUPPORTED, UNSUPPORTED);
	static struct fi_ops_fabric calls = {sizeof calls, open_domain, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED, try_wait, UNSUPPORTED};
	*fabric = allocate(sizeof **fabric);
	**fabric = (struct fid_fabric){.fid = {FI_CLASS_FABRIC, context, &ops}, .ops = &calls};
	return 0;
}
