// Memory registration, and the checks of every access against it.
#include "strict.h"

static bool contains(const struct region *r, uint64_t offset, size_t length)
{
	return offset <= r->length && length <= r->length - offset;
}

// check_buffer holds a local buffer to its descriptor, which the client passed as its region.
void check_buffer(struct domain *d, struct buffer *b, uint64_t access)
{
	if (!b->length)
		b->region = NULL;
	if (!b->length || (!b->region && !d->settings.local))
		return;
	REQUIRE(b->region, "the %zu bytes at %p have no descriptor (FI_MR_LOCAL)", b->length, b->start);
	struct region *r = d->regions;
	while (r && r->mr.mem_desc != b->region)
		r = r->next;
	REQUIRE(r, "the descriptor %p is not that of a live region", (void *)b->region);
	REQUIRE(r->enabled, "a region was used before fi_mr_bind and fi_mr_enable (FI_MR_ENDPOINT)");
	REQUIRE(contains(r, b->start - r->start, b->length), "the %zu bytes at %p are outside their region, the %zu at %p", b->length,
		b->start, r->length, r->start);
	REQUIRE(r->access & access, "a region lacks the access right %s",
		access == FI_SEND ? "FI_SEND" : access == FI_RECV ? "FI_RECV" : access == FI_READ ? "FI_READ" : "FI_WRITE");
	check_pinned(r);
	b->region = r;
}

static struct region *find_key(struct domain *d, uint64_t key)
{
	struct region *r = d->regions;
	while (r && !(r->access & REMOTE_ACCESS && r->key == key))
		r = r->next;
	return r;
}

// find_remote returns the memory that a request names, or null if it may not have it.
char *find_remote(struct domain *d, const struct header *h)
{
	uint64_t access = REMOTE_ACCESS;
	if (h->kind == READ || (h->kind == FETCH && h->op == FI_ATOMIC_READ))
		access = FI_REMOTE_READ;
	else if (h->kind == WRITE || h->kind == ATOMIC)
		access = FI_REMOTE_WRITE;

	struct region *r = find_key(d, h->key);
	if (!r || !r->enabled || access & ~(r->access & d->caps))
		return NULL;
	uint64_t offset = h->address - (d->settings.offsets ? 0 : (uintptr_t)r->start);
	if (!contains(r, offset, h->length))
		return NULL;
	check_pinned(r);
	return r->start + offset;
}

bool used_locally(const struct region *r)
{
	for (struct operation *o = r->domain->operations; o; o = o->next)
		if (o->source.region == r || o->compare.region == r || o->result.region == r)
			return true;
	return false;
}

static int close_region(struct fid *fid)
{
	struct region *r = container_of(fid, struct region, mr.fid);
	ENTER(r->domain, fid);
	REQUIRE(!used_locally(r), "a region was closed while an operation uses it");
	for (struct packet *p = d->held; p; p = p->next)
		REQUIRE(find_key(d, p->header.key) != r, "a region was closed before a write without FI_DELIVERY_COMPLETE had landed in it");
	unpin(r);
	d->pinned -= pinned_size(r->start, r->length);
	d->region_count--;
	REMOVE(d->regions, r);
	free(r);
	return 0;
}

static int bind_region(struct fid *fid, struct fid *to, uint64_t flags)
{
	struct region *r = container_of(fid, struct region, mr.fid);
	ENTER(r->domain, fid);
	REQUIRE(d->settings.endpoint, "fi_mr_bind without FI_MR_ENDPOINT");
	REQUIRE(d->ep_open && to == &d->ep.fid && !flags && !r->bound, "fi_mr_bind needs the domain's endpoint and no flags, once");
	r->bound = true;
	return 0;
}

static void enable(struct region *r)
{
	r->enabled = true;
	r->mr.key = r->key;
}

static int control_region(struct fid *fid, int command, void *argument)
{
	struct region *r = container_of(fid, struct region, mr.fid);
	ENTER(r->domain, fid);
	if (command != FI_ENABLE)
		return unsupported();
	REQUIRE(r->bound, "fi_mr_enable before fi_mr_bind");
	REQUIRE(d->enabled, "fi_mr_enable before the endpoint's fi_enable");
	enable(r);
	return 0;
}

static int reg(struct fid *fid, const void *start, size_t length, uint64_t access, uint64_t offset, uint64_t key, uint64_t flags,
	       struct fid_mr **mr, void *context)
{
	static struct fi_ops ops = FID_OPS(close_region, bind_region, control_region);
	static atomic_uintptr_t last_descriptor = 0xde5c00000000; // never reused, unlike the address of a region
	ENTER(fid, fid);
	if (!length || offset || flags)
		return -FI_EINVAL;
	if (!d->settings.offsets)
		key = (draw(d, UINT64_MAX) ^ d->name.id) | 1ULL << 63;
	else if (access & REMOTE_ACCESS && key >> 8 * USER_KEY_BYTES)
		return -FI_EKEYREJECTED;
	else if (access & REMOTE_ACCESS && find_key(d, key))
		return -FI_ENOKEY;
	size_t size = pinned_size(start, length);
	if (d->region_count >= d->settings.regions || size > d->settings.memlock - d->pinned)
		return -FI_ENOMEM;

	struct region *r = allocate(sizeof *r);
	*r = (struct region){
		.mr = {{FI_CLASS_MR, context, &ops}, (void *)atomic_fetch_add(&last_descriptor, 8), FI_KEY_NOTAVAIL},
		.domain = d,
		.start = (char *)start,
		.length = length,
		.access = access,
		.key = key,
	};
	if (!pin(r)) {
		free(r);
		return -EFAULT;
	}
	if (!d->settings.endpoint)
		enable(r);
	APPEND(d->regions, r);
	d->region_count++;
	d->pinned += size;
	*mr = &r->mr;
	return 0;
}

static int regv(struct fid *fid, const struct iovec *iov, size_t count, uint64_t access, uint64_t offset, uint64_t key, uint64_t flags,
		struct fid_mr **mr, void *context)
{
	REQUIRE(count == 1, "a region of %zu parts exceeds mr_iov_limit", count);
	return reg(fid, iov->iov_base, iov->iov_len, access, offset, key, flags, mr, context);
}

static int regattr(struct fid *fid, const struct fi_mr_attr *a, uint64_t flags, struct fid_mr **mr)
{
	return regv(fid, a->mr_iov, a->iov_count, a->access, a->offset, a->requested_key, flags, mr, a->context);
}

struct fi_ops_mr mr_calls = {sizeof mr_calls, reg, regv, regattr};
