package mpi_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/transport/shm"
	"github.com/tutti-mpi/tutti/mpi"
)

func cpuTime() time.Duration {
	var u unix.Rusage
	ok(unix.Getrusage(unix.RUSAGE_SELF, &u))
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

// peakMemory does not use Maxrss, which starts at the parent's.
func peakMemory() (bytes int) {
	_, rest, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
	must(fmt.Sscan(rest, &bytes))
	return bytes << 10
}

func TestWaitingIsFree(t *testing.T) {
	pause := time.Second
	if ranktest.Large() {
		pause = 5 * time.Second
	}
	for name, wait := range map[string]func(c *mpi.Comm) error{
		"Recv":     func(c *mpi.Comm) error { return errOf(mpi.Recv(c, []int{}, 0, 0)) },
		"Probe":    func(c *mpi.Comm) error { must(c.Probe(0, 0)); return errOf(mpi.Recv(c, []int{}, 0, 0)) },
		"Barrier":  (*mpi.Comm).Barrier,
		"Finalize": func(c *mpi.Comm) error { return c.Session().Finalize() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ranktest.Processes(t, 2, func(c *mpi.Comm) {
				ok(c.Barrier())
				before := cpuTime()
				if c.Rank() == 0 {
					time.Sleep(pause)
				}
				if c.Rank() == 0 && (name == "Recv" || name == "Probe") {
					ok(mpi.Send(c, []int{}, 1, 0))
				} else {
					ok(wait(c))
				}
				used := cpuTime() - before
				expect(used < pause/50, "%v of a core in %v", used, pause)
			})
		})
	}
}

func TestUnexpectedMessagesCostLittle(t *testing.T) {
	if ranktest.Race() {
		t.Skip("the race detector's own memory would count")
	}
	for _, tags := range []int{1, many()} {
		t.Run(fmt.Sprint(tags), func(t *testing.T) {
			ranktest.Processes(t, 2, func(c *mpi.Comm) {
				var buf [8]int
				ok(c.Barrier())
				start, limit := peakMemory(), 8800<<10+180*many() // the start depends on the size of the program
				if ranktest.OverLibfabric() {
					limit += 16 << 20 // for its packets, and the provider's copies of them
				}
				if c.Rank() == 0 {
					for buf[7] = range many() {
						ok(mpi.Send(c, buf[:], 1, buf[7]%tags))
					}
					ok(mpi.Send(c, buf[:], 1, mpi.MaxTag))
					return
				}
				must(mpi.Recv(c, buf[:], 0, mpi.MaxTag))
				for i := range many() {
					must(mpi.Recv(c, buf[:], 0, mpi.AnyTag))
					equal(buf[7], i)
				}
				peak := peakMemory() - start
				expect(peak < limit, "peak memory has grown by %d MiB, want under %d", peak>>20, limit>>20)
			}, unchecked)
		})
	}
}

func TestSendsShareAReadOnlyBuffer(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		const most = 4 << 20
		mem := must(unix.Mmap(-1, 0, most, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON))
		copy(mem, pattern(most, 1))
		ok(unix.Mprotect(mem, unix.PROT_READ))
		for _, size := range protocolSizes {
			var sends []mpi.Request
			for dest := range 6 {
				sends = append(sends, mpi.Isend(c, mem[:size], dest%3, 0))
			}
			in := make([]byte, 3*size)
			for source := range 6 {
				must(mpi.Recv(c, in, source%3, 0))
				same(in[:size], mem[:size])
			}
			ok(mpi.Allreduce(c, mem[:size], in[:size], mpi.Bxor))
			same(in[:size], mem[:size])
			ok(mpi.Reduce(c, mem[:size], in[:size], mpi.Max, 1))
			ok(mpi.Gather(c, mem[:size], in, 2))
			ok(mpi.Waitall(sends...))
		}
		ok(unix.Munmap(mem))
	})
}

// denyCrossCopies makes the kernel refuse them to this process, as a container's policy does.
func denyCrossCopies() {
	const jumpIfEqual, give = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the number of the call
		{Code: jumpIfEqual, K: unix.SYS_PROCESS_VM_READV, Jt: 2},
		{Code: jumpIfEqual, K: unix.SYS_PROCESS_VM_WRITEV, Jt: 1},
		{Code: give, K: unix.SECCOMP_RET_ALLOW},
		{Code: give, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	ok(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
	equal(errno, 0)
	expect(!shm.CanCopyAcross(), "the filter has no effect")
}

func TestCrossCopiesDenied(t *testing.T) {
	for name, denied := range map[string][2]bool{"sender": {true, false}, "receiver": {false, true}, "both": {true, true}} {
		t.Run(name, func(t *testing.T) {
			ranktest.Processes(t, 2, func(c *mpi.Comm) {
				if denied[c.Rank()] {
					denyCrossCopies()
				}
				for round := range 6 {
					want := pattern(8<<20>>(2*round), round)
					if c.Rank() == 0 {
						ok(mpi.Ssend(c, want, 1, 0))
						continue
					}
					got, _, err := mpi.RecvAlloc[byte](c, 0, 0)
					same(must(got, err), want)
				}
			})
		})
	}
}
