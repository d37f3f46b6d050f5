// A libfabric provider that takes every liberty that the hardware providers take, and aborts
// a client that breaks their rules. It moves data over Unix sockets, and only inside CQ calls.
#pragma once
#define _GNU_SOURCE

#include <rdma/fabric.h>
#include <rdma/fi_atomic.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>
#include <rdma/fi_rma.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define REMOTE_ACCESS (FI_REMOTE_READ | FI_REMOTE_WRITE)

enum { ATOMIC_BYTES = 256, CQ_DATA_BYTES = 4, USER_KEY_BYTES = 2, SCRIBBLE = 0xa5 };

// The FI_STRICT_* variables. The documentation of the Go package lists them.
struct settings {
	uint64_t seed, again, prefix, inject, max_msg, order_size, tx_size, rx_size, memlock, regions, hold_ms, lose_first;
	bool offsets, local, endpoint, wait, atomics, sas, death_errors;
};

// The atomic kinds come last among the operations.
enum kind { SEND, RECEIVE, READ, WRITE, ATOMIC, FETCH, COMPARE, REPLY };

// What precedes the data of a request or reply.
struct header {
	uint64_t id; // pairs a reply with its operation
	uint64_t size; // of the data that follows
	uint64_t length, address, key; // of the remote memory
	uint64_t flags, cq_data, order;
	enum kind kind;
	enum fi_datatype datatype;
	enum fi_op op;
	int error;
};

struct packet {
	struct packet *next;
	struct link *from;
	size_t moved; // bytes of the header and data that were sent or received
	uint64_t due; // when a held write lands, in nanoseconds
	struct header header;
	char data[];
};

// A connection carries one side's requests and the other's replies. It lives as long as the endpoint.
struct link {
	struct link *next;
	int fd; // -1 once the peer has gone
	bool blocked; // the socket is full, and the poller watches for room
	struct packet *out, *in;
	struct header partial; // the header that is arriving, while in is null
	size_t partial_size;
};

// An endpoint's address is longer than FI_NAME_MAX, and is no text.
struct name {
	uint64_t id;
	unsigned char filler[88];
};

struct peer {
	struct name name;
	struct link *link; // null until the first operation
	bool removed, tried;
};

struct region {
	struct fid_mr mr;
	struct region *next;
	struct domain *domain;
	char *start;
	size_t length;
	uint64_t access, key;
	bool bound, enabled;
	struct witness *witness;
};

// A client's buffer. Its region is null if it needs none.
struct buffer {
	char *start;
	size_t length;
	struct region *region;
};

// An operation lives from its posting until the client has read its completion.
struct operation {
	struct operation *next;
	enum { QUEUED, WAITING, DONE } state;
	struct header header;
	struct buffer source, compare, result;
	fi_addr_t peer;
	struct link *link;
	void *context;
	bool reported; // whether success makes a completion
	unsigned delay; // CQ calls until it leaves
	char *copy; // the source as it was posted, for a send or an injection
	struct packet *answer; // what goes into result when the completion is read
	int error;
};

// A domain has at most one endpoint, CQ and AV, so it holds their state too.
struct domain {
	struct fid_domain fid;
	struct fid_ep ep;
	struct fid_cq cq;
	struct fid_av av;
	bool ep_open, cq_open, av_open, av_bound, enabled;
	struct settings settings;
	atomic_flag busy;
	uint64_t random;

	struct peer *peers;
	size_t peer_count;
	bool av_map;

	struct region *regions;
	size_t region_count, pinned;

	struct name name;
	uint64_t caps, order, tx_flags, rx_flags, cq_bound, selective, last_id;
	struct operation *operations; // in the order of posting
	uint64_t refusals; // FI_EAGAINs since the last CQ call
	bool tx_stalled;
	bool heard; // a message has come, from any peer

	struct fi_cq_attr cq_attr;
	struct operation *failed; // what fi_cq_readerr gives next
	bool armed, rung; // fi_trywait was called; the bell is readable

	int poller, listener, bell, timer;
	struct link *links;
	struct packet *unmatched, *held;
	char staging[64 << 10];
};

// APPEND puts an item at the end of a list.
#define APPEND(list, item) \
	do { \
		__auto_type end_ = &(list); \
		while (*end_) \
			end_ = &(*end_)->next; \
		(item)->next = NULL; \
		*end_ = (item); \
	} while (0)

// REMOVE takes an item out of the list that holds it.
#define REMOVE(list, item) \
	do { \
		__auto_type at_ = &(list); \
		while (*at_ != (item)) \
			at_ = &(*at_)->next; \
		*at_ = (item)->next; \
	} while (0)

// ENTER declares d, the domain that has this member, and occupies it until the block ends.
#define ENTER(pointer, member) \
	struct domain *d __attribute__((cleanup(leave))) = enter(container_of((void *)(pointer), struct domain, member))

// UNSUPPORTED fills a slot of any table of calls.
#define UNSUPPORTED ((void *)unsupported)
#define FID_OPS(close, bind, control) {sizeof(struct fi_ops), close, bind, control, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED}

#define REQUIRE(condition, ...) ((condition) ? (void)0 : breach(__VA_ARGS__))

// support.c
_Noreturn void breach(const char *format, ...) __attribute__((format(printf, 1, 2)));
void note(const char *text);
int unsupported(void);
void *allocate(size_t size);
int must(int result, const char *call);
uint64_t draw(struct domain *d, uint64_t bound);
struct settings read_settings(void);

// domain.c
int open_fabric(struct fi_fabric_attr *attr, struct fid_fabric **fabric, void *context);
struct domain *enter(struct domain *d);
void leave(struct domain **d);

// av.c
int open_av(struct fid_domain *domain, struct fi_av_attr *attr, struct fid_av **av, void *context);
struct name name_of(uint64_t id);
struct peer *find_peer(struct domain *d, fi_addr_t address);

// mr.c
extern struct fi_ops_mr mr_calls;
void check_buffer(struct domain *d, struct buffer *b, uint64_t access);
bool used_locally(const struct region *r);
char *find_remote(struct domain *d, const struct header *h);

// pages.c
size_t pinned_size(const char *start, size_t length);
bool pin(struct region *r);
void check_pinned(const struct region *r);
void unpin(struct region *r);

// endpoint.c
int open_endpoint(struct fid_domain *domain, struct fi_info *info, struct fid_ep **ep, void *context);

// calls.c
extern struct fi_ops_msg msg_calls;
extern struct fi_ops_rma rma_calls;
extern struct fi_ops_atomic atomic_calls;

// operation.c
// These flags are the provider's own: the call has no flags argument; it has no completion.
#define DEFAULT_FLAGS (1ULL << 62)
#define SILENT (1ULL << 63)
extern const uint64_t flags_of[]; // by kind: the capabilities that it needs, and the flags of its completion
ssize_t post(struct fid_ep *ep, struct operation o);
void complete(struct domain *d, struct operation *o, int error);
void hand_back(struct domain *d, struct operation *o);
void discard(struct domain *d, struct operation *o);

// atomic.c
size_t datatype_size(enum fi_datatype datatype);
int atomic_limit(struct domain *d, enum kind kind, enum fi_datatype datatype, enum fi_op op, size_t *count);
void apply_atomic(const struct packet *p, char *target);

// progress.c
void progress(struct domain *d);
bool has_work(const struct domain *d);
void arrive(struct domain *d, struct packet *p);
void lose(struct domain *d, struct link *l);

// wire.c
struct packet *new_packet(struct header h);
void free_packets(struct packet **list);
void watch(struct domain *d, int fd, void *tag);
void wire_listen(struct domain *d);
struct link *wire_connect(struct domain *d, const struct name *name);
void wire_queue(struct link *l, struct packet *p);
void wire_read(struct domain *d);
void wire_write(struct domain *d);
void wire_close(struct domain *d);

// cq.c
int open_cq(struct fid_domain *domain, struct fi_cq_attr *attr, struct fid_cq **cq, void *context);
int try_wait(struct fid_fabric *fabric, struct fid **fids, int count);
void update_bell(struct domain *d);
