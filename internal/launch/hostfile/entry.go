package hostfile

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

var (
	// plainWord is what may reach ssh, and through its ProxyCommand a shell.
	plainWord = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]*$`)
	// spacedEquals finds "slots = 2", which Open MPI allows.
	spacedEquals = regexp.MustCompile(`\s+=\s*|=\s+`)
)

// parseEntry reads one host with its settings.
func parseEntry(entry string) (Host, error) {
	fields := strings.Fields(spacedEquals.ReplaceAllString(entry, "="))
	if len(fields) == 0 {
		return Host{}, errors.New("a host is missing")
	}
	user, rest, hasUser := strings.Cut(fields[0], "@")
	if !hasUser {
		user, rest = "", user
	}
	name, slots, err := parseHost(rest)
	if err != nil {
		return Host{}, err
	}

	host := Host{Name: name, Slots: slots}
	for _, field := range fields[1:] {
		key, value, _ := strings.Cut(field, "=")
		switch key {
		case "slots", "cpu", "count":
			err = setCount(&host.Slots, "slots", value)
		case "max_slots", "max-slots":
			err = setCount(&host.MaxSlots, "max_slots", value)
		case "user", "username":
			if hasUser {
				err = errors.New("the user is given twice")
			}
			user, hasUser = value, true
		case "ifhn":
			err = fmt.Errorf("%q is not supported: name the network with --interface", field)
		case "binding":
			err = fmt.Errorf("%q is not supported: use --bind-to", field)
		case "port":
			err = fmt.Errorf("%q is not supported: set the host's Port in ~/.ssh/config", field)
		default:
			err = fmt.Errorf("unexpected %q after %s: want one host, and then slots=N, max_slots=N or user=NAME", field, name)
		}
		if err != nil {
			return Host{}, err
		}
	}
	if hasUser {
		if !isPlain(user) {
			return Host{}, fmt.Errorf("%q is not a user's name", user)
		}
		host.Name = user + "@" + name
	}
	host.Slots = cmp.Or(host.Slots, host.MaxSlots, 1) // max_slots alone sets both, as in Open MPI
	return host, nil
}

// parseHost reads "host" or "host:slots". Without a count, slots is 0.
func parseHost(text string) (name string, slots int, err error) {
	name, count, counted := text, "", false
	if _, err := netip.ParseAddr(text); err != nil && !strings.HasSuffix(text, "]") {
		if colon := strings.LastIndexByte(text, ':'); colon >= 0 {
			name, count, counted = text[:colon], text[colon+1:], true
		}
	}
	address := name
	if strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]") {
		address = name[1 : len(name)-1]
	}
	if ip, err := netip.ParseAddr(address); err == nil && (ip.Zone() == "" || isPlain(ip.Zone())) {
		name = ip.String()
	} else if !isPlain(name) {
		return "", 0, fmt.Errorf("%q is not a host: want NAME, NAME:SLOTS or [IPV6]:SLOTS, where a name has up to %d letters, digits, '_', '.' and '-', and begins with neither of the last two", text, maxNameBytes)
	}
	if counted {
		err = setCount(&slots, "slots", count)
	}
	return name, slots, err
}

func isPlain(word string) bool { return len(word) <= maxNameBytes && plainWord.MatchString(word) }

// setCount parses a count into a field that is still 0.
func setCount(field *int, what, text string) error {
	count, err := strconv.Atoi(text)
	switch {
	case err != nil || count < 1 || count > maxSlots:
		return fmt.Errorf("%s is %q: want a number from 1 to %d", what, text, maxSlots)
	case *field != 0:
		return fmt.Errorf("%s is given twice", what)
	}
	*field = count
	return nil
}
