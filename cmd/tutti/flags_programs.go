package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/launch"
)

// A program is one part of a command line.
type program struct {
	launch.Program
	hostList string   // the text of --host
	folders  []string // where to look for it first
	soft     string   // the numbers of ranks that will do
}

// programOptions hold for the program that follows. Most are the standard's (MPI 5.0, section 11.5).
var programOptions = []option{
	valued("n np c", func(l *commandLine, text string) (err error) {
		l.program.Ranks, err = parseCount("ranks", text)
		return err
	}),
	valued("wdir wd", func(l *commandLine, text string) error {
		l.program.Dir = text
		return nil
	}),
	valued("path", func(l *commandLine, text string) error {
		l.program.folders = filepath.SplitList(text)
		return nil
	}),
	valued("soft", func(l *commandLine, text string) error {
		l.program.soft = text
		return nil
	}),
	valued("arch", func(_ *commandLine, text string) error {
		if _, err := dynamic.AllowedCounts(1, map[string]string{"arch": text}); err != nil {
			return refusal{"ranks have the launcher's architecture"}
		}
		return nil
	}),
	valued("initial-errhandler", func(_ *commandLine, text string) error {
		if !strings.EqualFold(text, "mpi_errors_are_fatal") {
			return refusal{"let the program set its error handlers"}
		}
		return nil
	}),
	valued("configfile app", func(l *commandLine, name string) error {
		if l.configFile != "" || name == "" {
			return errors.New("name one file of programs")
		}
		l.configFile = name
		return nil
	}),
}

// splitPrograms cuts words at each lone colon.
func splitPrograms(words []string) (parts [][]string) {
	for {
		colon := slices.Index(words, ":")
		if colon < 0 {
			return append(parts, words)
		}
		parts, words = append(parts, words[:colon]), words[colon+1:]
	}
}

// readPrograms reads a whole command line.
func (l *commandLine) readPrograms(args []string) error {
	parts := splitPrograms(args)
	for _, part := range parts {
		l.program = program{}
		command, err := l.readFlags(part)
		switch {
		case err != nil:
			return err
		case l.configFile != "" && (len(command) > 0 || len(parts) > 1):
			return fmt.Errorf("the programs are in %s, so the command line must have none", l.configFile)
		case l.configFile != "":
			return l.readConfigFile()
		case len(command) == 0:
			return errNoProgram
		}
		l.addProgram(command)
	}
	return nil
}

var errNoProgram = errors.New("no program to run")

func (l *commandLine) addProgram(command []string) {
	p := l.program
	p.Path, p.Args = command[0], command[1:]
	for _, folder := range p.folders {
		candidate, _ := filepath.Abs(filepath.Join(folder, p.Path))
		if _, err := exec.LookPath(candidate); err == nil && !filepath.IsAbs(p.Path) {
			p.Path = candidate
		}
	}
	l.programs = append(l.programs, p)
}

// countRanks gives the job its programs, once their hosts are known.
func (l *commandLine) countRanks() error {
	slots, total := launch.Slots(l.job.Hosts), 0
	if l.job.Hosts == nil {
		slots = l.cores.slotsHere()
	}
	for _, p := range l.programs {
		if p.Ranks == 0 && len(l.programs) == 1 && (l.job.Hosts != nil || l.cores.fillsHost()) {
			p.Ranks = slots
		}
		if p.Ranks == 0 && l.cores.strict && l.cores.perHost+l.job.Binding.PerUnit > 0 {
			return errors.New("with -N or ppr and several programs, give each its -n")
		}
		p.Ranks = max(p.Ranks, 1)
		if p.soft != "" {
			room := max(0, slots-total)
			if p.Hosts != nil {
				room = launch.Slots(p.Hosts)
			}
			counts, err := dynamic.AllowedCounts(min(p.Ranks, room), map[string]string{"soft": p.soft})
			if err != nil {
				return fmt.Errorf("-soft: %w", err)
			}
			if p.Ranks = counts[0]; p.Ranks == 0 {
				continue
			}
		}
		total += p.Ranks
		l.job.Programs = append(l.job.Programs, p.Program)
	}
	if total > slots && l.cores.strict {
		return fmt.Errorf("%d ranks are too many: the mapping has room for %d", total, slots)
	}
	return nil
}
