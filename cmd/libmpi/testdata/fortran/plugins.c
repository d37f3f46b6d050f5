// Loads libraries so that none sees another's symbols, as Python does.

#include <assert.h>
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
	void *library = NULL;
	for (int i = 1; i < argc; i++) {
		library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
		assert(library);
		((void (*)(void))dlsym(library, "use_sentinels"))();
	}
	printf("%d passed\n", argc - 1);
	return ((int (*)(void))dlsym(library, "MPI_Finalize"))();
}
