// What a rank starts for itself is no child of the program's, and holds none of its files.
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile sig_atomic_t signals;

static void count(int signal) { signals++; }

int main(void) {
	int ends[2], rank, sum;
	char byte;
	signal(SIGCHLD, count);
	if (pipe(ends) || fcntl(ends[0], F_SETFL, O_NONBLOCK))
		return 2;
	MPI_Init(NULL, NULL);
	close(ends[1]);
	int held = read(ends[0], &byte, 1) != 0;
	int children = waitpid(-1, NULL, WNOHANG | __WALL) != -1 || errno != ECHILD;
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
	MPI_Finalize();
	printf("rank %d: sum %d, children %d, signals %d, held %d\n", rank, sum, children, signals, held);
}
