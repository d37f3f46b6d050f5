// Package hardware says which parts of its host a process is confined to, as Linux describes them.
package hardware

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// Kinds names the parts of a host, the largest first.
var Kinds = [...]string{"Host", "Package", "NUMANode", "Core", "Thread"}

// What a Place holds in place of a number.
const (
	Several = -1 // the process may run on more than one
	Unknown = -2
)

// Place holds, for each of Kinds, the number within the host of the one part that the process runs on.
type Place [len(Kinds)]int

// Here returns the place of this process. Other systems than Linux tell only the host.
func Here() Place { return read(os.DirFS("/")) }

var allowed = regexp.MustCompile(`(?m)^Cpus_allowed_list:\s*(\S+)`)

func read(root fs.FS) Place {
	place := Place{0, Unknown, Unknown, Unknown, Unknown}
	status, _ := fs.ReadFile(root, "proc/self/status")
	list := allowed.FindSubmatch(status)
	if list == nil {
		return place
	}
	for i, cpu := range expand(string(list[1])) {
		for kind, part := range placeOf(root, cpu) {
			if i == 0 {
				place[kind] = part
			} else if part != place[kind] && place[kind] != Unknown {
				place[kind] = Several
			}
		}
	}
	return place
}

// placeOf knows a core by its first thread, since the ids of cores repeat in every package.
func placeOf(root fs.FS, cpu int) Place {
	dir := fmt.Sprint("sys/devices/system/cpu/cpu", cpu)
	number := func(name string) int {
		text, _ := fs.ReadFile(root, path.Join(dir, "topology", name))
		return first(string(text))
	}
	node := Unknown
	if links, _ := fs.Glob(root, dir+"/node[0-9]*"); len(links) == 1 {
		node = first(strings.TrimPrefix(path.Base(links[0]), "node"))
	}
	return Place{0, number("physical_package_id"), node, number("thread_siblings_list"), cpu}
}

func first(list string) int {
	if all := expand(list); len(all) > 0 {
		return all[0]
	}
	return Unknown
}

// expand reads a list such as "0-3,8". It returns nil for any other text.
func expand(list string) (all []int) {
	for span := range strings.SplitSeq(strings.TrimSpace(list), ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		low, badLow := strconv.Atoi(from)
		high, badHigh := strconv.Atoi(to)
		if badLow != nil || badHigh != nil {
			return nil
		}
		for n := low; n <= high; n++ {
			all = append(all, n)
		}
	}
	return all
}
