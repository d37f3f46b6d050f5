// A client of the strict provider. Its argument names a scenario: one that keeps the rules and checks
// what it gets, or one that breaks a rule. Two endpoints, each in its own domain, share one thread.
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <rdma/fabric.h>
#include <rdma/fi_atomic.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_rma.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == 0)
#define POST(call) \
	for (ssize_t result_; (result_ = (call)) != 0; turn()) \
	CHECK(result_ == -FI_EAGAIN)

#define ALL_ACCESS (FI_SEND | FI_RECV | FI_READ | FI_WRITE | FI_REMOTE_READ | FI_REMOTE_WRITE)
enum { SIZE = 1 << 20, SLOT = 128, BURST = 24 };

static struct side {
	struct fid_domain *domain;
	struct fid_ep *ep;
	struct fid_cq *cq;
	struct fid_av *av;
	struct fid_mr *mr;
	fi_addr_t peer;
	char *memory;
	void *desc;
	uint64_t base, key;
	int fd, completed, error;
	struct fi_cq_data_entry entries[1024];
	struct fi_context2 contexts[64];
} a, b;

static struct fi_info *hints, *info;
static struct fid_fabric *fabric;
static size_t prefix, cq_size = 64;

static void read_cq(struct side *s)
{
	if (!s->ep)
		return;
	ssize_t n = fi_cq_read(s->cq, &s->entries[s->completed], 8);
	if (n == -FI_EAVAIL) {
		struct fi_cq_err_entry error = {0};
		CHECK(fi_cq_readerr(s->cq, &error, 0) == 1);
		s->error = error.err;
		n = 1;
	}
	CHECK(n > 0 || n == -FI_EAGAIN);
	s->completed += n > 0 ? n : 0;
}

static void turn(void)
{
	read_cq(&a);
	read_cq(&b);
}

// doze sleeps if the provider allows it, so a wake-up that it loses fails the test.
static void doze(void)
{
	struct fid *cqs[] = {&a.cq->fid, &b.cq->fid};
	struct pollfd fds[] = {{a.fd, POLLIN, 0}, {b.fd, POLLIN, 0}};
	if (a.fd >= 0 && fi_trywait(fabric, cqs, 2) == 0)
		CHECK(poll(fds, 2, 60000) > 0);
}

// await waits for n completions, and returns the last error among them.
static int await(struct side *s, int n)
{
	for (; s->completed < n; turn())
		doze();
	CHECK(s->completed == n);
	int error = s->error;
	s->completed = s->error = 0;
	return error;
}

static char *map(int protection)
{
	char *memory = mmap(NULL, SIZE, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	CHECK(memory != MAP_FAILED);
	return memory;
}

static struct fid_mr *reg(struct side *s, void *start, size_t length, uint64_t access)
{
	static uint64_t key;
	struct fid_mr *mr;
	OK(fi_mr_reg(s->domain, start, length, access, 0, ++key, 0, &mr, NULL));
	if (info->domain_attr->mr_mode & FI_MR_ENDPOINT) {
		CHECK(fi_mr_key(mr) == FI_KEY_NOTAVAIL);
		OK(fi_mr_bind(mr, &s->ep->fid, 0));
		OK(fi_mr_enable(mr));
	}
	return mr;
}

static void open_side(struct side *s)
{
	OK(fi_domain(fabric, info, &s->domain, NULL));
	struct fi_cq_attr attr = {.size = cq_size, .format = FI_CQ_FORMAT_DATA, .wait_obj = FI_WAIT_FD};
	if (fi_cq_open(s->domain, &attr, &s->cq, NULL) == 0) {
		OK(fi_control(&s->cq->fid, FI_GETWAIT, &s->fd));
	} else {
		attr.wait_obj = FI_WAIT_NONE;
		s->fd = -1;
		OK(fi_cq_open(s->domain, &attr, &s->cq, NULL));
	}
	OK(fi_av_open(s->domain, &(struct fi_av_attr){0}, &s->av, NULL));
	OK(fi_endpoint(s->domain, info, &s->ep, NULL));
	OK(fi_ep_bind(s->ep, &s->av->fid, 0));
	OK(fi_ep_bind(s->ep, &s->cq->fid, FI_TRANSMIT | FI_RECV));
	OK(fi_enable(s->ep));
	s->memory = map(PROT_READ | PROT_WRITE);
	s->mr = reg(s, s->memory, SIZE, ALL_ACCESS);
	s->desc = info->domain_attr->mr_mode & FI_MR_LOCAL ? fi_mr_desc(s->mr) : NULL;
	s->key = fi_mr_key(s->mr);
	s->base = info->domain_attr->mr_mode & FI_MR_VIRT_ADDR ? (uintptr_t)s->memory : 0;
}

static void introduce(struct side *s, struct side *peer)
{
	char name[256];
	size_t size = 0;
	CHECK(fi_getname(&peer->ep->fid, name, &size) == -FI_ETOOSMALL && size > FI_NAME_MAX);
	OK(fi_getname(&peer->ep->fid, name, &size));
	CHECK(fi_av_insert(s->av, name, 1, &s->peer, 0, NULL) == 1);
}

static int get_info(void)
{
	return fi_getinfo(FI_VERSION(1, 17), NULL, NULL, 0, hints, &info);
}

static void start(void)
{
	if (get_info() != 0) {
		hints->caps &= ~FI_ATOMIC;
		hints->tx_attr->msg_order &= ~FI_ORDER_SAS;
		OK(get_info());
	}
	CHECK(strcmp(info->fabric_attr->prov_name, "strict") == 0);
	prefix = info->ep_attr->msg_prefix_size;
	OK(fi_fabric(info->fabric_attr, &fabric, NULL));
	open_side(&a);
	open_side(&b);
	introduce(&a, &b);
	introduce(&b, &a);
}

static void close_endpoint(struct side *s)
{
	OK(fi_close(&s->mr->fid));
	OK(fi_close(&s->ep->fid));
	s->ep = NULL;
}

static void close_side(struct side *s)
{
	close_endpoint(s);
	OK(fi_close(&s->av->fid));
	OK(fi_close(&s->cq->fid));
	OK(fi_close(&s->domain->fid));
}

static void send_slot(int i)
{
	a.memory[i * SLOT + prefix] = i;
	POST(fi_send(a.ep, a.memory + i * SLOT, prefix + 1, a.desc, a.peer, &a.contexts[i]));
}

static void receive_slot(int i)
{
	POST(fi_recv(b.ep, b.memory + i * SLOT, SLOT, b.desc, FI_ADDR_UNSPEC, &b.contexts[i]));
}

// burst sends messages, and counts those that were matched, and those that completed, out of turn.
static void burst(int *mismatched, int *overtaken)
{
	for (int i = 0; i < BURST; i++)
		send_slot(i);
	for (int i = 0; i < BURST; i++)
		receive_slot(i);
	OK(await(&a, BURST));
	OK(await(&b, BURST));
	int seen = 0;
	for (int i = 0; i < BURST; i++) {
		CHECK(b.entries[i].len == prefix + 1 && b.entries[i].flags == (FI_MSG | FI_RECV));
		seen |= 1 << b.memory[i * SLOT + prefix];
		*mismatched += b.memory[i * SLOT + prefix] != i;
		*overtaken += b.entries[i].op_context != &b.contexts[i];
	}
	CHECK(seen == (1 << BURST) - 1);
}

static void messages(void)
{
	int mismatched = 0, overtaken = 0;
	for (int round = 0; round < 20; round++)
		burst(&mismatched, &overtaken);
	CHECK(overtaken > 0 && (mismatched == 0) == !!(info->tx_attr->msg_order & FI_ORDER_SAS));

	char text[SLOT] = {0};
	strcpy(text + prefix, "injected");
	receive_slot(0);
	POST(fi_injectdata(a.ep, text, prefix + 9, 7, a.peer));
	memset(text, 0, sizeof text);
	OK(await(&b, 1));
	CHECK(strcmp(b.memory + prefix, "injected") == 0 && b.entries[0].data == 7);
}

static int write_delivered(size_t length, uint64_t address, uint64_t key)
{
	struct fi_msg_rma m = {&(struct iovec){a.memory, length}, &a.desc, 1, a.peer, &(struct fi_rma_iov){address, length, key}, 1, a.contexts, 0};
	POST(fi_writemsg(a.ep, &m, FI_DELIVERY_COMPLETE));
	return await(&a, 1);
}

static void write_plain(void)
{
	a.memory[0] = 'w';
	POST(fi_write(a.ep, a.memory, 1, a.desc, a.peer, b.base, b.key, a.contexts));
	OK(await(&a, 1));
}

static void memory(void)
{
	size_t n = info->ep_attr->max_msg_size;
	for (size_t i = 0; i < n; i++)
		a.memory[i] = i % 251;
	OK(write_delivered(n, b.base + 3, b.key));
	OK(memcmp(a.memory, b.memory + 3, n));
	POST(fi_read(a.ep, a.memory + n, n, a.desc, a.peer, b.base + 3, b.key, a.contexts));
	OK(await(&a, 1));
	OK(memcmp(a.memory, a.memory + n, n));
	for (write_plain(); b.memory[0] != 'w'; turn())
		doze();
}

static void atomics(void)
{
	size_t count;
	CHECK(fi_atomicvalid(a.ep, FI_INT64, FI_PROD, &count) == -FI_EOPNOTSUPP);
	CHECK((fi_atomicvalid(a.ep, FI_INT64, FI_SUM, &count) == 0) == !!(info->caps & FI_ATOMIC));
	if (!(info->caps & FI_ATOMIC))
		return;
	int64_t *local = (int64_t *)a.memory, *remote = (int64_t *)b.memory;
	*remote = 40;
	local[0] = 2, local[1] = 44, local[2] = -1;
	POST(fi_atomic(a.ep, local, 1, a.desc, a.peer, b.base, b.key, FI_INT64, FI_SUM, &a.contexts[0]));
	POST(fi_fetch_atomic(a.ep, local, 1, a.desc, local + 3, a.desc, a.peer, b.base, b.key, FI_INT64, FI_SUM, &a.contexts[1]));
	POST(fi_compare_atomic(a.ep, local + 2, 1, a.desc, local + 1, a.desc, local + 4, a.desc, a.peer, b.base, b.key, FI_INT64, FI_CSWAP,
			       &a.contexts[2]));
	POST(fi_fetch_atomic(a.ep, NULL, 1, NULL, local + 5, a.desc, a.peer, b.base, b.key, FI_INT64, FI_ATOMIC_READ, &a.contexts[3]));
	OK(await(&a, 4));
	CHECK(local[3] == 42 && local[4] == 44 && local[5] == -1 && *remote == -1);
}

static void correct(void)
{
	messages();
	memory();
	atomics();
	close_side(&a);
	close_side(&b);
	OK(fi_close(&fabric->fid));
	fi_freeinfo(info);
}

static void refused_hints(void)
{
	uint64_t modes = hints->mode;
	int mr_modes = hints->domain_attr->mr_mode;
	for (int bit = 0; bit < 64; bit++) {
		hints->mode = modes & ~(1ULL << bit);
		CHECK((get_info() == 0) == (hints->mode == modes));
	}
	hints->mode = modes;
	for (int bit = 0; bit < 31; bit++) {
		hints->domain_attr->mr_mode = mr_modes & ~(1 << bit);
		CHECK((get_info() == 0) == (hints->domain_attr->mr_mode == mr_modes));
	}
	hints->tx_attr->msg_order |= FI_ORDER_SAW;
	CHECK(get_info() == -FI_ENODATA);
}

static void refused_access(void)
{
	CHECK(write_delivered(2, b.base + SIZE - 1, b.key) == FI_EACCES);
	CHECK(write_delivered(1, b.base - 1, b.key) == FI_EACCES);
	CHECK(write_delivered(1, b.base, (uint32_t)b.key) == FI_EACCES);
	CHECK(write_delivered(1, b.base, fi_mr_key(reg(&b, b.memory, SIZE, FI_REMOTE_READ))) == FI_EACCES);
	OK(fi_close(&b.mr->fid));
	reg(&b, b.memory, SIZE, ALL_ACCESS);
	CHECK(write_delivered(1, b.base, b.key) == FI_EACCES);
}

static void refused_registration(void)
{
	struct fid_mr *mr;
	char *constant = map(PROT_READ);
	CHECK(fi_mr_reg(a.domain, constant, SIZE, FI_RECV, 0, 0, 0, &mr, NULL) == -EFAULT);
	OK(fi_close(&reg(&a, constant, SIZE, FI_SEND)->fid));
	int large = 1, small = 1;
	while (fi_mr_reg(a.domain, a.memory, SIZE, FI_SEND, 0, 0, 0, &mr, NULL) != -FI_ENOMEM)
		large++;
	while (fi_mr_reg(b.domain, b.memory, 1, FI_SEND, 0, 0, 0, &mr, NULL) != -FI_ENOMEM)
		small++;
	CHECK(large == 64 && small == 100);
}

static void full_queues(void)
{
	char text[SLOT] = {0};
	size_t sent = 0, posted = 0;
	for (int i = 0; i < 1000; i++, turn()) {
		sent += fi_inject(a.ep, text, prefix, a.peer) == 0;
		posted += fi_recv(a.ep, a.memory, SLOT, a.desc, FI_ADDR_UNSPEC, &a.contexts[posted]) == 0;
	}
	CHECK(sent == info->tx_attr->size && posted == info->rx_attr->size);
}

static void manual_progress(void)
{
	b.memory[0] = 'r';
	POST(fi_read(a.ep, a.memory, 1, a.desc, a.peer, b.base, b.key, a.contexts));
	for (int i = 0; i < 1000; i++)
		read_cq(&a);
	CHECK(a.completed == 0 && a.memory[0] == 0);
	OK(await(&a, 1));
	CHECK(a.memory[0] == 'r');
}

static void late_write(void)
{
	write_plain();
	CHECK(b.memory[0] == 0);
}

static void failed_receives(void)
{
	POST(fi_recv(b.ep, b.memory, prefix, b.desc, FI_ADDR_UNSPEC, b.contexts));
	send_slot(0);
	CHECK(await(&b, 1) == FI_ETRUNC);
	receive_slot(0);
	OK(fi_cancel(&b.ep->fid, b.contexts));
	CHECK(await(&b, 1) == FI_ECANCELED);
}

static void dead_peer(void)
{
	send_slot(0);
	close_endpoint(&b);
	CHECK(await(&a, 1) == FI_EHOSTUNREACH);
	send_slot(0);
	CHECK(await(&a, 1) == FI_EHOSTUNREACH);
}

static void send_with(void *desc, size_t length, void *context)
{
	POST(fi_send(a.ep, a.memory, length, desc, a.peer, context));
}

static void deliver(void)
{
	receive_slot(0);
	await(&a, 1);
}

static _Noreturn void *poll_for_ever(void *unused)
{
	for (;;)
		read_cq(&a);
}

static void no_context(void) { send_with(a.desc, SLOT, NULL); }
static void short_context(void) { send_slot(0), send_with(a.desc, SLOT, (struct fi_context *)a.contexts + 1); }
static void written_context(void) { send_slot(0), a.contexts[0].internal[7] = NULL, deliver(); }
static void written_buffer(void) { send_slot(0), a.memory[prefix]++, deliver(); }
static void no_prefix(void) { send_with(a.desc, 8, a.contexts); }
static void no_descriptor(void) { send_with(NULL, SLOT, a.contexts); }
static void stale_descriptor(void) { fi_close(&a.mr->fid), reg(&a, a.memory, SIZE, ALL_ACCESS), send_slot(0); }
static void outside_region(void) { send_with(fi_mr_desc(reg(&a, a.memory, SLOT - 1, FI_SEND)), SLOT, a.contexts); }
static void wrong_access(void) { send_with(fi_mr_desc(reg(&a, a.memory, SLOT, FI_RECV)), SLOT, a.contexts); }
static void not_enabled(void) { fi_mr_reg(a.domain, a.memory, SLOT, FI_SEND, 0, 0, 0, &a.mr, NULL), send_with(fi_mr_desc(a.mr), SLOT, a.contexts); }
static void long_message(void) { send_with(a.desc, prefix + info->ep_attr->max_msg_size + 1, a.contexts); }
static void long_inject(void) { fi_inject(a.ep, a.memory, prefix + info->tx_attr->inject_size + 1, a.peer); }
static void long_atomic(void) { fi_atomic(a.ep, a.memory, 33, a.desc, a.peer, b.base, b.key, FI_INT64, FI_SUM, a.contexts); }
static void missing_atomic(void) { fi_atomic(a.ep, a.memory, 1, a.desc, a.peer, b.base, b.key, FI_INT64, FI_PROD, a.contexts); }
static void index_as_address(void) { fi_inject(a.ep, a.memory, prefix, 0); }
static void short_name(void) { fi_getname(&b.ep->fid, a.memory, &(size_t){FI_NAME_MAX}), fi_av_insert(a.av, a.memory, 1, &a.peer, 0, NULL); }
static void closed_in_use(void) { send_slot(0), fi_close(&a.mr->fid); }
static void closed_before_landing(void) { write_plain(), fi_close(&b.mr->fid); }
static void endpoint_first(void) { fi_close(&a.ep->fid); }
static void unmapped(void) { munmap(a.memory, SIZE), fi_close(&a.mr->fid); }
static void remapped(void) { mmap(a.memory, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0), send_slot(0); }
static void two_threads(void) { pthread_create(&(pthread_t){0}, NULL, poll_for_ever, NULL), poll_for_ever(NULL); }

static void no_polling(void)
{
	for (;;)
		fi_inject(a.ep, a.memory, prefix, a.peer);
}

static void overrun(void)
{
	for (int i = 0; i < BURST; i++)
		receive_slot(i);
	for (int i = 0; i < BURST; i++)
		fi_cancel(&b.ep->fid, &b.contexts[i]);
}

#define SCENARIO(name) {#name, name}
static const struct {
	const char *name;
	void (*run)(void);
} scenarios[] = {
	SCENARIO(correct), SCENARIO(refused_hints), SCENARIO(refused_access), SCENARIO(refused_registration), SCENARIO(full_queues),
	SCENARIO(manual_progress), SCENARIO(late_write), SCENARIO(failed_receives), SCENARIO(dead_peer), SCENARIO(no_context),
	SCENARIO(short_context), SCENARIO(written_context), SCENARIO(written_buffer), SCENARIO(no_prefix), SCENARIO(no_descriptor),
	SCENARIO(stale_descriptor), SCENARIO(outside_region), SCENARIO(wrong_access), SCENARIO(not_enabled), SCENARIO(long_message),
	SCENARIO(long_inject), SCENARIO(long_atomic), SCENARIO(missing_atomic), SCENARIO(index_as_address), SCENARIO(short_name),
	SCENARIO(closed_in_use), SCENARIO(closed_before_landing), SCENARIO(endpoint_first), SCENARIO(unmapped), SCENARIO(remapped),
	SCENARIO(two_threads), SCENARIO(no_polling), SCENARIO(overrun),
};

int main(int argc, char **argv)
{
	CHECK(argc == 2);
	hints = fi_allocinfo();
	hints->caps = FI_MSG | FI_RMA | FI_ATOMIC;
	hints->mode = FI_CONTEXT | FI_CONTEXT2 | FI_MSG_PREFIX | FI_RX_CQ_DATA | FI_ASYNC_IOV;
	hints->ep_attr->type = FI_EP_RDM;
	hints->tx_attr->msg_order = FI_ORDER_SAS | FI_ORDER_ATOMIC_RAR | FI_ORDER_ATOMIC_RAW | FI_ORDER_ATOMIC_WAR | FI_ORDER_ATOMIC_WAW;
	hints->domain_attr->mr_mode = FI_MR_LOCAL | FI_MR_VIRT_ADDR | FI_MR_ALLOCATED | FI_MR_PROV_KEY | FI_MR_ENDPOINT;
	hints->fabric_attr->prov_name = strdup("strict");
	for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
		if (strcmp(argv[1], scenarios[i].name) != 0)
			continue;
		if (scenarios[i].run == overrun)
			cq_size = 0; // the provider's own
		start();
		scenarios[i].run();
		return 0;
	}
	CHECK(!"a known scenario");
}
