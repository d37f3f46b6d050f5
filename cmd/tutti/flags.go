package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch"
)

// A commandLine holds what the flags of "tutti run" have said so far.
type commandLine struct {
	job      launch.Job
	programs []program
	program  program // the one whose flags are being read
	hosts    hostFlags
	cores    coreFlags

	profiles    map[string]string // the file for each kind
	configFile  string
	noStdin     bool
	mergeStderr bool
	ignored     []string       // flags that only tune another library
	notices     []string       // for standard error
	used        map[string]use // the last of each option, by its names
}

// A use is an option's first value, and the index of the program before which it stands.
type use struct {
	value   string
	program int
}

// An option is a flag under all its names.
type option struct {
	names   string // between blanks
	values  int    // how many words follow it; one that takes none may have "=VALUE", and otherwise gets "true"
	uniform bool   // other launchers may take it for each program, so differing values must not pass
	assigns bool   // its two values may be one word, NAME=VALUE
	set     func(l *commandLine, values []string) error
}

// options has every flag by name.
var options = map[string]option{}

func init() {
	for _, o := range slices.Concat(programOptions, jobOptions, variableOptions, hostOptions, coreOptions, mcaOptions, foreignOptions()) {
		for name := range strings.FieldsSeq(o.names) {
			if _, twice := options[name]; twice {
				panic("two flags are called " + name)
			}
			options[name] = o
		}
	}
}

// valued is an option that takes a value.
func valued(names string, set func(l *commandLine, text string) error) option {
	return option{names: names, values: 1, set: func(l *commandLine, values []string) error { return set(l, values[0]) }}
}

// toggle is an option that takes none, or "=false".
func toggle(names string, set func(l *commandLine, on bool)) option {
	return option{names: names, set: func(l *commandLine, values []string) error {
		on, err := strconv.ParseBool(values[0])
		if err != nil {
			return errors.New("it takes no value")
		}
		set(l, on)
		return nil
	}}
}

// shorthand is an option that stands for another with a value. A %s there is its own value.
func shorthand(names, other, value string) option {
	o := option{names: names, values: strings.Count(value, "%s")}
	o.set = func(l *commandLine, values []string) error {
		if o.values == 0 && values[0] != "true" {
			return errors.New("it takes no value")
		}
		return l.set(other, strings.Replace(value, "%s", values[0], 1))
	}
	return o
}

func uniform(o option) option {
	o.uniform = true
	return o
}

// A refusal says that a flag would change placement or results in a way that this launcher does not offer.
type refusal struct{ advice string }

func (r refusal) Error() string { return "it is not supported: " + r.advice }

var errVersion = errors.New("version requested")

// set applies the option of that name.
func (l *commandLine) set(name string, values ...string) error {
	o := options[name]
	before, known := l.used[o.names]
	if o.uniform && known && before.program != len(l.programs) && !strings.EqualFold(before.value, values[0]) {
		return fmt.Errorf("it holds for the whole job, and an earlier program has %q", before.value)
	}
	l.used[o.names] = use{values[0], len(l.programs)}
	return o.set(l, values)
}

// has reports whether the option of that name has been applied.
func (l *commandLine) has(name string) bool {
	_, known := l.used[options[name].names]
	return known
}

// readFlags applies the flags that start args, which have one dash or two, and returns the rest.
func (l *commandLine) readFlags(args []string) ([]string, error) {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		written, value, joined := strings.Cut(args[0], "=")
		args = args[1:]
		if written == "--" {
			break
		}
		name := strings.TrimPrefix(written[1:], "-")
		o, known := options[name]
		if !known {
			return nil, fmt.Errorf("unknown flag %s", written)
		}
		var values []string
		if joined {
			values = []string{value}
		} else if o.values == 0 {
			values = []string{"true"}
		}
		for len(values) < o.values {
			switch {
			case o.assigns && len(values) == 1 && strings.Contains(values[0], "="):
				values = strings.SplitN(values[0], "=", 2)
			case len(args) == 0:
				return nil, fmt.Errorf("flag %s needs a value", written)
			default:
				values, args = append(values, args[0]), args[1:]
			}
		}
		err := l.set(name, values...)
		switch {
		case errors.Is(err, errIgnored):
			l.ignore(written, values[:max(o.values-1, 0)])
		case errors.Is(err, flag.ErrHelp), errors.Is(err, errVersion):
			return nil, err
		case errors.As(err, new(refusal)):
			return nil, fmt.Errorf("%s: %w", strings.Join(append([]string{written}, values[:o.values]...), " "), err)
		case err != nil:
			return nil, fmt.Errorf("invalid value %q for flag %s: %w", strings.Join(values, " "), written, err)
		}
	}
	return args, nil
}

func (l *commandLine) ignore(flag string, key []string) {
	if text := strings.Join(append([]string{flag}, key...), " "); !slices.Contains(l.ignored, text) {
		l.ignored = append(l.ignored, text)
	}
}

// parseCount reads a number of something.
func parseCount(what, text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("the number of %s must be a whole number, at least 1", what)
	}
	return int(n), nil
}
