package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

const (
	connectTimeout = 10 * time.Second
	// Kubeflow may start the launcher while the workers still fetch their image.
	kubeflowConnectTimeout = 2 * time.Minute
)

// addHostFlags defines the flags that say where ranks run.
func addHostFlags(flags *flag.FlagSet, job *launch.Job) {
	hostsFrom := func(parse func(string) ([]hostfile.Host, error), names ...string) {
		for _, name := range names {
			flags.Func(name, "", func(text string) (err error) {
				if job.Hosts != nil {
					return errors.New("give one list of hosts or one hostfile, for the whole job")
				}
				job.Hosts, err = parse(text)
				return err
			})
		}
	}
	hostsFrom(hostfile.ParseList, "host", "hosts", "H")
	hostsFrom(readHostfile, "hostfile", "machinefile", "f")
	flags.Func("map-by", "", func(text string) (err error) {
		job.Mapping, err = launch.ParseMapping(text)
		return err
	})
	flags.BoolVar(&job.Remote.Preload, "preload", job.Remote.Preload, "")
	flags.Func("ssh", "", func(text string) (err error) {
		if job.Remote.Command, err = splitWords(text); err == nil && job.Remote.Command == nil {
			err = errors.New("name a command")
		}
		return err
	})
	flags.Func("connect-timeout", "", func(text string) error {
		err := parseTimeout(&job.Remote.ConnectTimeout, text)
		if err == nil && job.Remote.ConnectTimeout == 0 {
			err = errors.New("it must be more than 0")
		}
		return err
	})
}

func readHostfile(name string) ([]hostfile.Host, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return hostfile.Parse(name, file)
}

// defaultHosts takes from the environment what the flags have left open.
func defaultHosts(job *launch.Job) (err error) {
	patience := connectTimeout
	if name, file := firstSet(launch.HostfileVariables...); file != "" && job.Hosts == nil {
		if job.Hosts, err = readHostfile(file); err != nil {
			return fmt.Errorf("the hostfile in %s: %w", name, err)
		}
		patience = kubeflowConnectTimeout
	}
	if job.Hosts == nil {
		return nil
	}
	job.Remote.ConnectTimeout = cmp.Or(job.Remote.ConnectTimeout, patience)
	if job.Remote.Command == nil {
		// -T, since a terminal, which ssh's configuration may ask for, would change bytes.
		if job.Remote.Command, err = wordsOf("ssh -T", "TUTTI_SSH"); err != nil {
			return err
		}
	}
	extra, err := wordsOf("", "OMPI_MCA_plm_rsh_args", "HYDRA_LAUNCH_EXTRA_ARGS")
	job.Remote.Command = append(job.Remote.Command, extra...)
	return err
}

// firstSet returns the first of the variables that is not blank.
func firstSet(names ...string) (name, value string) {
	for _, name := range names {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return name, value
		}
	}
	return "", ""
}

func wordsOf(standard string, variables ...string) ([]string, error) {
	name, text := firstSet(variables...)
	words, err := splitWords(cmp.Or(text, standard))
	if err != nil {
		return nil, fmt.Errorf("invalid value %q for %s: %w", text, name, err)
	}
	return words, nil
}

// splitWords splits text at the blanks outside single or double quotes. It expands nothing.
func splitWords(text string) (words []string, err error) {
	for inWord := false; text != ""; {
		piece, rest := text[:1], text[1:]
		switch piece {
		case " ", "\t", "\n":
			inWord, text = false, rest
			continue
		case `"`, "'":
			var closed bool
			if piece, rest, closed = strings.Cut(rest, piece); !closed {
				return nil, errors.New("a quote is not closed")
			}
		}
		if !inWord {
			inWord, words = true, append(words, "")
		}
		words[len(words)-1] += piece
		text = rest
	}
	return words, nil
}

// serveHost is the hidden command that "tutti run" starts on other hosts.
func serveHost() int {
	if err := launch.ServeHost(); err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		return 1
	}
	return 0
}
