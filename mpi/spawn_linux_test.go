package mpi_test

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/mpi"
)

// tcpBytes returns what each of the process's connections has received, by its inode.
func tcpBytes() map[uint64]int {
	received := map[uint64]int{}
	for _, entry := range must(os.ReadDir("/proc/self/fd")) {
		var st unix.Stat_t
		fd := must(strconv.Atoi(entry.Name()))
		if info, err := unix.GetsockoptTCPInfo(fd, unix.IPPROTO_TCP, unix.TCP_INFO); err == nil && unix.Fstat(fd, &st) == nil {
			received[st.Ino] = int(info.Bytes_received)
		}
	}
	return received
}

// sharesWithAnotherJob reports whether the process maps such memory, or has a descriptor of it.
func sharesWithAnotherJob() bool {
	held := string(must(os.ReadFile("/proc/self/maps")))
	for _, entry := range must(os.ReadDir("/proc/self/fd")) {
		target, _ := os.Readlink("/proc/self/fd/" + entry.Name()) // it may have closed
		held += target
	}
	return strings.Contains(held, "memfd:tutti-loan")
}

// measureLink checks what carries the messages between two jobs of one rank, and that Disconnect leaves no memory.
func measureLink(inter *mpi.Comm, want string) {
	const size = 1 << 20
	swap := func(n int) {
		got := make([]byte, n)
		must(mpi.Sendrecv(inter, pattern(n, 1), 0, 0, got, 0, 0))
		same(got, pattern(n, 1))
	}
	for range 4 { // the two agree on the way meanwhile
		swap(1)
	}
	before := tcpBytes()
	swap(1)
	swap(size)
	after, shares := tcpBytes(), sharesWithAnotherJob()
	carried := 0
	for socket, received := range after { // an earlier job's may have closed
		carried += received - before[socket]
	}
	if want == "shm" {
		expect(carried < size/16 && shares, "TCP has carried %d bytes, and memory is shared: %t", carried, shares)
	} else {
		expect(carried >= size && !shares, "TCP has carried only %d bytes, and memory is shared: %t", carried, shares)
	}
	swap(1)
	ok(inter.Disconnect())
	for deadline := time.Now().Add(time.Minute); sharesWithAnotherJob(); time.Sleep(2 * time.Millisecond) {
		expect(time.Now().Before(deadline), "the memory outlasts Disconnect")
	}
}

func init() {
	roles["measured child"] = func(world, parent *mpi.Comm, args []string) {
		port := hear[string](parent, 0)
		measureLink(parent, args[0])
		measureLink(must(world.Connect(port, 0)), args[0])
	}
	roles["measured client"] = func(world, _ *mpi.Comm, args []string) {
		measureLink(must(world.Connect(args[0], 0)), args[1])
	}
}

func TestWhatCarriesMessagesBetweenJobs(t *testing.T) {
	for transport, want := range map[string]string{"auto": "shm", "tcp": "tcp"} {
		t.Run(transport, func(t *testing.T) {
			t.Setenv("TUTTI_TRANSPORT", transport)
			runParents(t, 1, func(world *mpi.Comm) {
				port := must(world.Session().OpenPort())
				child := spawn(world, 1, "measured child", want)
				ok(mpi.SendValue(child, port, 0, 0))
				measureLink(child, want)
				measureLink(must(world.Accept(port, 0)), want)
				for theirs, want := range map[string]string{"auto": want, "tcp": "tcp"} {
					wait := startJob(1, []string{"TUTTI_TRANSPORT=" + theirs}, "measured client", port, want)
					measureLink(must(world.Accept(port, 0)), want)
					wait()
				}
			}, "TUTTI_TRANSPORT="+transport)
		})
	}
}
