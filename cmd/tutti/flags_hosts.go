package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// hostFlags holds what the flags have said of the whole job's hosts, and of how to reach them.
type hostFlags struct {
	pool, fallback []hostfile.Host // of --hostfile, and of --default-hostfile
	notHere        bool
	noScheduler    bool // the allocation is not to be read
	bySSH          bool
	byFork         bool // there is no way to other hosts
	sshArgs        []string
}

var hostOptions = []option{
	valued("host H", func(l *commandLine, text string) (err error) {
		l.program.hostList = strings.TrimPrefix(l.program.hostList+","+text, ",")
		l.program.Hosts, err = hostfile.ParseList(l.program.hostList)
		return err
	}),
	valued("hosts", func(l *commandLine, text string) error { return l.addPool(hostfile.ParseList(text)) }),
	valued("hostfile machinefile f", func(l *commandLine, name string) error { return l.addPool(readHostfile(name)) }),
	valued("default-hostfile", func(l *commandLine, name string) (err error) {
		l.hosts.fallback, err = readHostfile(name)
		return err
	}),
	toggle("nolocal skip-launch-node", func(l *commandLine, on bool) { l.hosts.notHere = on }),
	toggle("preload preload-binary", func(l *commandLine, on bool) { l.job.Remote.Preload = on }),
	valued("ssh launcher-exec bootstrap-exec", func(l *commandLine, text string) error {
		l.hosts.bySSH = true
		return l.setSSH(text)
	}),
	valued("launcher-args bootstrap-exec-args", func(l *commandLine, text string) (err error) {
		l.hosts.sshArgs, err = splitWords(text)
		return err
	}),
	valued("launcher bootstrap", func(l *commandLine, name string) error {
		excluded, excludes := strings.CutPrefix(name, "^")
		l.hosts.byFork = name == "fork" || name == "isolated"
		l.hosts.bySSH = name == "ssh" || name == "rsh" || l.hosts.byFork || excludes && slices.Contains(schedulerNames, excluded)
		if !l.hosts.bySSH && !slices.Contains(schedulerNames, name) {
			return refusal{"use ssh, fork, or the scheduler's name"}
		}
		return nil
	}),
	valued("rmk", func(l *commandLine, name string) error {
		l.hosts.noScheduler = name == "user"
		if !l.hosts.noScheduler && !slices.Contains(schedulerNames, name) {
			return refusal{"use user, or the scheduler's name"}
		}
		return nil
	}),
	valued("connect-timeout", func(l *commandLine, text string) error {
		err := parseTimeout(&l.job.Remote.ConnectTimeout, text)
		if err == nil && l.job.Remote.ConnectTimeout == 0 {
			err = errors.New("it must be more than 0")
		}
		return err
	}),
}

// schedulerNames are what Hydra and Open MPI call the schedulers that are found by themselves.
var schedulerNames = []string{"slurm", "pbs", "tm", "lsf", "sge"}

func (l *commandLine) setSSH(text string) (err error) {
	if l.job.Remote.Command, err = splitWords(text); err == nil && l.job.Remote.Command == nil {
		err = errors.New("name a command")
	}
	return err
}

// addPool gives hosts to the whole job, or if it has some, to a later program.
func (l *commandLine) addPool(hosts []hostfile.Host, err error) error {
	switch {
	case err != nil:
		return err
	case l.hosts.pool == nil:
		l.hosts.pool = hosts
	case len(l.programs) == 0 || l.program.Hosts != nil:
		return errors.New("give a program one hostfile")
	case !slices.Equal(hosts, l.hosts.pool):
		l.program.Hosts = hosts
	}
	return nil
}

func readHostfile(name string) ([]hostfile.Host, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return hostfile.Parse(name, file)
}
