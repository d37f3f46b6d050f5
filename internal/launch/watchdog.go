//go:build unix

package launch

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
)

// watchdogScript reads "SLOT GROUP" to guard a process group and "SLOT" to
// release it, until the launcher's end of the pipe closes. Slots count up from 1.
const watchdogScript = `trap '' HUP INT TERM
slots=0
while read -r slot group; do
	eval "group$slot=$group"
	[ "$slot" -gt "$slots" ] && slots=$slot
done
while [ "$slots" -gt 0 ]; do
	eval "group=\$group$slots"
	[ -n "$group" ] && kill -s KILL -- "-$group"
	slots=$((slots - 1))
done
[ ! -e "$1" ] || rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }`

// A watchdog is a process that cleans up after a launcher that cannot, because
// it got SIGKILL. It is a shell rather than this program again, which starts in
// a millisecond and needs nothing from the caller's main function.
type watchdog struct {
	scratch string // a directory that it removes; whoever needs it makes it
	cmd     *exec.Cmd
	orders  *os.File

	mu    sync.Mutex
	slots int
}

// startWatchdog cannot fail: in an image with no shell a job must still run.
// Its ranks then end on their parent-death signal, or when PMI hangs up.
func startWatchdog() *watchdog {
	w := &watchdog{}
	w.scratch, _ = filepath.Abs(filepath.Join(os.TempDir(), "tutti-"+rand.Text()))
	w.cmd = exec.Command("/bin/sh", "-c", watchdogScript, "tutti-watchdog", w.scratch)
	w.cmd.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	w.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of signals to our group
	input, orders, err := os.Pipe()
	if err != nil {
		return w
	}
	defer func() { _ = input.Close() }()
	if w.cmd.Stdin = input; w.cmd.Start() == nil {
		w.orders = orders
	} else {
		_ = orders.Close()
	}
	return w
}

// guard has a process group killed if the launcher dies. The result kills the
// group and releases it, before its number can be given to a stranger.
//
// The launcher may die before it gets here. That is safe for a rank, which has
// a parent-death signal, and for a remote shell, whose input ends.
func (w *watchdog) guard(group int) (finish func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.slots++
	w.order(fmt.Sprintln(w.slots, group))
	return w.finisher(w.slots, group)
}

// start starts cmd in a guarded group. The child gives the order itself, and
// holds the watchdog's input open until then, so it never runs unguarded.
func (w *watchdog) start(cmd *exec.Cmd) (finish func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.slots++
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if w.orders != nil {
		script := fmt.Sprintf(`(echo %d $$ >&3); exec "$@" 3>&-`, w.slots) // a SIGPIPE ends only the subshell
		cmd.Args = append([]string{"sh", "-c", script, "sh", cmd.Path}, cmd.Args[1:]...)
		cmd.Path, cmd.ExtraFiles = "/bin/sh", []*os.File{w.orders}
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return w.finisher(w.slots, cmd.Process.Pid), nil
}

func (w *watchdog) finisher(slot, group int) func() {
	return func() {
		signalGroup(group, syscall.SIGKILL)
		w.order(fmt.Sprintln(slot))
	}
}

func (w *watchdog) order(line string) {
	if w.orders != nil {
		_, _ = io.WriteString(w.orders, line) // the job goes on if the watchdog was killed
	}
}

func (w *watchdog) close() {
	_ = os.RemoveAll(w.scratch)
	if w.orders != nil {
		_ = w.orders.Close()
		_ = w.cmd.Wait()
	}
}

// signalGroup ignores errors, which only say that the group is empty.
func signalGroup(group int, sig syscall.Signal) { _ = syscall.Kill(-group, sig) }
