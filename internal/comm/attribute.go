package comm

import (
	"container/list"
	"errors"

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

// attributeList keeps attributes in the order in which they were set, and finds each in one step.
type attributeList struct {
	order list.List // of attribute
	byKey map[*Key]*list.Element
}

// find returns an attribute with a nil key if there is none.
func (l *attributeList) find(key *Key) attribute { return attributeAt(l.byKey[key]) }

func attributeAt(e *list.Element) attribute {
	if e == nil {
		return attribute{}
	}
	return e.Value.(attribute)
}

// take is find that also removes it.
func (l *attributeList) take(key *Key) attribute {
	a := l.find(key)
	if a.key != nil {
		l.order.Remove(l.byKey[key])
		delete(l.byKey, key)
	}
	return a
}

// add needs the key to be absent.
func (l *attributeList) add(a attribute) {
	if l.byKey == nil {
		l.byKey = map[*Key]*list.Element{}
	}
	l.byKey[a.key] = l.order.PushBack(a)
}

func (l *labels) allAttributes() (all []attribute) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for e := l.attributes.order.Front(); e != nil; e = e.Next() {
		all = append(all, attributeAt(e))
	}
	return all
}

func (l *labels) takeLast() attribute {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.attributes.take(attributeAt(l.attributes.order.Back()).key)
}

func (l *labels) put(a attribute) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.attributes.take(a.key)
	l.attributes.add(a)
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
		a := l.attributes.find(key)
		value, found = a.value, a.key != nil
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
		old = l.attributes.take(key)
		for _, a := range with {
			l.attributes.add(a)
		}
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

// copyAttributes gives dup its copies. If one fails, it deletes those that it has made.
func (c *Comm) copyAttributes(dup *Comm) error {
	for _, a := range c.state.labels.allAttributes() {
		if a.key.Copy == nil {
			continue
		}
		value, keep, err := a.key.Copy(c, a.value)
		if err != nil {
			return errors.Join(errs.New(errs.Other, "copying an attribute: %w", err), dup.DiscardAttributes())
		}
		if keep {
			dup.state.labels.put(attribute{a.key, value})
		}
	}
	return nil
}
