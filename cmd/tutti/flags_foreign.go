package main

import "errors"

// errIgnored is what an option returns if it only tunes another library, or asks for its diagnostics.
var errIgnored = errors.New("ignored")

// foreignFlags are those of other launchers that do nothing here, with the words that follow each, and the outcome.
var foreignFlags = []struct {
	names   string
	values  int
	outcome error
}{
	// What these ask for holds anyway.
	{"oversubscribe allow-run-as-root genvall envall q quiet noprefix hetero-nodes disable-recovery disable-x get-stack-traces " +
		"report-state-on-timeout", 0, nil},

	{"v verbose d debug-devel debug-daemons debug-daemons-file leave-session-attached display-map display-devel-map " +
		"display-allocation display-topo show-progress print-all-exitcodes print-rank-map profile pmi-port " +
		"enable-hostname-propagation disable-hostname-propagation do-not-resolve", 0, errIgnored},
	{"prefix tmpdir personality topolib demux localhost memory-alloc-kinds", 1, errIgnored},

	{"genvnone envnone", 0, refusal{"start the program with env -i, or unset the variables"}},
	{"unset-env prepend-env append-env", 1, refusal{"set the variable with -x, or in the launcher's environment"}},
	{"rankfile rf rankmap order-nodes add-host add-hostfile max-vm-size", 1, refusal{"give each program its own --host"}},
	{"cpu-set cpu-list slot-list binding", 1, refusal{"use --bind-to, and start the launcher with taskset"}},
	{"membind", 1, refusal{"start the program with numactl"}},
	{"gpus-per-proc", 1, refusal{"let a wrapper script pick GPUs by TUTTI_LOCAL_RANK"}},
	{"output-filename outfile-pattern errfile-pattern outfile errfile", 1, refusal{"let a wrapper script redirect by PMI_RANK"}},
	{"prepend-pattern xml-file xterm", 1, refusal{"use --tag-output"}},
	{"timestamp-output xml", 0, refusal{"use --tag-output"}},
	{"file tune am", 1, refusal{"give its settings as flags, or use -configfile"}},
	{"preload-files", 1, refusal{"--preload copies only programs"}},
	{"set-cwd-to-session-dir", 0, refusal{"use -wdir"}},
	{"enable-x", 0, refusal{"use --ssh 'ssh -T -X'"}},
	{"usize", 1, refusal{"the universe is the hosts' slots"}},
	{"nameserver ompi-server", 1, refusal{"there is no server of names to run"}},
	{"max-restarts runtime-options", 1, refusal{"see --restarts, --survive and --timeout"}},
	{"continuous do-not-launch", 0, refusal{"a job runs once, to its end"}},
}

func foreignOptions() (all []option) {
	for _, f := range foreignFlags {
		all = append(all, option{names: f.names, values: f.values, set: func(*commandLine, []string) error { return f.outcome }})
	}
	return all
}
