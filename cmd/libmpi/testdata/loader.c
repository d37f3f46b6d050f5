// Runs the main of a module, which brings the MPI library with it.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
	void *module = dlopen(argv[argc - 1], RTLD_NOW | RTLD_LOCAL);
	if (!module) {
		puts(dlerror());
		return 1;
	}
	return ((int (*)(void))dlsym(module, "main"))();
}
