package allocation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxNodes keeps a damaged list from filling the memory.
const maxNodes = 1 << 16

var errTooLong = fmt.Errorf("more than %d hosts", maxNodes)

// expandNodes reads Slurm's lists of hosts, such as "login,r[1-2]n[08-10,12]".
func expandNodes(list string) (names []string, err error) {
	stems := []string{""} // of the entry that is being read
	for rest := list + ","; rest != ""; {
		end := strings.IndexAny(rest, ",[")
		if end < 0 {
			return nil, errors.New("a bracket is not closed")
		}
		text, endings := rest[:end], []string{""}
		last := rest[end] == ','
		rest = rest[end+1:]
		if !last {
			var ranges string
			var closed bool
			if ranges, rest, closed = strings.Cut(rest, "]"); !closed {
				return nil, errors.New("a bracket is not closed")
			}
			if endings, err = expandRanges(ranges); err != nil {
				return nil, err
			}
		}
		if len(names)+len(stems)*len(endings) > maxNodes {
			return nil, errTooLong
		}
		var longer []string
		for _, stem := range stems {
			for _, ending := range endings {
				longer = append(longer, stem+text+ending)
			}
		}
		stems = longer
		if last {
			names, stems = append(names, stems...), []string{""}
		}
	}
	return names, nil
}

// expandRanges reads "08-10,12". The first number of a range gives the width.
func expandRanges(list string) (numbers []string, err error) {
	for text := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(text, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.ParseUint(from, 10, 63)
		last, lastErr := strconv.ParseUint(to, 10, 63)
		if firstErr != nil || lastErr != nil || last < first {
			return nil, fmt.Errorf("%q is not a number or a range", text)
		}
		for n := first; n <= last; n++ {
			if len(numbers) == maxNodes {
				return nil, errTooLong
			}
			numbers = append(numbers, fmt.Sprintf("%0*d", len(from), n))
		}
	}
	return numbers, nil
}

// expandCounts reads Slurm's numbers for each host, where "2(x3),1" is 2, 2, 2 and 1.
func expandCounts(list string) (counts []int, err error) {
	for text := range strings.SplitSeq(list, ",") {
		countText, timesText, repeated := strings.Cut(text, "(x")
		timesText, closed := strings.CutSuffix(timesText, ")")
		if !repeated {
			timesText, closed = "1", true
		}
		count, countErr := strconv.ParseUint(countText, 10, 20)
		times, timesErr := strconv.ParseUint(timesText, 10, 20)
		if countErr != nil || timesErr != nil || !closed {
			return nil, fmt.Errorf("%q is not a count, such as 2 or 2(x3)", text)
		}
		if len(counts)+int(times) > maxNodes {
			return nil, errTooLong
		}
		counts = append(counts, slices.Repeat([]int{int(count)}, int(times))...)
	}
	return counts, nil
}
