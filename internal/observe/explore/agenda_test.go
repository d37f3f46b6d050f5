package explore

import "testing"

// Two ranks answer each other for ever, and each answer leaves a frame on a third line, which nothing waits for.
func TestNoLineFallsBehindForEver(t *testing.T) {
	const steps, longestWait = 10_000, 3 * patience
	for s := range seed(16) {
		a, ping, pong, aside := agenda{seed: s}, &line{to: 1}, &line{from: 1}, &line{from: 2, to: 1}
		var added []int // the step of each frame that is held on aside
		a.add(ping, event{})
		for step := range steps {
			l, _ := a.next()
			if l == aside {
				added = added[1:]
				continue
			}
			a.add(map[*line]*line{ping: pong, pong: ping}[l], event{})
			a.add(aside, event{})
			if added = append(added, step); step-added[0] > longestWait {
				t.Fatalf("seed %d: the frame of step %d is still held at step %d", s, added[0], step)
			}
		}
	}
}
