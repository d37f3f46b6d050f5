package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// hydraVariables has the flag for each of Hydra's variables on placement.
var hydraVariables = map[string]string{"HYDRA_BINDING": "bind-to", "HYDRA_MAPPING": "map-by"}

// readPlacementVariables applies the variables that stand for other launchers' flags on placement, unless a flag is given.
func (l *commandLine) readPlacementVariables() error {
	for _, entry := range slices.Sorted(slices.Values(os.Environ())) {
		variable, value, _ := strings.Cut(entry, "=")
		flag, places := placementFlag(variable)
		switch {
		case !places || value == "":
		case flag == "":
			l.notices = append(l.notices, fmt.Sprintf("ignoring %s, which has no counterpart", variable))
		case l.has(flag), flag == "map-by" && l.has("ppn"):
		default:
			if err := l.setCounterpart(flag, value); err != nil {
				return fmt.Errorf("invalid value %q for %s: %w", value, variable, err)
			}
		}
	}
	return nil
}

// placementFlag reports whether a variable tells another launcher where ranks run, and returns its flag if it has one.
func placementFlag(variable string) (flag string, places bool) {
	library, parameter, _ := strings.Cut(variable, "_MCA_")
	if library == "OMPI" || library == "PRTE" {
		return counterparts[parameter], beginsWithAny(parameter, placing)
	}
	flag, places = hydraVariables[variable]
	return flag, places
}
