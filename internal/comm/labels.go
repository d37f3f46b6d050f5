package comm

import "sync"

// labels is what the program attaches to a communicator, on this rank alone.
type labels struct {
	mu         sync.Mutex // guards the rest; never held during a callback
	name       string
	owner      string            // of a private communicator: its file or window, for reports
	info       map[string]string // as given; only the entries that Info accepts are in effect
	fixedInfo  map[string]string // the hints that shaped it, set before the program has it
	ownHints   Hints             // of its window, likewise
	attributes attributeList
}

// withLabels calls f under their lock, if c can be used.
func (c *Comm) withLabels(call string, f func(l *labels)) error {
	if err := c.Check(); err != nil {
		return c.Explain(call, err)
	}
	l := &c.state.labels
	l.mu.Lock()
	defer l.mu.Unlock()
	f(l)
	return nil
}

// Name returns c's name, which is empty until it is set.
func (c *Comm) Name(call string) (name string, err error) {
	err = c.withLabels(call, func(l *labels) { name = l.name })
	return name, err
}

// SetName names c.
func (c *Comm) SetName(call, name string) error {
	if err := c.withLabels(call, func(l *labels) { l.name = name }); err != nil {
		return err
	}
	c.state.record.SetName(name) // outside the labels' lock, which a follower may take under the engine's
	return nil
}
