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
	"net/netip"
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
	var all Roster
	if err := ReadLines(name, r, all.AddEntry); err != nil {
		return nil, err
	}
	if len(all.Hosts) == 0 {
		return nil, fmt.Errorf("%s names no host", name)
	}
	return all.Hosts, nil
}

// ReadLines calls use for each line that is not blank, less its comment. Errors begin with name and the line's number.
func ReadLines(name string, r io.Reader, use func(line string) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		if number > maxLines {
			return fmt.Errorf("%s:%d: more than %d lines", name, number, maxLines)
		}
		if strings.Contains(strings.TrimSpace(lines.Text()), "\r") { // a comment would swallow the hosts after it
			return fmt.Errorf("%s:%d: lines end in CR alone: want LF or CRLF", name, number)
		}
		line, _, _ := strings.Cut(strings.TrimPrefix(lines.Text(), "\ufeff"), "#")
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := use(line); err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line has %d bytes or more", name, number, maxLineBytes)
	case err != nil:
		return fmt.Errorf("%s:%d: %w", name, number, err)
	}
	return nil
}

// ParseList reads hosts between commas, as in "a,b:2". Errors begin with the entry's number.
func ParseList(list string) ([]Host, error) {
	var all Roster
	for i, entry := range strings.Split(list, ",") {
		if err := all.AddEntry(entry); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return all.Hosts, nil
}

// A Roster gathers hosts in the order of their first mention.
type Roster struct {
	Hosts []Host
	place map[string]int // in Hosts, by the name with its host part in lower case
}

// AddEntry adds a host as a line of a hostfile gives it.
func (r *Roster) AddEntry(entry string) error {
	next, err := parseEntry(entry)
	if err != nil {
		return err
	}
	return r.Add(next)
}

// AddCounted adds a host from its bare name, and the text of its number of slots.
func (r *Roster) AddCounted(name, slots string) error {
	if _, err := netip.ParseAddr(name); !isPlain(name) && (err != nil || strings.Contains(name, "%")) {
		return fmt.Errorf("%q is not a host's name", name)
	}
	next := Host{Name: name}
	if err := setCount(&next.Slots, "slots", slots); err != nil {
		return err
	}
	return r.Add(next)
}

// Add adds a host, or its slots if it is known.
func (r *Roster) Add(next Host) error {
	userEnd := strings.IndexByte(next.Name, '@') + 1
	key := next.Name[:userEnd] + strings.ToLower(next.Name[userEnd:])
	place, known := r.place[key]
	if !known {
		if len(r.Hosts) == maxHosts {
			return fmt.Errorf("more than %d hosts", maxHosts)
		}
		if r.place == nil {
			r.place = map[string]int{}
		}
		place = len(r.Hosts)
		r.place[key] = place
		r.Hosts = append(r.Hosts, Host{Name: next.Name})
	}

	host := &r.Hosts[place]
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

// ShortName returns a name in lower case, and without its domain. An address has none.
func ShortName(name string) string {
	if _, err := netip.ParseAddr(name[strings.IndexByte(name, '@')+1:]); err != nil {
		name, _, _ = strings.Cut(name, ".")
	}
	return strings.ToLower(name)
}
