//go:build unix

package launch

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// Notify makes this process catch, from now on, the signals that a launcher
// passes on. The result is for [Job.Signals].
func Notify() <-chan os.Signal {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT,
		syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGTSTP, syscall.SIGCONT)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A closed standard output must be an error to handle. Ranks would inherit signal.Ignore.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signals
}

// await does work that comes before the ranks. If the job is ended meanwhile,
// it calls cutShort, lets work return, and says why.
func await(ctx context.Context, signals <-chan os.Signal, work, cutShort func()) (stopped *Failure) {
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	for stopped == nil {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			stopped = cancellation(ctx)
		case received := <-signals:
			if sig, _ := received.(syscall.Signal); endsJob(sig) {
				stopped = interruption(sig)
			} else if sig == syscall.SIGTSTP {
				suspendSelf()
			}
		}
	}
	cutShort()
	<-done
	return stopped
}

func endsJob(sig syscall.Signal) bool {
	return sig == syscall.SIGINT || sig == syscall.SIGTERM || sig == syscall.SIGHUP || sig == syscall.SIGQUIT
}

func interruption(sig syscall.Signal) *Failure {
	return failure(NoRank, codeSignalBase+int(sig), "the job was stopped by %s", describeSignal(sig))
}

func describeSignal(sig syscall.Signal) string {
	if name := unix.SignalName(sig); name != "" {
		return fmt.Sprintf("signal %d (%s: %v)", sig, name, sig)
	}
	return fmt.Sprintf("signal %d", sig)
}

// suspendSelf does what Ctrl-Z would have done, had it not been caught.
func suspendSelf() { _ = syscall.Kill(os.Getpid(), syscall.SIGSTOP) }
