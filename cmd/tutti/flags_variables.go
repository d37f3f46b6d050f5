package main

import (
	"errors"
	"os"
	"strings"
)

// variableOptions set the ranks' variables. A program's own come on top of the job's.
var variableOptions = []option{
	valued("x", func(l *commandLine, text string) error {
		if len(l.programs) == 0 { // as in Open MPI, the first program's hold for all
			return export(&l.job.Env, text)
		}
		return export(&l.program.Env, text)
	}),
	{names: "genv", values: 2, assigns: true, set: func(l *commandLine, v []string) error { return export(&l.job.Env, v[0]+"="+v[1]) }},
	{names: "env", values: 2, assigns: true, set: func(l *commandLine, v []string) error { return export(&l.program.Env, v[0]+"="+v[1]) }},
	valued("genvlist", func(l *commandLine, list string) error { return export(&l.job.Env, strings.Split(list, ",")...) }),
	valued("envlist", func(l *commandLine, list string) error { return export(&l.program.Env, strings.Split(list, ",")...) }),
}

// export adds variables to env. Each is NAME=VALUE, or else the launcher's own NAME or PREFIX*.
func export(env *[]string, variables ...string) error {
	for _, text := range variables {
		name, _, valued := strings.Cut(text, "=")
		if name == "" {
			return errors.New("use NAME or NAME=VALUE")
		}
		if valued {
			*env = append(*env, text)
			continue
		}
		prefix, many := strings.CutSuffix(name, "*")
		if !many {
			prefix += "="
		}
		for _, entry := range os.Environ() {
			if strings.HasPrefix(entry, prefix) {
				*env = append(*env, entry)
			}
		}
	}
	return nil
}
