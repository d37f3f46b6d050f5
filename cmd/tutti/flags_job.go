package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/settings"
)

// jobOptions hold for the whole job, and say nothing of where it runs.
var jobOptions = []option{
	{names: "h help", set: func(*commandLine, []string) error { return flag.ErrHelp }},
	{names: "version V info", set: func(*commandLine, []string) error { return errVersion }},
	valued("timeout", func(l *commandLine, text string) error { return parseTimeout(&l.job.Timeout, text) }),
	valued("abi", func(l *commandLine, text string) error { return chooseABI(&l.job, text) }),
	valued("grace", func(l *commandLine, text string) error { return parseTimeout(&l.job.Grace, text) }),
	valued("evict-after", func(l *commandLine, text string) error { return parseTimeout(&l.job.EvictAfter, text) }),
	valued("restarts", setRestarts),
	toggle("tag-output l prepend-rank", func(l *commandLine, on bool) { l.job.TagOutput = on }),
	toggle("merge-stderr-to-stdout", func(l *commandLine, on bool) { l.mergeStderr = on }),
	valued("output", setOutput),
	valued("stdin", func(l *commandLine, text string) error {
		l.noStdin = text == "none"
		if !l.noStdin && text != "0" {
			return refusal{"input goes to rank 0, or to none"}
		}
		return nil
	}),
	setting("transport", 1, "TUTTI_TRANSPORT", settings.Transports...),
	setting("tls", 0, "TUTTI_TLS", "on", "off"),
	setting("survive disable-auto-cleanup enable-recovery", 0, "TUTTI_SURVIVE", "on", "off"),
	valued("with-ft", func(l *commandLine, text string) error {
		if text == "ulfm" || text == "mpi" {
			return l.set("survive", "on")
		}
		return l.set("survive", cmp.Or(map[string]string{"yes": "on", "no": "off"}[text], text))
	}),
	setting("check", 0, "TUTTI_CHECK", "on", "strict", "off"),
	valued("interface iface", func(l *commandLine, text string) error { return export(&l.job.Env, "TUTTI_INTERFACE="+text) }),
	profileOption("cpuprofile", pmi.CPUProfile),
	profileOption("memprofile", pmi.HeapProfile),
	valued("tuning", (*commandLine).useTuning),
	valued("trace", func(l *commandLine, text string) error {
		if text == "" {
			return errors.New("name a file")
		}
		path, err := filepath.Abs(text) // ranks may run in other directories
		return cmp.Or(err, export(&l.job.Env, "TUTTI_TRACE="+path))
	}),
}

// setting is an option that only sets a variable for all ranks.
func setting(names string, values int, variable string, choices ...string) option {
	return option{names: names, values: values, set: func(l *commandLine, values []string) error {
		text := strings.ToLower(values[0])
		text = cmp.Or(map[string]string{"true": "on", "false": "off"}[text], text)
		if last := len(choices) - 1; !slices.Contains(choices, text) {
			return fmt.Errorf("use %s or %s", strings.Join(choices[:last], ", "), choices[last])
		}
		return export(&l.job.Env, variable+"="+text)
	}}
}

func setRestarts(l *commandLine, text string) (err error) {
	if l.job.Restarts, err = strconv.Atoi(text); err != nil || l.job.Restarts < 0 {
		return errors.New("use a whole number, 0 or more")
	}
	return nil
}

func setOutput(l *commandLine, list string) error {
	for word := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch word {
		case "tag":
			l.job.TagOutput = true
		case "merge", "merge-stderr-to-stdout":
			l.mergeStderr = true
		default:
			return refusal{"use tag or merge-stderr-to-stdout"}
		}
	}
	return nil
}

func parseTimeout(timeout *time.Duration, text string) (err error) {
	*timeout, err = settings.ParseDuration(text)
	return err
}

// defaultTimeout takes it from the environment, unless a flag has set it.
func (l *commandLine) defaultTimeout() error {
	if l.job.Timeout >= 0 {
		return nil
	}
	// Other launchers take an MPIEXEC_TIMEOUT of -1 for none.
	l.job.Timeout = 0
	if text := strings.TrimSpace(os.Getenv("MPIEXEC_TIMEOUT")); text != "" && text != "-1" {
		if err := parseTimeout(&l.job.Timeout, text); err != nil {
			return fmt.Errorf("invalid value %q for MPIEXEC_TIMEOUT: %w", text, err)
		}
	}
	return nil
}
