// The entry point, and fi_getinfo: what the provider offers and demands.
#include "strict.h"

#include <rdma/providers/fi_prov.h>

#define PRIMARY_CAPS (FI_MSG | FI_RMA | FI_ATOMIC)
#define DIRECTIONS (FI_SEND | FI_RECV | FI_READ | FI_WRITE | REMOTE_ACCESS)
#define REACH (FI_LOCAL_COMM | FI_REMOTE_COMM)

// Every hardware provider has these orders, and efa has no other but FI_ORDER_SAS.
#define ATOMIC_ORDERS (FI_ORDER_ATOMIC_RAR | FI_ORDER_ATOMIC_RAW | FI_ORDER_ATOMIC_WAR | FI_ORDER_ATOMIC_WAW)

// Newer libraries have longer structures, and read and free the fields that they add.
enum { ANY_STRUCTURE = 1024 };

static uint64_t modes(const struct settings *s)
{
	return FI_CONTEXT | FI_CONTEXT2 | FI_RX_CQ_DATA | FI_ASYNC_IOV | (s->prefix ? FI_MSG_PREFIX : 0);
}

static int mr_modes(const struct settings *s)
{
	return FI_MR_ALLOCATED | (s->offsets ? 0 : FI_MR_VIRT_ADDR | FI_MR_PROV_KEY) | (s->local ? FI_MR_LOCAL : 0) |
	       (s->endpoint ? FI_MR_ENDPOINT : 0);
}

static uint64_t caps(const struct settings *s)
{
	return FI_MSG | FI_RMA | (s->atomics ? FI_ATOMIC : 0) | DIRECTIONS | REACH;
}

static uint64_t orders(const struct settings *s)
{
	return ATOMIC_ORDERS | (s->sas ? FI_ORDER_SAS : 0);
}

static bool differs(const char *wanted)
{
	return wanted && strcmp(wanted, "strict") != 0;
}

// objection says why the hints cannot be met, or returns null.
static const char *objection(const struct settings *s, const struct fi_info *hints)
{
	const struct fi_tx_attr *tx = hints->tx_attr ?: &(struct fi_tx_attr){0};
	const struct fi_rx_attr *rx = hints->rx_attr ?: &(struct fi_rx_attr){0};
	const struct fi_ep_attr *ep = hints->ep_attr ?: &(struct fi_ep_attr){0};
	const struct fi_domain_attr *domain = hints->domain_attr ?: &(struct fi_domain_attr){0};

	if (ep->type != FI_EP_UNSPEC && ep->type != FI_EP_RDM)
		return "the hints ask for an endpoint that is not FI_EP_RDM";
	if (differs(domain->name) || (hints->fabric_attr && differs(hints->fabric_attr->name)))
		return "the hints name another fabric or domain";
	if (hints->addr_format != FI_FORMAT_UNSPEC)
		return "the hints ask for an address format";
	if ((hints->caps | tx->caps | rx->caps | domain->caps) & ~caps(s))
		return "the hints ask for a capability that it lacks";
	if (modes(s) & ~(hints->mode & (tx->mode ?: hints->mode) & (rx->mode ?: hints->mode)))
		return "the hints lack a mode bit";
	if (mr_modes(s) & ~domain->mr_mode)
		return "the hints lack an mr_mode bit";
	if ((tx->msg_order | rx->msg_order) & ~orders(s) || tx->comp_order || rx->comp_order)
		return "the hints ask for an order that it lacks";
	if (domain->threading != FI_THREAD_UNSPEC && domain->threading != FI_THREAD_DOMAIN)
		return "the hints ask for more than FI_THREAD_DOMAIN";
	if (domain->data_progress == FI_PROGRESS_AUTO)
		return "the hints ask for automatic progress";
	if (tx->size > s->tx_size || rx->size > s->rx_size || tx->inject_size > s->inject || ep->max_msg_size > s->max_msg ||
	    tx->iov_limit > 1 || rx->iov_limit > 1 || tx->rma_iov_limit > 1 || domain->cq_data_size > CQ_DATA_BYTES ||
	    ep->max_order_raw_size > s->order_size || ep->max_order_war_size > s->order_size || ep->max_order_waw_size > s->order_size)
		return "the hints ask for more than one of its limits";
	return NULL;
}

static struct fi_info *offer(const struct settings *s)
{
	struct fi_info *info = allocate(ANY_STRUCTURE);
	info->caps = caps(s);
	info->mode = modes(s);
	info->tx_attr = allocate(ANY_STRUCTURE);
	*info->tx_attr = (struct fi_tx_attr){
		.mode = modes(s), .msg_order = orders(s), .inject_size = s->inject, .size = s->tx_size, .iov_limit = 1, .rma_iov_limit = 1};
	info->rx_attr = allocate(ANY_STRUCTURE);
	*info->rx_attr = (struct fi_rx_attr){.mode = modes(s), .msg_order = orders(s), .size = s->rx_size, .iov_limit = 1};
	info->ep_attr = allocate(ANY_STRUCTURE);
	*info->ep_attr = (struct fi_ep_attr){
		.type = FI_EP_RDM,
		.max_msg_size = s->max_msg,
		.msg_prefix_size = s->prefix,
		.max_order_raw_size = s->order_size,
		.max_order_war_size = s->order_size,
		.max_order_waw_size = s->order_size,
		.tx_ctx_cnt = 1,
		.rx_ctx_cnt = 1,
	};
	info->domain_attr = allocate(ANY_STRUCTURE);
	*info->domain_attr = (struct fi_domain_attr){
		.name = strdup("strict"),
		.threading = FI_THREAD_DOMAIN,
		.control_progress = FI_PROGRESS_AUTO,
		.data_progress = FI_PROGRESS_MANUAL,
		.resource_mgmt = FI_RM_ENABLED,
		.av_type = FI_AV_MAP,
		.mr_mode = mr_modes(s),
		.mr_key_size = s->offsets ? USER_KEY_BYTES : sizeof(uint64_t),
		.cq_data_size = CQ_DATA_BYTES,
		.cq_cnt = 1,
		.ep_cnt = 1,
		.mr_iov_limit = 1,
		.caps = REACH,
		.mr_cnt = s->regions,
	};
	info->fabric_attr = allocate(ANY_STRUCTURE);
	info->fabric_attr->name = strdup("strict");
	return info;
}

// narrow leaves the client only what it asked for.
static void narrow(struct fi_info *info, const struct fi_info *hints)
{
	if (hints->caps & PRIMARY_CAPS)
		info->caps = hints->caps | REACH | (hints->caps & DIRECTIONS ? 0 : DIRECTIONS);
	info->tx_attr->msg_order = hints->tx_attr ? hints->tx_attr->msg_order : 0;
	info->tx_attr->op_flags = hints->tx_attr ? hints->tx_attr->op_flags : 0;
	info->rx_attr->msg_order = hints->rx_attr ? hints->rx_attr->msg_order : 0;
	info->rx_attr->op_flags = hints->rx_attr ? hints->rx_attr->op_flags : 0;
	if (hints->domain_attr->av_type != FI_AV_UNSPEC)
		info->domain_attr->av_type = hints->domain_attr->av_type;
}

static int get_info(uint32_t version, const char *node, const char *service, uint64_t flags, const struct fi_info *hints,
		    struct fi_info **result)
{
	struct settings s = read_settings();
	const char *why = hints ? objection(&s, hints) : NULL;
	if (why) {
		note(why);
		return -FI_ENODATA;
	}
	struct fi_info *info = offer(&s);
	if (hints)
		narrow(info, hints);
	info->tx_attr->caps = info->caps & ~(FI_RECV | REMOTE_ACCESS);
	info->rx_attr->caps = info->caps & ~(FI_SEND | FI_READ | FI_WRITE);
	*result = info;
	return 0;
}

__attribute__((visibility("default"))) struct fi_provider *fi_prov_ini(void)
{
	static struct fi_provider provider = {
		.version = FI_VERSION(1, 0), .fi_version = FI_VERSION(1, 17), .name = "strict", .getinfo = get_info, .fabric = open_fabric};
	return &provider;
}
