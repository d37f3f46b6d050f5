// Names and the address vector.
#include "strict.h"

// The values of an FI_AV_MAP are no indices, and do not fit in 32 bits.
static const fi_addr_t map_base = 0x5a5a00000000, map_step = 72;

struct name name_of(uint64_t id)
{
	struct name name = {.id = id};
	for (size_t i = 1; i < sizeof name.filler; i++)
		name.filler[i] = id + 37 * i;
	return name;
}

struct peer *find_peer(struct domain *d, fi_addr_t address)
{
	fi_addr_t index = d->av_map ? (address - map_base) / map_step : address;
	bool exact = !d->av_map || address == map_base + index * map_step;
	REQUIRE(exact && index < d->peer_count && !d->peers[index].removed, "the address %#lx is not in the AV", address);
	return &d->peers[index];
}

static int insert(struct fid_av *av, const void *names, size_t count, fi_addr_t *addresses, uint64_t flags, void *context)
{
	ENTER(av, av);
	REQUIRE(addresses || !d->av_map, "fi_av_insert into an FI_AV_MAP has nowhere to put the addresses");
	d->peers = reallocarray(d->peers, d->peer_count + count + 1, sizeof *d->peers);
	REQUIRE(d->peers, "out of memory");
	for (size_t i = 0; i < count; i++) {
		struct name given;
		memcpy(&given, (const char *)names + i * sizeof given, sizeof given);
		struct name whole = name_of(given.id);
		REQUIRE(memcmp(&given, &whole, sizeof whole) == 0, "fi_av_insert got a name that is cut short or damaged");
		if (addresses)
			addresses[i] = d->av_map ? map_base + d->peer_count * map_step : d->peer_count;
		d->peers[d->peer_count++] = (struct peer){.name = given};
	}
	return count;
}

static int remove_peers(struct fid_av *av, fi_addr_t *addresses, size_t count, uint64_t flags)
{
	ENTER(av, av);
	for (size_t i = 0; i < count; i++)
		find_peer(d, addresses[i])->removed = true;
	return 0;
}

static int close_av(struct fid *fid)
{
	ENTER(fid, av);
	REQUIRE(!d->av_bound, "the AV was closed before its endpoint");
	free(d->peers);
	d->peers = NULL;
	d->peer_count = 0;
	d->av_open = false;
	return 0;
}

int open_av(struct fid_domain *domain, struct fi_av_attr *attr, struct fid_av **av, void *context)
{
	static struct fi_ops ops = FID_OPS(close_av, UNSUPPORTED, UNSUPPORTED);
	static struct fi_ops_av calls = {sizeof calls, insert, UNSUPPORTED, UNSUPPORTED, remove_peers, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED};
	ENTER(domain, fid);
	if (d->av_open)
		return -FI_ENOSPC;
	if (attr->type == FI_AV_UNSPEC)
		attr->type = d->av_map ? FI_AV_MAP : FI_AV_TABLE;
	d->av_map = attr->type == FI_AV_MAP;
	d->av_open = true;
	d->av = (struct fid_av){{FI_CLASS_AV, context, &ops}, &calls};
	*av = &d->av;
	return 0;
}
