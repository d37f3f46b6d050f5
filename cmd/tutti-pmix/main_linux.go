// Tutti-pmix lets a rank join a job under a launcher that offers only PMIx, such as
// srun --mpi=pmix or Open MPI's mpiexec. Each rank starts its own, and it ends with that rank.
// It loads the site's libpmix, so that programs need not be linked with it.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/pmix"
)

func main() {
	rank, err := unix.GetsockoptUcred(pmi.BridgeFD, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil || len(os.Args) > 1 {
		fmt.Fprintln(os.Stderr, "tutti-pmix: a rank starts this by itself under a PMIx launcher; it only has to be on the PATH, or beside the program")
		os.Exit(2)
	}
	signal.Ignore() // what the launcher sends is for the rank, which may want to go on or to save its work
	closeInherited()
	go exitWith(int(rank.Pid))
	// An exit with no PMIx_Finalize is how the launcher hears of a death, and how the rank hears of the launcher's.
	if err := pmi.Bridge(os.NewFile(pmi.BridgeFD, "rank"), &pmix.Client{OnLost: func() { os.Exit(1) }}); err != nil {
		fmt.Fprintln(os.Stderr, "tutti-pmix:", err)
		os.Exit(1)
	}
}

// closeInherited lets go of the program's files, such as a pipe whose reader waits for its end. The runtime's own close on exec.
func closeInherited() {
	entries, _ := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && fd > pmi.BridgeFD && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd)
		}
	}
}

// exitWith sees the rank's end even if a child that it has forked holds the socket open. Linux before 5.3 has only the socket.
func exitWith(rank int) {
	fd, err := unix.PidfdOpen(rank, 0)
	for err == nil || errors.Is(err, unix.EINTR) {
		if _, err = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1); err == nil {
			os.Exit(0)
		}
	}
	if errors.Is(err, unix.ESRCH) {
		os.Exit(0)
	}
}
