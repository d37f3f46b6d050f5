// Turns each form of the data transfer calls into one operation.
#include "strict.h"

#define INJECTED (FI_INJECT | SILENT)

static struct buffer flat(const void *start, size_t length, void *desc)
{
	return (struct buffer){(char *)start, length, desc};
}

// Vectors have one part at most, as on cxi. So FI_ASYNC_IOV, which is about longer ones, asks nothing more.
static struct buffer vector(const struct iovec *iov, void **desc, size_t count)
{
	REQUIRE(count <= 1, "a vector of %zu parts exceeds iov_limit", count);
	return count ? flat(iov->iov_base, iov->iov_len, desc ? *desc : NULL) : flat(NULL, 0, NULL);
}

static ssize_t transfer(struct fid_ep *ep, enum kind kind, struct buffer b, fi_addr_t peer, uint64_t address, uint64_t key, uint64_t data,
			void *context, uint64_t flags)
{
	struct operation o = {
		.header = {.kind = kind, .length = b.length, .address = address, .key = key, .cq_data = data, .flags = flags},
		.peer = peer,
		.context = context,
	};
	*(kind == RECEIVE || kind == READ ? &o.result : &o.source) = b;
	return post(ep, o);
}

static ssize_t msg_recv(struct fid_ep *ep, void *buf, size_t len, void *desc, fi_addr_t peer, void *context)
{
	return transfer(ep, RECEIVE, flat(buf, len, desc), peer, 0, 0, 0, context, DEFAULT_FLAGS);
}

static ssize_t msg_recvmsg(struct fid_ep *ep, const struct fi_msg *m, uint64_t flags)
{
	return transfer(ep, RECEIVE, vector(m->msg_iov, m->desc, m->iov_count), m->addr, 0, 0, 0, m->context, flags);
}

static ssize_t msg_send(struct fid_ep *ep, const void *buf, size_t len, void *desc, fi_addr_t peer, void *context)
{
	return transfer(ep, SEND, flat(buf, len, desc), peer, 0, 0, 0, context, DEFAULT_FLAGS);
}

static ssize_t msg_sendmsg(struct fid_ep *ep, const struct fi_msg *m, uint64_t flags)
{
	return transfer(ep, SEND, vector(m->msg_iov, m->desc, m->iov_count), m->addr, 0, 0, m->data, m->context, flags);
}

static ssize_t msg_inject(struct fid_ep *ep, const void *buf, size_t len, fi_addr_t peer)
{
	return transfer(ep, SEND, flat(buf, len, NULL), peer, 0, 0, 0, NULL, INJECTED);
}

static ssize_t msg_senddata(struct fid_ep *ep, const void *buf, size_t len, void *desc, uint64_t data, fi_addr_t peer, void *context)
{
	return transfer(ep, SEND, flat(buf, len, desc), peer, 0, 0, data, context, DEFAULT_FLAGS | FI_REMOTE_CQ_DATA);
}

static ssize_t msg_injectdata(struct fid_ep *ep, const void *buf, size_t len, uint64_t data, fi_addr_t peer)
{
	return transfer(ep, SEND, flat(buf, len, NULL), peer, 0, 0, data, NULL, INJECTED | FI_REMOTE_CQ_DATA);
}

struct fi_ops_msg msg_calls = {
	sizeof msg_calls, msg_recv, UNSUPPORTED, msg_recvmsg, msg_send, UNSUPPORTED, msg_sendmsg, msg_inject, msg_senddata, msg_injectdata};

static ssize_t rma_msg(struct fid_ep *ep, enum kind kind, const struct fi_msg_rma *m, uint64_t flags)
{
	struct buffer b = vector(m->msg_iov, m->desc, m->iov_count);
	REQUIRE(m->rma_iov_count == 1 && m->rma_iov->len == b.length, "rma_iov is not one part of the local length");
	return transfer(ep, kind, b, m->addr, m->rma_iov->addr, m->rma_iov->key, m->data, m->context, flags);
}

static ssize_t rma_read(struct fid_ep *ep, void *buf, size_t len, void *desc, fi_addr_t peer, uint64_t address, uint64_t key, void *context)
{
	return transfer(ep, READ, flat(buf, len, desc), peer, address, key, 0, context, DEFAULT_FLAGS);
}

static ssize_t rma_readmsg(struct fid_ep *ep, const struct fi_msg_rma *m, uint64_t flags)
{
	return rma_msg(ep, READ, m, flags);
}

static ssize_t rma_write(struct fid_ep *ep, const void *buf, size_t len, void *desc, fi_addr_t peer, uint64_t address, uint64_t key,
			 void *context)
{
	return transfer(ep, WRITE, flat(buf, len, desc), peer, address, key, 0, context, DEFAULT_FLAGS);
}

static ssize_t rma_writemsg(struct fid_ep *ep, const struct fi_msg_rma *m, uint64_t flags)
{
	return rma_msg(ep, WRITE, m, flags);
}

static ssize_t rma_inject(struct fid_ep *ep, const void *buf, size_t len, fi_addr_t peer, uint64_t address, uint64_t key)
{
	return transfer(ep, WRITE, flat(buf, len, NULL), peer, address, key, 0, NULL, INJECTED);
}

static ssize_t rma_writedata(struct fid_ep *ep, const void *buf, size_t len, void *desc, uint64_t data, fi_addr_t peer, uint64_t address,
			     uint64_t key, void *context)
{
	return transfer(ep, WRITE, flat(buf, len, desc), peer, address, key, data, context, DEFAULT_FLAGS | FI_REMOTE_CQ_DATA);
}

struct fi_ops_rma rma_calls = {
	sizeof rma_calls, rma_read, UNSUPPORTED, rma_readmsg, rma_write, UNSUPPORTED, rma_writemsg, rma_inject, rma_writedata, UNSUPPORTED};

static struct buffer elements(const struct fi_ioc *ioc, void **desc, size_t count, const struct fi_msg_atomic *m)
{
	REQUIRE(count == 1 && ioc->count == m->rma_iov->count, "a vector of an atomic is not one part of the remote count");
	return flat(ioc->addr, ioc->count * datatype_size(m->datatype), desc ? *desc : NULL);
}

static ssize_t atomic_msg(struct fid_ep *ep, enum kind kind, const struct fi_msg_atomic *m, const struct fi_ioc *compare,
			  void **compare_desc, size_t compare_count, struct fi_ioc *result, void **result_desc, size_t result_count,
			  uint64_t flags)
{
	REQUIRE(m->rma_iov_count == 1, "a vector of %zu parts exceeds rma_iov_limit", m->rma_iov_count);
	struct operation o = {
		.header = {.kind = kind,
			   .length = m->rma_iov->count * datatype_size(m->datatype),
			   .address = m->rma_iov->addr,
			   .key = m->rma_iov->key,
			   .datatype = m->datatype,
			   .op = m->op,
			   .flags = flags},
		.peer = m->addr,
		.context = m->context,
	};
	if (m->op != FI_ATOMIC_READ)
		o.source = elements(m->msg_iov, m->desc, m->iov_count, m);
	if (kind == COMPARE)
		o.compare = elements(compare, compare_desc, compare_count, m);
	if (kind != ATOMIC)
		o.result = elements(result, result_desc, result_count, m);
	return post(ep, o);
}

static ssize_t atomic_flat(struct fid_ep *ep, enum kind kind, const void *buf, size_t count, void *desc, const void *compare,
			   void *compare_desc, void *result, void *result_desc, fi_addr_t peer, uint64_t address, uint64_t key,
			   enum fi_datatype datatype, enum fi_op op, void *context, uint64_t flags)
{
	struct fi_ioc sources = {(void *)buf, count}, compares = {(void *)compare, count}, results = {result, count};
	struct fi_rma_ioc target = {address, count, key};
	struct fi_msg_atomic m = {&sources, &desc, 1, peer, &target, 1, datatype, op, context, 0};
	return atomic_msg(ep, kind, &m, &compares, &compare_desc, 1, &results, &result_desc, 1, flags);
}

static ssize_t update(struct fid_ep *ep, const void *buf, size_t count, void *desc, fi_addr_t peer, uint64_t address, uint64_t key,
		      enum fi_datatype datatype, enum fi_op op, void *context)
{
	return atomic_flat(ep, ATOMIC, buf, count, desc, NULL, NULL, NULL, NULL, peer, address, key, datatype, op, context, DEFAULT_FLAGS);
}

static ssize_t update_msg(struct fid_ep *ep, const struct fi_msg_atomic *m, uint64_t flags)
{
	return atomic_msg(ep, ATOMIC, m, NULL, NULL, 0, NULL, NULL, 0, flags);
}

static ssize_t update_inject(struct fid_ep *ep, const void *buf, size_t count, fi_addr_t peer, uint64_t address, uint64_t key,
			     enum fi_datatype datatype, enum fi_op op)
{
	return atomic_flat(ep, ATOMIC, buf, count, NULL, NULL, NULL, NULL, NULL, peer, address, key, datatype, op, NULL, INJECTED);
}

static ssize_t fetch(struct fid_ep *ep, const void *buf, size_t count, void *desc, void *result, void *result_desc, fi_addr_t peer,
		     uint64_t address, uint64_t key, enum fi_datatype datatype, enum fi_op op, void *context)
{
	return atomic_flat(ep, FETCH, buf, count, desc, NULL, NULL, result, result_desc, peer, address, key, datatype, op, context,
			   DEFAULT_FLAGS);
}

static ssize_t fetch_msg(struct fid_ep *ep, const struct fi_msg_atomic *m, struct fi_ioc *result, void **result_desc, size_t result_count,
			 uint64_t flags)
{
	return atomic_msg(ep, FETCH, m, NULL, NULL, 0, result, result_desc, result_count, flags);
}

static ssize_t swap(struct fid_ep *ep, const void *buf, size_t count, void *desc, const void *compare, void *compare_desc, void *result,
		    void *result_desc, fi_addr_t peer, uint64_t address, uint64_t key, enum fi_datatype datatype, enum fi_op op, void *context)
{
	return atomic_flat(ep, COMPARE, buf, count, desc, compare, compare_desc, result, result_desc, peer, address, key, datatype, op, context,
			   DEFAULT_FLAGS);
}

static ssize_t swap_msg(struct fid_ep *ep, const struct fi_msg_atomic *m, const struct fi_ioc *compare, void **compare_desc,
			size_t compare_count, struct fi_ioc *result, void **result_desc, size_t result_count, uint64_t flags)
{
	return atomic_msg(ep, COMPARE, m, compare, compare_desc, compare_count, result, result_desc, result_count, flags);
}

static int update_valid(struct fid_ep *ep, enum fi_datatype datatype, enum fi_op op, size_t *count)
{
	ENTER(ep, ep);
	return atomic_limit(d, ATOMIC, datatype, op, count);
}

static int fetch_valid(struct fid_ep *ep, enum fi_datatype datatype, enum fi_op op, size_t *count)
{
	ENTER(ep, ep);
	return atomic_limit(d, FETCH, datatype, op, count);
}

static int swap_valid(struct fid_ep *ep, enum fi_datatype datatype, enum fi_op op, size_t *count)
{
	ENTER(ep, ep);
	return atomic_limit(d, COMPARE, datatype, op, count);
}

struct fi_ops_atomic atomic_calls = {
	sizeof atomic_calls, update, UNSUPPORTED, update_msg, update_inject, fetch, UNSUPPORTED, fetch_msg, swap, UNSUPPORTED, swap_msg,
	update_valid, fetch_valid, swap_valid};
