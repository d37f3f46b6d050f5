// Carries packets over Unix sockets, and never blocks.
#include "strict.h"

#include <errno.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/un.h>

_Static_assert(offsetof(struct packet, data) == offsetof(struct packet, header) + sizeof(struct header), "one write sends both");

struct packet *new_packet(struct header h)
{
	struct packet *p = malloc(sizeof *p + h.size);
	REQUIRE(p, "out of memory");
	*p = (struct packet){.header = h};
	return p;
}

void free_packets(struct packet **list)
{
	for (struct packet *p; (p = *list); free(p))
		*list = p->next;
}

// watch adds a descriptor to the poller. The tag is its link, the listener's field, or null for one that only wakes.
void watch(struct domain *d, int fd, void *tag)
{
	must(epoll_ctl(d->poller, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.ptr = tag}}), "epoll_ctl");
}

// unwatch closes a descriptor. A child between fork and exec has it too, so closing alone may leave it in the poller.
static void unwatch(struct domain *d, int fd)
{
	must(epoll_ctl(d->poller, EPOLL_CTL_DEL, fd, NULL), "epoll_ctl");
	close(fd);
}

static int new_socket(void)
{
	return must(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), "socket");
}

// address_of is abstract, so a killed process leaves no file.
static struct sockaddr_un address_of(const struct name *name)
{
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "strict-fi-%016lx", name->id);
	return address;
}

static struct link *new_link(struct domain *d, int fd)
{
	struct link *l = allocate(sizeof *l);
	*l = (struct link){.next = d->links, .fd = fd};
	d->links = l;
	if (fd >= 0)
		watch(d, fd, l);
	return l;
}

static void close_link(struct domain *d, struct link *l)
{
	if (l->fd >= 0)
		unwatch(d, l->fd);
	l->fd = -1;
	free_packets(&l->out);
	free_packets(&l->in);
}

void wire_listen(struct domain *d)
{
	struct sockaddr_un address = address_of(&d->name);
	d->listener = new_socket();
	must(bind(d->listener, (struct sockaddr *)&address, sizeof address), "bind");
	must(listen(d->listener, SOMAXCONN), "listen");
	watch(d, d->listener, &d->listener);
}

// wire_connect returns null if it must be tried again, and a closed link if the peer has gone.
struct link *wire_connect(struct domain *d, const struct name *name)
{
	struct sockaddr_un address = address_of(name);
	int fd = new_socket();
	if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
		return new_link(d, fd);
	bool gone = errno == ECONNREFUSED;
	close(fd);
	return gone ? new_link(d, -1) : NULL;
}

void wire_queue(struct link *l, struct packet *p)
{
	if (l->fd < 0)
		free(p);
	else
		APPEND(l->out, p);
}

// fill copies into a part that has *filled of its size bytes, and returns how many it took.
static size_t fill(void *part, size_t *filled, size_t size, const char *from, const char *end)
{
	size_t n = MIN(size - *filled, (size_t)(end - from));
	memcpy((char *)part + *filled, from, n);
	*filled += n;
	return n;
}

static void read_link(struct domain *d, struct link *l)
{
	ssize_t n;
	do {
		n = recv(l->fd, d->staging, sizeof d->staging, 0);
		for (const char *at = d->staging; n > 0 && at < d->staging + n;) {
			if (!l->in) {
				at += fill(&l->partial, &l->partial_size, sizeof l->partial, at, d->staging + n);
				if (l->partial_size < sizeof l->partial)
					break;
				l->partial_size = 0;
				l->in = new_packet(l->partial);
				l->in->from = l;
			}
			struct packet *p = l->in;
			at += fill(p->data, &p->moved, p->header.size, at, d->staging + n);
			if (p->moved == p->header.size) {
				l->in = NULL;
				arrive(d, p);
			}
		}
	} while (n == sizeof d->staging);
	if (n == 0 || (n < 0 && errno != EAGAIN && errno != EINTR)) {
		close_link(d, l);
		lose(d, l);
	}
}

void wire_read(struct domain *d)
{
	struct epoll_event events[64];
	int n = epoll_wait(d->poller, events, sizeof events / sizeof *events, 0);
	for (int i = 0; i < n; i++) {
		void *tag = events[i].data.ptr;
		if (tag == &d->listener) {
			for (int fd; (fd = accept4(d->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0;)
				read_link(d, new_link(d, fd));
			REQUIRE(errno != EMFILE, "accept: %m");
		} else if (tag) {
			read_link(d, tag);
		}
	}
}

// write_link leaves a broken connection to read_link, which first takes the replies that did arrive.
static void write_link(struct domain *d, struct link *l)
{
	for (struct packet *p; (p = l->out);) {
		size_t size = sizeof p->header + p->header.size;
		ssize_t n = send(l->fd, (char *)p + offsetof(struct packet, header) + p->moved, size - p->moved, MSG_NOSIGNAL);
		if (n < 0)
			break;
		p->moved += n;
		if (p->moved == size) {
			l->out = p->next;
			free(p);
		}
	}
	if (l->blocked != (l->out != NULL)) {
		l->blocked = l->out;
		struct epoll_event event = {EPOLLIN | (l->blocked ? EPOLLOUT : 0), {.ptr = l}};
		must(epoll_ctl(d->poller, EPOLL_CTL_MOD, l->fd, &event), "epoll_ctl");
	}
}

void wire_write(struct domain *d)
{
	for (struct link *l = d->links; l; l = l->next)
		if (l->out)
			write_link(d, l);
}

void wire_close(struct domain *d)
{
	unwatch(d, d->listener);
	for (struct link *l; (l = d->links); free(l)) {
		d->links = l->next;
		close_link(d, l);
	}
}
