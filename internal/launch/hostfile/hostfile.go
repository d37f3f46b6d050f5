// Package hostfile reads lists of hosts as Open MPI and MPICH write them.
//
//	node1                          one slot
//	node2:4                        four, as MPICH says it
//	node3 slots=4 max_slots=8      four, as Open MPI says it
//	ada@node4  # a comment
//	[fd00::5]:4                    an IPv6 address takes brackets before a count
//
// A host that is named again gains the slots, and keeps its first place.
package hostfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The limits on input.
const (
	maxLines     = 1 << 20
	maxLineBytes = 4096
	maxHosts     = 1 << 16
	maxSlots     = 1 << 20 // of one host
	maxNameBytes = 255
)

// A Host is a machine, and how many ranks it takes.
type Host struct {
	// Name is a destination for ssh: a name or an IP address without brackets,
	// perhaps after "user@". Neither part begins with "-" or holds anything that a shell interprets.
	Name string
	// Slots is how many ranks the host takes before it is oversubscribed: at least 1.
	Slots int
	// MaxSlots is how many it takes at most: 0 for no limit, and otherwise at least Slots.
	MaxSlots int
}

// Parse reads a hostfile that names at least one host. Errors begin with name and the line's number.
func Parse(name string, r io.Reader) ([]Host, error) {
	var all roster
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if number > maxLines {
			return nil, fmt.Errorf("%s:%d: more than %d lines", name, number, maxLines)
		}
		if strings.Contains(strings.TrimSpace(lines.Text()), "\r") { // a comment would swallow the hosts after it
			return nil, fmt.Errorf("%s:%d: lines end in CR alone: want LF or CRLF", name, number)
		}
		line, _, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "\ufeff"), "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := all.add(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%s:%d: the line has %d bytes or more", name, number, maxLineBytes)
	case err != nil:
		return nil, fmt.Errorf("%s:%d: %w", name, number, err)
	case len(all.hosts) == 0:
		return nil, fmt.Errorf("%s names no host", name)
	}
	return all.hosts, nil
}

// ParseList reads hosts between commas, as in "a,b:2". Errors begin with the entry's number.
func ParseList(list string) ([]Host, error) {
	var all roster
	for i, entry := range strings.Split(list, ",") {
		if err := all.add(entry); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return all.hosts, nil
}

// A roster gathers hosts in the order of their first mention.
type roster struct {
	hosts []Host
	place map[string]int // in hosts, by the name with its host part in lower case
}

func (r *roster) add(entry string) error {
	next, err := parseEntry(entry)
	if err != nil {
		return err
	}
	userEnd := strings.IndexByte(next.Name, '@') + 1
	key := next.Name[:userEnd] + strings.ToLower(next.Name[userEnd:])
	place, known := r.place[key]
	if !known {
		if len(r.hosts) == maxHosts {
			return fmt.Errorf("more than %d hosts", maxHosts)
		}
		if r.place == nil {
			r.place = map[string]int{}
		}
		place = len(r.hosts)
		r.place[key] = place
		r.hosts = append(r.hosts, Host{Name: next.Name})
	}

	host := &r.hosts[place]
	host.Slots += next.Slots
	if next.MaxSlots != 0 {
		if host.MaxSlots != 0 && host.MaxSlots != next.MaxSlots {
			return fmt.Errorf("%s has max_slots=%d here and max_slots=%d before", host.Name, next.MaxSlots, host.MaxSlots)
		}
		host.MaxSlots = next.MaxSlots
	}
	switch {
	case host.Slots > maxSlots:
		return fmt.Errorf("%s has more than %d slots", host.Name, maxSlots)
	case host.MaxSlots != 0 && host.Slots > host.MaxSlots:
		return fmt.Errorf("%s has %d slots, but max_slots=%d", host.Name, host.Slots, host.MaxSlots)
	}
	return nil
}
