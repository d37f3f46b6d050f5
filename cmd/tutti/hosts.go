package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/launch/allocation"
	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

const (
	connectTimeout = 10 * time.Second
	// Kubeflow may start the launcher while the workers still fetch their image, and a busy scheduler is slow.
	clusterConnectTimeout = 2 * time.Minute
)

// chooseHosts settles the hosts of the job and of each program, from the flags and the environment.
func (l *commandLine) chooseHosts() (err error) {
	var given *allocation.Allocation
	l.job.Env = append(l.job.Env, allocation.Claim()...)
	if !l.hosts.noScheduler {
		if given, err = allocation.Find(); err != nil {
			return fmt.Errorf("%w; -rmk user runs without it", err)
		}
	}
	pool, patience := l.hosts.pool, connectTimeout
	name, file := firstSet(launch.HostfileVariables...)
	switch {
	case pool != nil:
		err = l.selectFrom(pool)
	case file != "" && l.hosts.fallback == nil && l.programs[0].Hosts == nil:
		patience = clusterConnectTimeout
		if pool, err = readHostfile(file); err != nil {
			err = fmt.Errorf("the hostfile in %s: %w", name, err)
		}
	case given != nil:
		pool = given.Hosts
	default:
		pool = l.hosts.fallback
	}
	if err != nil {
		return err
	}
	l.sharePool(pool)
	if given != nil && l.fitInto(given) {
		patience = clusterConnectTimeout
	}
	for _, hosts := range l.hostLists() {
		if err := l.adjust(hosts); err != nil {
			return err
		}
	}
	if l.job.Hosts == nil {
		return nil
	}
	l.job.Remote.ConnectTimeout = cmp.Or(l.job.Remote.ConnectTimeout, patience)
	return l.chooseSSH()
}

// hostLists returns the job's hosts and the programs' own.
func (l *commandLine) hostLists() []*[]hostfile.Host {
	lists := []*[]hostfile.Host{&l.job.Hosts}
	for i := range l.programs {
		if l.programs[i].Hosts != nil {
			lists = append(lists, &l.programs[i].Hosts)
		}
	}
	return lists
}

// selectFrom makes each --host a choice among a hostfile's hosts, with their slots unless it has counts.
func (l *commandLine) selectFrom(pool []hostfile.Host) error {
	known := newDirectory(pool)
	for _, p := range l.programs {
		for i, h := range p.Hosts {
			listed, ok := known.find(h.Name)
			if p.hostList == "" {
				break
			} else if !ok {
				return fmt.Errorf("--host names %s, which is not in the hostfile", h.Name)
			}
			if h.Slots > 1 || strings.Contains(p.hostList, ":") {
				listed.Slots = h.Slots
			}
			p.Hosts[i] = listed
		}
	}
	return nil
}

// sharePool gives the job the hosts of the programs that name none: the pool, or else the first program's.
// If all name theirs, the job has those, for what it spawns.
func (l *commandLine) sharePool(pool []hostfile.Host) {
	var all hostfile.Roster
	listed := 0
	for _, p := range l.programs {
		for _, h := range p.Hosts {
			_ = all.Add(hostfile.Host{Name: h.Name, Slots: h.Slots}) // at worst, it lacks some for spawning
		}
		listed += min(len(p.Hosts), 1)
	}
	first := &l.programs[0]
	switch {
	case listed == 1 && first.Hosts != nil && (pool == nil || len(l.programs) == 1):
		l.job.Hosts, first.Hosts = first.Hosts, nil
	case listed == len(l.programs):
		l.job.Hosts = all.Hosts
	case pool != nil:
		l.job.Hosts = slices.Clone(pool)
	case first.Hosts != nil:
		l.job.Hosts = slices.Clone(first.Hosts)
	case listed > 0:
		l.job.Hosts = []hostfile.Host{{Name: "localhost", Slots: 1}}
	}
}

// fitInto gives the job the cores of an allocation, and reports whether the scheduler will start its helpers.
func (l *commandLine) fitInto(given *allocation.Allocation) bool {
	l.job.Grants = given.Grants
	known := newDirectory(given.Hosts)
	for _, hosts := range l.hostLists() {
		for _, h := range *hosts {
			if _, ok := known.find(h.Name); ok {
				continue
			}
			if !launch.IsThisHost(h.Name) && !l.hosts.bySSH {
				l.notices = append(l.notices, fmt.Sprintf("%s is not in %s's allocation, so ssh is used", h.Name, given.Scheduler))
			}
			return false
		}
	}
	if l.hosts.bySSH || given.Starter == nil {
		return false
	}
	for _, hosts := range l.hostLists() {
		for i, h := range *hosts {
			listed, _ := known.find(h.Name)
			(*hosts)[i].Name = listed.Name // the scheduler knows no other
		}
	}
	l.job.Remote.Command = slices.Concat([]string{launch.Self, reachCommand}, given.Starter)
	l.job.Remote.Everywhere, l.job.Remote.OnlyHere = given.Everywhere, !given.Nests
	l.job.RankVariable, l.job.LocalRankVariable = given.RankVariable, given.LocalRankVariable
	return true
}

// adjust applies the flags that leave out hosts, or change their slots.
func (l *commandLine) adjust(hosts *[]hostfile.Host) error {
	if l.hosts.notHere {
		*hosts = slices.DeleteFunc(*hosts, func(h hostfile.Host) bool { return launch.IsThisHost(h.Name) })
		if len(*hosts) == 0 {
			return errors.New("no host is left without this one")
		}
	}
	for i, h := range *hosts {
		if l.hosts.byFork && !launch.IsThisHost(h.Name) {
			return fmt.Errorf("the launchers fork and isolated cannot reach %s", h.Name)
		}
		(*hosts)[i].Slots = l.cores.slots(h.Slots, l.job.Grants[h.Name].Count)
	}
	return nil
}

// chooseSSH completes the command that reaches hosts, unless that is a scheduler's.
func (l *commandLine) chooseSSH() (err error) {
	command := l.job.Remote.Command
	if command == nil {
		// -T, since a terminal, which ssh's configuration may ask for, would change bytes.
		if command, err = wordsOf("ssh -T", "TUTTI_SSH"); err != nil {
			return err
		}
	} else if command[0] == launch.Self {
		return nil
	}
	variables := []string{"OMPI_MCA_plm_rsh_args", "HYDRA_LAUNCH_EXTRA_ARGS"}
	if cmp.Or(os.Getenv("I_MPI_HYDRA_BOOTSTRAP"), "ssh") == "ssh" { // Slurm puts srun's there
		variables = append(variables, "I_MPI_HYDRA_BOOTSTRAP_EXEC_EXTRA_ARGS")
	}
	extra, err := wordsOf("", variables...)
	l.job.Remote.Command = slices.Concat(command, l.hosts.sshArgs, extra)
	return err
}

// A directory finds hosts by any spelling. Its keys are in lower case, and the empty one is this host.
type directory map[string]hostfile.Host

func newDirectory(hosts []hostfile.Host) directory {
	d := directory{}
	for _, h := range hosts {
		d[hostfile.ShortName(h.Name)] = h
		if launch.IsThisHost(h.Name) {
			d[""] = h
		}
	}
	for _, h := range hosts {
		d[strings.ToLower(h.Name)] = h
	}
	return d
}

func (d directory) find(name string) (hostfile.Host, bool) {
	if h, ok := d[strings.ToLower(name)]; ok {
		return h, true
	}
	if h, ok := d[hostfile.ShortName(name)]; ok && !strings.Contains(h.Name, ".") { // another domain is another host
		return h, true
	}
	h, ok := d[""]
	return h, ok && launch.IsThisHost(name)
}
