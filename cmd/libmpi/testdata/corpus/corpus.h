// Each CASE is a wrong program and, unless wrong is set, its corrected twin. An argument names the one case to get wrong.
// With none, all the twins run. A comment that starts with a case's name gives what the report says of its line.

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define APART __attribute__((noinline))

static int wrong, rank, cases;
static const char *wrong_case;
static struct {
	const char *name;
	void (*run)(void);
} all[64];

#define CASE(id)                                                 \
	static void id(void);                                        \
	__attribute__((constructor)) static void enlist_##id(void) { \
		all[cases].name = #id;                                   \
		all[cases++].run = id;                                   \
	}                                                            \
	static void id(void)

#ifndef OWN_INIT
static void init(void) { MPI_Init(NULL, NULL); }
#else
static void init(void);
#endif

int main(int argc, char **argv) {
	wrong = argc > 1;
	wrong_case = argv[1];
	init();
	MPI_Comm_rank(WORLD, &rank);
	for (int i = 0; i < cases; i++)
		if (!wrong || !strcmp(wrong_case, all[i].name))
			all[i].run();
	return MPI_Finalize();
}
