package main

import (
	"cmp"
	"slices"
	"strings"
)

// mcaOptions set Open MPI's parameters.
var mcaOptions = []option{{names: "mca gmca omca gomca prtemca pmixmca gpmixmca", values: 2, set: setParameter}}

// counterparts has the flag for each parameter that has one.
var counterparts = map[string]string{
	"btl_tcp_if_include": "interface", "mpi_ft_enable": "survive", "plm": "launcher",
	"plm_rsh_args": "launcher-args", "plm_ssh_args": "launcher-args",
	"orte_default_hostfile": "default-hostfile", "prte_default_hostfile": "default-hostfile",
	"rmaps_base_mapping_policy": "map-by", "rmaps_default_mapping_policy": "map-by",
	"rmaps_base_ranking_policy": "rank-by", "rmaps_default_ranking_policy": "rank-by",
	"hwloc_base_binding_policy": "bind-to", "hwloc_default_binding_policy": "bind-to",
	"rmaps_base_oversubscribe": "oversubscribe", "rmaps_base_no_oversubscribe": "nooversubscribe",
	"rmaps_base_no_schedule_local": "nolocal", "hwloc_base_report_bindings": "report-bindings",
	"hwloc_base_use_hwthreads_as_cpus": "use-hwthread-cpus",
}

// placing are the beginnings of the parameters that map and bind ranks.
var placing = strings.Fields(`rmaps hwloc_ mpi_paffinity orte_rankfile`)

// decisive are those of the other parameters that change placement or results.
var decisive = strings.Fields(`ras_ mca_base_param_files mca_base_env_list_
	orte_set_default_slots prte_set_default_slots orte_default_dash_host prte_default_dash_host orte_fork_agent
	orte_abort_on_non_zero_status prte_abort_on_non_zero_status orte_allowed_exit_without_sync mpi_initial_errhandler`)

func setParameter(l *commandLine, values []string) error {
	name, value := values[0], values[1]
	if flag, ok := counterparts[name]; ok {
		return l.setCounterpart(flag, value)
	}
	switch name {
	case "plm_rsh_agent", "plm_ssh_agent", "orte_rsh_agent":
		first, _, _ := strings.Cut(value, " : ") // of several to try
		return l.setSSH(first)                   // which, unlike --ssh, leaves an allocation to its scheduler
	case "btl_tcp_if_exclude":
		return l.set("interface", "^"+value)
	case "mca_base_env_list":
		return export(&l.job.Env, strings.FieldsFunc(value, func(r rune) bool { return r == ';' })...)
	case "btl":
		list := strings.Split(value, ",")
		if value != "" && value[0] != '^' && slices.Contains(list, "tcp") && !slices.Contains(list, "sm") && !slices.Contains(list, "vader") {
			return l.set("transport", "tcp")
		}
	}
	if beginsWithAny(name, slices.Concat(placing, decisive)) {
		return refusal{"it could change where the ranks run, or how the job ends"}
	}
	return errIgnored
}

// setCounterpart applies a flag to a value as Open MPI writes it.
func (l *commandLine) setCounterpart(flag, value string) error {
	if options[flag].values == 0 {
		value = cmp.Or(map[string]string{"1": "true", "yes": "true", "0": "false", "no": "false"}[value], value)
	}
	return l.set(flag, value)
}

// beginsWithAny leaves out the parameters that only ask for diagnostics.
func beginsWithAny(parameter string, beginnings []string) bool {
	return !strings.HasSuffix(parameter, "_verbose") &&
		slices.ContainsFunc(beginnings, func(start string) bool { return strings.HasPrefix(parameter, start) })
}
