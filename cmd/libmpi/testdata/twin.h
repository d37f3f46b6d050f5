// For programs of two ranks that print what they get, so that two libraries can be compared.
#include HEADER
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int rank, peer;

static inline void show(const char *what, int n, const int *values) {
	char line[1024];
	int end = sprintf(line, "%d: %s", rank, what);
	for (int i = 0; i < n; i++) {
		end += sprintf(line + end, " %d", values[i]);
	}
	printf("%s\n", strcat(line, ";"));
}

#define SHOW(what, ...) show(what, sizeof((int[]){__VA_ARGS__}) / sizeof(int), (int[]){__VA_ARGS__})

static inline int class_of(int code) {
	MPI_Error_class(code, &code);
	return code;
}

static void body(void);

int main(void) {
	MPI_Init(NULL, NULL);
	setvbuf(stdout, (char[4096]){0}, _IOLBF, 4096);
	MPI_Comm_rank(WORLD, &rank);
	peer = 1 - rank;
	body();
	MPI_Finalize();
	return fclose(stdout);
}
