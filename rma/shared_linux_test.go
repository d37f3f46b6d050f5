package rma_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

const inNamespace = "TUTTI_TEST_NAMESPACE"

// The test runs itself again in a mount namespace of its own, where /dev/shm holds 64 MiB.
func TestASharedWindowIgnoresTheSizeOfDevShm(t *testing.T) {
	switch os.Getenv(inNamespace) {
	case "":
		again := exec.Command(Must(os.Executable()), "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), inNamespace+"=new")
		again.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
		out, err := again.CombinedOutput()
		if again.Process == nil && os.Getenv("CI") == "" {
			t.Skip("a mount namespace needs root:", err)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	case "new":
		OK(unix.Mount("tmpfs", "/dev/shm", "tmpfs", 0, "size=64m"))
	}
	Processes(t, 2, func(c *mpi.Comm) {
		var fs unix.Statfs_t
		OK(unix.Statfs("/dev/shm", &fs))
		Equal(int(fs.Blocks)*int(fs.Bsize), 64<<20)
		w := Must(rma.AllocateShared[byte](c, 64<<20))
		copy(w.Local(), strings.Repeat(string(rune('a'+c.Rank())), 64<<20))
		OK(w.Fence())
		first := Must(w.SharedQuery(0))
		whole := unsafe.String(&first[0], 128<<20)
		Equal(strings.Count(whole, "a"), 64<<20)
		Equal(strings.IndexByte(whole, 'b'), 64<<20)
		Equal(whole[len(whole)-1], 'b')
		OK(w.Free())
	}, "TUTTI_TRANSPORT=shm", inNamespace+"=mounted")
}
