package pmi

import (
	"fmt"
	"slices"
)

// mappingKey tells other MPI libraries which ranks share a host.
const mappingKey = "PMI_process_mapping"

// SetHosts publishes the number of each rank's host, if a value can hold that.
// Hosts count from 0, in the order of their first ranks.
func (s *Server) SetHosts(hostOf []int) {
	if s.mapping = describeHosts(hostOf); len(s.mapping) > maxValue {
		s.mapping = ""
	}
	s.updateBrief()
}

// describeHosts lists blocks of (first host, hosts, ranks on each), which a reader repeats until all ranks are placed.
func describeHosts(hostOf []int) string {
	period := 1
	for period < len(hostOf) && !slices.Equal(hostOf[period:], hostOf[:len(hostOf)-period]) {
		period++
	}
	if period == 1 {
		period = len(hostOf) // one host, in the usual spelling
	}
	var blocks [][3]int
	for rest := hostOf[:period]; len(rest) > 0; {
		host, ranks := rest[0], 0
		for ; len(rest) > 0 && rest[0] == host; rest = rest[1:] {
			ranks++
		}
		if last := len(blocks) - 1; last >= 0 && blocks[last][0]+blocks[last][1] == host && blocks[last][2] == ranks {
			blocks[last][1]++
		} else {
			blocks = append(blocks, [3]int{host, 1, ranks})
		}
	}
	mapping := "(vector"
	for _, b := range blocks {
		mapping += fmt.Sprintf(",(%d,%d,%d)", b[0], b[1], b[2])
	}
	return mapping + ")"
}
