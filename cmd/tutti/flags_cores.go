package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch"
)

// coreFlags holds what the flags have said of how many ranks a host takes.
type coreFlags struct {
	binding *launch.Binding // the job's
	perHost int             // 0 leaves the hosts their slots
	strict  bool            // more ranks than slots are an error
}

// coreOptions say how ranks are spread over hosts and cores.
var coreOptions = []option{
	uniform(valued("map-by", setMapping)),
	uniform(valued("rank-by", setRanking)),
	uniform(valued("bind-to", setBinding)),
	uniform(valued("ppn perhost", func(l *commandLine, text string) (err error) {
		l.cores.perHost, err = parseCount("ranks", text)
		return err
	})),
	uniform(valued("cpus-per-proc cpus-per-rank", func(l *commandLine, text string) (err error) {
		l.job.Binding.Width, err = parseCount("cores", text)
		return err
	})),
	shorthand("N npernode", "map-by", "ppr:%s:node"),
	shorthand("pernode", "map-by", "ppr:1:node"),
	shorthand("npersocket", "map-by", "ppr:%s:socket"),
	shorthand("ppr", "map-by", "ppr:%s"),
	shorthand("bynode", "map-by", "node"),
	shorthand("byslot", "map-by", "slot"),
	shorthand("bycore", "map-by", "core"),
	shorthand("bysocket", "map-by", "socket"),
	shorthand("bind-to-core", "bind-to", "core"),
	shorthand("bind-to-socket", "bind-to", "socket"),
	shorthand("bind-to-none", "bind-to", "none"),
	toggle("use-hwthread-cpus", func(l *commandLine, on bool) { l.job.Binding.Threads = on }),
	toggle("report-bindings", func(l *commandLine, on bool) { l.job.Binding.Report = on }),
	toggle("nooversubscribe", func(l *commandLine, on bool) { l.cores.strict = on }),
	valued("display", func(l *commandLine, list string) error {
		if !strings.Contains(strings.ToLower(list), "bind") {
			return errIgnored
		}
		return l.set("report-bindings", "true")
	}),
}

var units = map[string]launch.Unit{
	"hwthread": launch.BindThread, "core": launch.BindCore, "l3cache": launch.BindCache,
	"numa": launch.BindNUMA, "socket": launch.BindSocket, "package": launch.BindSocket,
}

// qualifiers are the words after a mapping's or binding's name. Open MPI takes colons or commas between them.
func qualifiers(text string) (name string, rest []string) {
	name, text, _ = strings.Cut(strings.ToLower(text), ":")
	return name, strings.FieldsFunc(text, func(r rune) bool { return r == ':' || r == ',' })
}

func setMapping(l *commandLine, text string) (err error) {
	b := &l.job.Binding
	name, rest := qualifiers(text)
	if name == "ppr" {
		if len(rest) < 2 {
			return errors.New("use ppr:N:node, or ppr:N:socket")
		}
		count, err := parseCount("ranks", rest[0])
		if err != nil {
			return err
		}
		name, rest, l.cores.strict = rest[1], rest[2:], true
		switch {
		case name == "node":
			name, l.cores.perHost = "slot", count
		case units[name] != 0:
			b.PerUnit, b.InOrder = count, true
		default:
			return refusal{"count ranks by node, socket, numa, l3cache, core or hwthread"}
		}
	}
	switch name {
	case "": // only qualifiers
	case "slot":
		l.job.Mapping = launch.MapBySlot
	case "host", "node":
		l.job.Mapping = launch.MapByHost
	default:
		b.Across = units[name]
		if b.Across == 0 {
			return refusal{"use slot or host; hwthread, core, l3cache, numa or socket; or ppr:N: and one of these"}
		}
	}
	for _, word := range rest {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "pe":
			err = l.set("cpus-per-proc", value)
		case "hwtcpus", "corecpus":
			b.Threads = key == "hwtcpus"
		case "nooversubscribe":
			l.cores.strict = true
		case "nolocal":
			l.hosts.notHere = true
		case "oversubscribe":
		default:
			err = setUnitCount(l, name, word)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setUnitCount reads Hydra's "core:4".
func setUnitCount(l *commandLine, unit, word string) error {
	count, err := parseCount("cores", word)
	if err != nil || units[unit] == 0 || count > 1 && units[unit] > launch.BindCore {
		return refusal{"there is no counterpart of :" + word}
	}
	if count > 1 {
		l.job.Binding.Width, l.job.Binding.Threads = count, units[unit] == launch.BindThread
	}
	return nil
}

func setBinding(l *commandLine, text string) error {
	name, rest := qualifiers(text)
	switch name {
	case "share":
		l.job.Binding.To = launch.BindShare
	case "none", "machine", "board":
		l.job.Binding.To = launch.BindNone
	default:
		l.job.Binding.To = units[name]
		if units[name] == 0 {
			return refusal{"use share, core or none; or hwthread, l3cache, numa or socket"}
		}
	}
	for _, word := range rest {
		if word == "report" {
			l.job.Binding.Report = true
		} else if word != "overload-allowed" && word != "overload" && word != "if-supported" {
			if err := setUnitCount(l, name, word); err != nil {
				return err
			}
		}
	}
	return nil
}

func setRanking(l *commandLine, text string) error {
	switch strings.ToLower(text) {
	case "slot", "core", "hwthread", "fill":
		l.job.Ranking, l.job.Binding.InOrder = launch.RankBySlot, true
	case "node":
		l.job.Ranking = launch.RankByHost
	default:
		return refusal{"use slot, fill or node"}
	}
	return nil
}

// fillsHost reports whether the flags imply a number of ranks even for a job that names no hosts.
func (c coreFlags) fillsHost() bool {
	return c.perHost > 0 || c.binding.Across != 0 || c.binding.Width > 0 || c.binding.Threads
}

func (c coreFlags) slotsHere() int {
	cores := c.coresHere()
	return c.slots(cores, cores)
}

func (c coreFlags) coresHere() int {
	if c.binding.Threads || c.binding.Across == launch.BindThread {
		return launch.CountHere(launch.BindThread)
	}
	return launch.CountHere(launch.BindCore)
}

// slots returns how many ranks the flags give to a host with so many slots and cores.
// Where the cores are not known, and for sockets always, it is taken to be like this host.
func (c coreFlags) slots(slots, cores int) int {
	switch {
	case c.perHost > 0:
		return c.perHost
	case c.binding.PerUnit > 0:
		return c.binding.PerUnit * launch.CountHere(c.binding.Across)
	case c.binding.Width > 1:
		return max(1, min(slots, cmp.Or(cores, max(slots, c.coresHere()))/c.binding.Width))
	}
	return slots
}
