package comm

import (
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Key identifies an attribute, by its address. Either callback may be nil, and may use the communicator.
type Key struct {
	// Copy returns the value for a duplicate of c, if that is to have one.
	Copy func(c *Comm, value any) (copied any, keep bool, err error)
	// Delete is told of a value that has left c. If it fails, the value is put back.
	Delete func(c *Comm, value any) error
}

type attribute struct {
	key   *Key
	value any
}

func (l *labels) find(key *Key) int {
	return slices.IndexFunc(l.attributes, func(a attribute) bool { return a.key == key })
}

// take removes an attribute. Its key is nil if there was none.
func (l *labels) take(key *Key) (a attribute) {
	if i := l.find(key); i >= 0 {
		a = l.attributes[i]
		l.attributes = slices.Delete(l.attributes, i, i+1)
	}
	return a
}

func (l *labels) takeLast() (a attribute) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if last := len(l.attributes) - 1; last >= 0 {
		a = l.attributes[last]
		l.attributes = slices.Delete(l.attributes, last, last+1)
	}
	return a
}

func (l *labels) put(a attribute) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.take(a.key)
	l.attributes = append(l.attributes, a)
}

func (c *Comm) withKey(call string, key *Key, f func(l *labels)) error {
	if key == nil {
		return c.Explain(call, errs.New(errs.Keyval, "the attribute key is nil"))
	}
	return c.withLabels(call, f)
}

// Attr returns the value of an attribute, if c has it.
func (c *Comm) Attr(call string, key *Key) (value any, found bool, err error) {
	err = c.withKey(call, key, func(l *labels) {
		if i := l.find(key); i >= 0 {
			value, found = l.attributes[i].value, true
		}
	})
	return value, found, err
}

// SetAttr sets an attribute, and deletes its earlier value.
func (c *Comm) SetAttr(call string, key *Key, value any) error {
	return c.replaceAttr(call, key, attribute{key, value})
}

// DeleteAttr deletes an attribute, if c has it.
func (c *Comm) DeleteAttr(call string, key *Key) error { return c.replaceAttr(call, key) }

// replaceAttr swaps under the lock, so that each value is deleted once however many goroutines race.
func (c *Comm) replaceAttr(call string, key *Key, with ...attribute) error {
	var old attribute
	err := c.withKey(call, key, func(l *labels) {
		old = l.take(key)
		l.attributes = append(l.attributes, with...)
	})
	if err != nil {
		return err
	}
	return c.Explain(call, c.deleteOrRestore(old))
}

func (a attribute) delete(c *Comm) error {
	if a.key == nil || a.key.Delete == nil {
		return nil
	}
	if err := a.key.Delete(c, a.value); err != nil {
		return errs.New(errs.Other, "deleting an attribute: %w", err)
	}
	return nil
}

func (c *Comm) deleteOrRestore(a attribute) error {
	err := a.delete(c)
	if err != nil {
		c.state.labels.put(a)
	}
	return err
}

// deleteAttributes deletes them from the last to the first, and stops at one that refuses.
func (c *Comm) deleteAttributes() error {
	for a := c.state.labels.takeLast(); a.key != nil; a = c.state.labels.takeLast() {
		if err := c.deleteOrRestore(a); err != nil {
			return err
		}
	}
	return nil
}

// discardAttributes is deleteAttributes for a communicator that ends whatever they say.
func (c *Comm) discardAttributes() (err error) {
	for a := c.state.labels.takeLast(); a.key != nil; a = c.state.labels.takeLast() {
		err = errors.Join(err, a.delete(c))
	}
	return err
}

// copyAttributes gives dup its copies. If one fails, it deletes those that it has made.
func (c *Comm) copyAttributes(dup *Comm) error {
	l := &c.state.labels
	l.mu.Lock()
	attributes := slices.Clone(l.attributes)
	l.mu.Unlock()
	for _, a := range attributes {
		if a.key.Copy == nil {
			continue
		}
		value, keep, err := a.key.Copy(c, a.value)
		if err != nil {
			return errors.Join(errs.New(errs.Other, "copying an attribute: %w", err), dup.discardAttributes())
		}
		if keep {
			dup.state.labels.attributes = append(dup.state.labels.attributes, attribute{a.key, value})
		}
	}
	return nil
}

// AppNum returns the predefined attribute of that name, or Undefined for a nil session.
func (s *Session) AppNum() int {
	if s.World() == nil {
		return Undefined
	}
	return s.process.AppNum
}
