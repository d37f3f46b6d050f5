package file

// A cluster is a range of a view's stream whose runs increase, and lie close enough to be moved in one step.
type cluster struct {
	lo, hi int64 // in the file
	bytes  int
	runs   int // an estimate, from sampleRuns on
}

func (c cluster) span() int { return int(c.hi - c.lo) }

// closeness says which runs form a cluster.
type closeness struct {
	period int64 // the most bytes of the file that a run may add, with the hole before it
	span   int64
}

// sampleRuns is how many runs are looked at one by one, and stand for those that follow.
const sampleRuns = 16

// cluster returns the one that starts a range of n > 0 bytes of the stream. A run that is close
// to no other is a cluster, however long. The cost is logarithmic in the runs, unless the view overlaps itself.
func (v *view) cluster(start int64, n int, limit closeness) (c cluster) {
	for at, length := range v.runs(start, n) {
		end := at + int64(length)
		if c.runs == 0 {
			c.lo = at
		} else if at < c.hi || end-c.hi > limit.period || end-c.lo > limit.span {
			return c
		}
		c.hi, c.bytes, c.runs = end, c.bytes+length, c.runs+1
		if int64(length) > limit.period {
			return c
		}
		if c.runs == sampleRuns && !v.overlaps {
			break
		}
	}
	// Double it, for as long as the new part would be close if its runs were as long as those so far.
	for c.bytes < n {
		more := min(c.bytes, n-c.bytes)
		runs := max(1, int64(c.runs)*int64(more)/int64(c.bytes))
		end := v.place(start+int64(c.bytes+more)-1) + 1
		if end-c.hi > runs*limit.period || end-c.lo > limit.span {
			break
		}
		c.hi, c.bytes, c.runs = end, c.bytes+more, c.runs+int(runs)
	}
	return c
}

// countRuns estimates how many runs a range of n > 0 bytes of the stream has.
func (v *view) countRuns(start int64, n int) int64 {
	runs, bytes := 0, 0
	for _, length := range v.runs(start, n) {
		runs, bytes = runs+1, bytes+length
		if runs == sampleRuns {
			break
		}
	}
	return int64(n / (bytes / runs))
}
