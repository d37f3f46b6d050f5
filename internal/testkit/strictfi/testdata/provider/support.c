// Reports, settings and seeded choices.
#include "strict.h"

#include <stdarg.h>
#include <stdio.h>

void breach(const char *format, ...)
{
	char text[256];
	va_list args;
	va_start(args, format);
	vsnprintf(text, sizeof text, format, args);
	va_end(args);
	fprintf(stderr, "strict provider: %s\n", text);
	abort();
}

// note tells of something that is lawful, but may explain a failure.
void note(const char *text)
{
	if (getenv("FI_LOG_LEVEL"))
		fprintf(stderr, "strict provider notes: %s\n", text);
}

int unsupported(void)
{
	note("a call that it does not have");
	return -FI_ENOSYS;
}

void *allocate(size_t size)
{
	void *p = calloc(1, size ? size : 1);
	REQUIRE(p, "out of memory");
	return p;
}

int must(int result, const char *call)
{
	REQUIRE(result >= 0, "%s: %m", call);
	return result;
}

// draw returns a number below bound, by SplitMix64.
uint64_t draw(struct domain *d, uint64_t bound)
{
	uint64_t z = d->random += 0x9e3779b97f4a7c15;
	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return (z ^ z >> 31) % bound;
}

static uint64_t setting(const char *name, uint64_t otherwise)
{
	const char *text = getenv(name);
	if (!text || !*text)
		return otherwise;
	REQUIRE(!text[strspn(text, "0123456789")], "%s=%s is not a number", name, text);
	return strtoull(text, NULL, 10);
}

struct settings read_settings(void)
{
	return (struct settings){
		.seed = setting("FI_STRICT_SEED", 1),
		.again = setting("FI_STRICT_AGAIN", 16),
		.prefix = setting("FI_STRICT_PREFIX", 40),
		.inject = setting("FI_STRICT_INJECT", 64),
		.max_msg = setting("FI_STRICT_MAX_MSG", 256 << 10),
		.order_size = setting("FI_STRICT_ORDER_SIZE", 16),
		.tx_size = setting("FI_STRICT_TX_SIZE", 32),
		.rx_size = setting("FI_STRICT_RX_SIZE", 32),
		.memlock = setting("FI_STRICT_MEMLOCK", 64 << 20),
		.regions = setting("FI_STRICT_REGIONS", 100),
		.hold_ms = setting("FI_STRICT_HOLD_MS", 20),
		.lose_first = setting("FI_STRICT_LOSE_FIRST", 0),
		.offsets = setting("FI_STRICT_OFFSETS", 0),
		.local = setting("FI_STRICT_LOCAL", 1),
		.endpoint = setting("FI_STRICT_ENDPOINT", 1),
		.wait = setting("FI_STRICT_WAIT", 1),
		.atomics = setting("FI_STRICT_ATOMICS", 1),
		.sas = setting("FI_STRICT_SAS", 1),
		.death_errors = setting("FI_STRICT_DEATH_ERRORS", 1),
	};
}
