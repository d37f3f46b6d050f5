package abi

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
)

// keyval lives until it is freed and its last attribute is gone.
type keyval struct {
	handle               handle
	kind                 kind
	copier, eraser, data address
	freed                atomic.Bool
	// fortran, unless nil, is what data points to. The callbacks then take and give integers.
	fortran *fortranCallbacks
}

var keyvals = table[keyval]{kind: keyvalKind}

// attributeValue is a pointer that C has set, or else an integer that Fortran has, and to which C gets a pointer.
type attributeValue struct {
	pointer address
	integer *int // an int of C's is its first bytes
}

// integerValue is never inlined, so that the integer is on the heap before its address is taken.
//
//go:noinline
func integerValue(n int) attributeValue { return attributeValue{address(addressOf(&n)), &n} }

// word returns the value as Fortran sees it, or else as C does.
func (v attributeValue) word(inFortran bool) uintptr {
	if inFortran && v.integer != nil {
		return uintptr(*v.integer)
	}
	return uintptr(v.pointer)
}

// copied returns the value for the result of a callback that has copied v.
func (v attributeValue) copied(word uintptr, inFortran bool) attributeValue {
	switch {
	case inFortran:
		return integerValue(int(word))
	case word == uintptr(v.pointer):
		return v // which keeps an integer alive
	}
	return attributeValue{pointer: address(word)}
}

type attribute struct {
	key   *keyval
	value attributeValue
	order uint64 // later ones have a higher one
	dying bool   // its delete callback is running, which no other thread may repeat
}

type attributes struct {
	mu    sync.Mutex               // never held during a callback
	byKey map[*keyval][]*attribute // oldest first, and never empty; at most one is living
	added uint64
}

func keyvalOf(k kind, number int) *keyval {
	if number >= mpiTagUb && number <= mpiWinModel {
		fail(errs.Keyval, "the predefined keyval %d can only be read, and only on its own kind of object", number)
	}
	key := keyvals.get(handle(number))
	if key.kind != k {
		fail(errs.Keyval, "the keyval is for a %v, and not for a %v", key.kind, k)
	}
	return key
}

func (*Call) createKeyval(k kind, copier, eraser address, result ints, data address) {
	key := &keyval{kind: k, copier: copier, eraser: eraser, data: data}
	result.set(int(keyvals.share(&key.handle, key)))
}

func (*Call) freeKeyval(k kind, number ints) {
	if key := keyvalOf(k, number.get()); !key.freed.Swap(true) { // each delete callback may free its copy
		keyvals.release(&key.handle)
	}
	number.set(mpiKeyvalInvalid)
}

// all returns them in the order in which they were set, and leaves out the dying.
func (a *attributes) all() (living []attribute) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for key := range a.byKey {
		if one := a.living(key); one != nil {
			living = append(living, *one)
		}
	}
	slices.SortFunc(living, func(x, y attribute) int { return cmp.Compare(x.order, y.order) })
	return living
}

// find returns the newest, which may be dying.
func (a *attributes) find(key *keyval) (value attributeValue, found bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if list := a.byKey[key]; list != nil {
		return list[len(list)-1].value, true
	}
	return value, false
}

// living needs the lock.
func (a *attributes) living(key *keyval) *attribute {
	for _, one := range a.byKey[key] {
		if !one.dying {
			return one
		}
	}
	return nil
}

// add takes over a reference to the key, unless that has a living attribute already.
func (a *attributes) add(key *keyval, value attributeValue) (added bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.living(key) != nil {
		return false
	}
	if a.byKey == nil {
		a.byKey = map[*keyval][]*attribute{}
	}
	a.added++
	a.byKey[key] = append(a.byKey[key], &attribute{key: key, value: value, order: a.added})
	return true
}

// condemn returns the key's living attribute as dying, or nil.
func (a *attributes) condemn(key *keyval) *attribute {
	a.mu.Lock()
	defer a.mu.Unlock()
	one := a.living(key)
	if one != nil {
		one.dying = true
	}
	return one
}

// settle removes a dying attribute, or revives it if it is spared and has no successor.
func (a *attributes) settle(one *attribute, spared bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if spared && a.living(one.key) == nil {
		one.dying = false
		return
	}
	a.byKey[one.key] = slices.DeleteFunc(a.byKey[one.key], func(other *attribute) bool { return other == one })
	if len(a.byKey[one.key]) == 0 {
		delete(a.byKey, one.key)
	}
	keyvals.release(&one.key.handle)
}

// deleteAttribute keeps one whose callback fails.
func (o *object) deleteAttribute(key *keyval) (err error) {
	one := o.attributes.condemn(key)
	if one == nil {
		return nil
	}
	if key.eraser != mpiCommNullDeleteFn {
		err = invoke(key.eraser, uintptr(o.handle), uintptr(key.handle), one.value.word(key.fortran != nil), uintptr(key.data))
	}
	o.attributes.settle(one, err != nil)
	return err
}

// deleteAttributes goes from the last to the first, and then on to those that the callbacks have set.
func (o *object) deleteAttributes() error {
	for list := o.attributes.all(); len(list) > 0; list = o.attributes.all() {
		for _, a := range slices.Backward(list) {
			if err := o.deleteAttribute(a.key); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyAttributes deletes the copies that it has made if one fails.
func (c *Call) copyAttributes(from, to *object) error {
	for _, a := range from.attributes.all() {
		keep := a.key.copier == mpiCommDupFn
		if !keep && a.key.copier != mpiCommNullCopyFn {
			copied, kept := &c.scratch[0], &c.scratch[1]
			*copied, *kept = 0, 0
			inFortran := a.key.fortran != nil
			err := invoke(a.key.copier, uintptr(from.handle), uintptr(a.key.handle), uintptr(a.key.data), a.value.word(inFortran), addressOf(copied), addressOf(kept))
			if err != nil {
				return errors.Join(err, to.deleteAttributes())
			}
			a.value, keep = a.value.copied(*copied, inFortran), *kept != 0
		}
		if keep {
			keyvals.share(&a.key.handle, a.key)
			to.attributes.add(a.key, a.value)
		}
	}
	return nil
}

func (*Call) setAttr(on holder, number int, value address) {
	on.base().setAttribute(number, attributeValue{pointer: value})
}

func (o *object) setAttribute(number int, value attributeValue) {
	key := keyvalOf(o.kind, number)
	keyvals.share(&key.handle, key)
	for !o.attributes.add(key, value) {
		if err := o.deleteAttribute(key); err != nil {
			keyvals.release(&key.handle)
			check(err)
		}
	}
}

func (*Call) deleteAttr(on holder, number int) {
	check(on.base().deleteAttribute(keyvalOf(on.base().kind, number)))
}

func (c *Call) getAttr(on holder, number int, result address, found ints) {
	value, ok := on.base().attributes.find(keyvalOf(on.base().kind, number))
	if found.setFlag(ok); ok {
		result.setPointer(value.word(c.fromFortran()))
	}
}

func (c *Call) getCommAttr(on *communicator, number int, result address, found ints) {
	switch {
	case number == mpixFt:
		c.giveAttribute(result, ints{address(survivalAttribute(on.core)), 4})
	case number < mpiTagUb || number > mpiUniverseSize:
		c.getAttr(on, number, result, found)
		return
	case number == mpiUniverseSize && session.Of(on.core).UniverseSize() == session.Of(on.core).World().Size():
		found.set(0) // programs read a full universe as a ban on spawning, and there is none
		return
	case number == mpiLastusedcode:
		c.giveAttribute(result, intAt(&codes.lastUsed))
	default:
		c.giveAttribute(result, intAt(&jobAttributes[number-mpiTagUb]))
	}
	found.set(1)
}

// giveAttribute stores a predefined attribute that is an integer: its value for Fortran, and its address for C.
func (c *Call) giveAttribute(result address, value ints) {
	if c.fromFortran() {
		result.setPointer(uintptr(value.get()))
	} else {
		result.setPointer(uintptr(value.at))
	}
}

// jobAttributes are those of MPI_TAG_UB and the keys after it, which C reads in place.
var jobAttributes [mpiUniverseSize - mpiTagUb + 1]int32

func (c *Call) getName(k kind, h handle, text address, length ints) {
	name := handleNames[h] // a null handle has one too
	switch {
	case k == commKind && h != mpiCommNull:
		name = c.comm(h).name(c.name())
	case k == typeKind && h != mpiDatatypeNull:
		name = c.datatype(h).name(c.name())
	case k == winKind && h != mpiWinNull:
		name = c.window(h).name(c.name())
	}
	length.set(text.setText(name, mpiMaxObjectName))
}

func (c *Call) setName(of interface{ rename(call, name string) }, name string) {
	of.rename(c.name(), name[:min(len(name), mpiMaxObjectName-1)])
}
