// Package settings reads what configures a rank: the TUTTI_* variables, and
// the info keys of the same names in lower case, which take precedence.
package settings

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Settings is the configuration of one rank.
type Settings struct {
	Transport   string
	TLS         bool
	Interface   string
	Algorithm   string
	Tuning      string // a path, or empty
	EagerLimit  int    // negative leaves it to the transport
	Budget      int
	CrossCopies bool
	Survive     bool
	HangReport  time.Duration // 0 for none
	Check       string        // off, on or strict
	Trace       string        // a path, or empty
	Names       string        // a folder, or empty

	ConnectTimeout time.Duration // 0 for none
}

// Setting describes one variable.
type Setting struct{ Name, Default, Value, Help string }

// Transports are the values of TUTTI_TRANSPORT.
var Transports = []string{"auto", "shm", "tcp", "mixed", "ofi", "shm+ofi"}

// WantsFabric reports whether a transport uses libfabric.
func WantsFabric(transport string) bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimSpace(transport)), "ofi")
}

// MaxEagerLimit is the most that TUTTI_EAGER_LIMIT may be.
const MaxEagerLimit = 16 << 20

var table = []struct {
	name, standard, help string
	parse                func(s *Settings, text string) error
}{
	{"TUTTI_CHECK", "off", "whether to look for the program's mistakes: off, on, or strict (portability notes end the job too)",
		func(s *Settings, text string) error {
			s.Check = "off"
			if on, err := onOrOff(text); err != nil {
				s.Check, err = oneOf(text, "off", "on", "strict")
				return err
			} else if on {
				s.Check = "on"
			}
			return nil
		}},
	{"TUTTI_TRACE", "", "the file to which rank 0 writes a trace of the job",
		func(s *Settings, text string) error {
			s.Trace = text
			return nil
		}},
	{"TUTTI_HANG_REPORT", "10s", "how long all ranks are blocked before a report says where: a duration, or off",
		func(s *Settings, text string) (err error) {
			s.HangReport, err = durationOrOff(text)
			return err
		}},
	{"TUTTI_TRANSPORT", "auto", "how ranks talk: auto, shm, tcp, mixed (pairs share memory), ofi (libfabric) or shm+ofi",
		func(s *Settings, text string) (err error) {
			s.Transport, err = oneOf(text, Transports...)
			return err
		}},
	{"TUTTI_TLS", "off", "whether to encrypt TCP with TLS 1.3: on or off",
		func(s *Settings, text string) (err error) {
			s.TLS, err = onOrOff(text)
			return err
		}},
	{"TUTTI_INTERFACE", "", "the interfaces or subnets for TCP between hosts, such as eth0 or 10.0.0.0/8",
		func(s *Settings, text string) error {
			s.Interface = text
			return nil
		}},
	{"TUTTI_ALGORITHM", "", "forced collective algorithms, such as allreduce=ring,bcast=binomial",
		func(s *Settings, text string) error {
			s.Algorithm = text
			return nil
		}},
	{"TUTTI_TUNING", "", "a table of algorithms and eager limits, as tutti tune writes it",
		func(s *Settings, text string) error {
			s.Tuning = text
			return nil
		}},
	{"TUTTI_EAGER_LIMIT", "auto", "the largest message that is sent before its receive is known",
		func(s *Settings, text string) (err error) {
			if s.EagerLimit = -1; !strings.EqualFold(text, "auto") {
				s.EagerLimit, err = ParseSize(text, MaxEagerLimit)
			}
			return err
		}},
	{"TUTTI_BUDGET", "256MiB", "the payload of unexpected messages past which senders wait",
		func(s *Settings, text string) (err error) {
			s.Budget, err = ParseSize(text, 1<<60)
			return err
		}},
	{"TUTTI_SURVIVE", "off", "whether the job goes on after a rank has died: on or off",
		func(s *Settings, text string) (err error) {
			s.Survive, err = onOrOff(text)
			return err
		}},
	{"TUTTI_NAMES", "", "a folder through which separately started jobs see each other's published names",
		func(s *Settings, text string) error {
			s.Names = text
			return nil
		}},
	{"TUTTI_CONNECT_TIMEOUT", "3m", "how long Connect waits at a port that accepts nobody: a duration, or off",
		func(s *Settings, text string) (err error) {
			s.ConnectTimeout, err = durationOrOff(text)
			return err
		}},
	{"TUTTI_CROSS_COPY", "on", "whether the kernel may copy large messages between processes: on or off",
		func(s *Settings, text string) (err error) {
			s.CrossCopies, err = onOrOff(text)
			return err
		}},
}

// Load reads the settings. Info may be nil.
func Load(info map[string]string) (Settings, error) {
	var s Settings
	for _, row := range table {
		text := value(row.name, row.standard, info)
		if err := row.parse(&s, text); err != nil {
			return s, errs.New(errs.Arg, "%s=%q: %w", row.name, text, err)
		}
	}
	return s, nil
}

// Describe lists the variables with their values in this environment.
func Describe() []Setting {
	list := make([]Setting, len(table))
	for i, row := range table {
		list[i] = Setting{row.name, row.standard, value(row.name, row.standard, nil), row.help}
	}
	return list
}

// InForce returns the text of each setting, under its info key.
func InForce(info map[string]string) map[string]string {
	all := make(map[string]string, len(table))
	for _, row := range table {
		all[strings.ToLower(row.name)] = value(row.name, row.standard, info)
	}
	return all
}

func value(name, standard string, info map[string]string) string {
	for _, text := range []string{info[strings.ToLower(name)], os.Getenv(name)} {
		if text = strings.TrimSpace(text); text != "" {
			return text
		}
	}
	return standard
}

func oneOf(text string, choices ...string) (string, error) {
	if text = strings.ToLower(text); slices.Contains(choices, text) {
		return text, nil
	}
	return "", fmt.Errorf("want one of %s", strings.Join(choices, ", "))
}

func onOrOff(text string) (bool, error) {
	choice, err := oneOf(text, "on", "off", "1", "0", "true", "false")
	return choice == "on" || choice == "1" || choice == "true", err
}

func durationOrOff(text string) (time.Duration, error) {
	if strings.EqualFold(text, "off") {
		return 0, nil
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return 0, fmt.Errorf("want a duration, such as 500ms or 2m, or off")
	}
	return d, nil
}

// ParseDuration reads a flag's value: seconds, as other launchers take them, or a Go duration.
func ParseDuration(text string) (time.Duration, error) {
	if _, notNumber := strconv.ParseFloat(text, 64); notNumber == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return 0, fmt.Errorf("use seconds or a duration, such as 90 or 1m30s")
	}
	return d, nil
}

// ParseSize reads a number of bytes with an optional binary unit: 64, 32k, 1 MiB.
func ParseSize(text string, limit int) (int, error) {
	text = strings.ToLower(text)
	digits := strings.TrimRight(text, "kmgib ")
	shift, ok := map[string]int{
		"": 0, "b": 0, "k": 10, "kb": 10, "kib": 10, "m": 20, "mb": 20, "mib": 20, "g": 30, "gb": 30, "gib": 30,
	}[strings.TrimSpace(text[len(digits):])]
	n, err := strconv.Atoi(digits)
	if !ok || err != nil || n < 0 || n > limit>>shift {
		return 0, fmt.Errorf("want a size from 0 to %d bytes, such as 4096, 64KiB or 1MiB", limit)
	}
	return n << shift, nil
}
