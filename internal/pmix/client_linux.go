// Package pmix calls the site's libpmix for one rank. Importing it links a program
// dynamically, so only cmd/tutti-pmix does.
package pmix

import (
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// Client is a pmi.Backend.
type Client struct {
	// OnLost is called, on a thread of the library's, if the launcher goes away.
	OnLost func()

	connecting sync.Mutex // guards changes to the rest, since Abort may come at any time
	lib        *library
	onLost     uintptr
	self       proc
	connected  bool // from PMIx_Init until PMIx_Finalize
}

// connect is called before each use of the library. So a rank that opens a session
// after it has finalized comes back to the launcher only if it needs that.
func (c *Client) connect() (err error) {
	c.connecting.Lock()
	defer c.connecting.Unlock()
	if c.connected {
		return nil
	}
	if c.lib == nil {
		if c.lib, err = load(findLauncher()); err != nil {
			return err
		}
		c.onLost = purego.NewCallback(c.OnLost)
	}
	if err := c.lib.check("PMIx_Init", c.lib.init(&c.self, nil, 0)); err != nil {
		return fmt.Errorf("%w: if the launcher uses another release of PMIx, set %s to the path of its %s", err, libraryVariable, libraryName)
	}
	c.connected = true
	// Should this fail, the rank still ends once a peer does.
	c.lib.onEvent(&lossCodes[0], uintptr(len(lossCodes)), nil, 0, c.onLost, 0, 0)
	return nil
}

// lossCodes is global, as older libraries read it after the call has returned.
var lossCodes = [...]status{errLostConnection, errLostServer}

// Open implements pmi.Backend.
func (c *Client) Open() (pmi.Place, error) {
	if err := c.connect(); err != nil {
		return pmi.Place{}, err
	}
	place := pmi.Place{Rank: int(c.self.rank), LauncherPID: findLauncher()}
	// Not every launcher has these two.
	place.AppNum, _ = fetch(c, c.self.rank, keyAppNum, (*value).number)
	place.Universe, _ = fetch(c, rankWildcard, keyUniverseSize, (*value).number)
	var err error
	if place.Size, err = fetch(c, rankWildcard, keyJobSize, (*value).number); err == nil && place.Rank >= place.Size {
		err = fmt.Errorf("PMIx makes this rank %d in a job of %d", place.Rank, place.Size)
	}
	return place, err
}

func fetch[T int | string](c *Client, owner uint32, key string, read func(*value) T) (result T, err error) {
	if err := c.connect(); err != nil {
		return result, err
	}
	var v *value
	if err := c.lib.check("PMIx_Get of "+key, c.lib.get(&proc{c.self.namespace, owner}, key, nil, 0, &v)); err != nil {
		return result, err
	}
	result = read(v)
	c.lib.release(v)
	c.lib.free(unsafe.Pointer(v))
	return result, nil
}

// Get implements pmi.Backend.
func (c *Client) Get(owner int, key string) (string, error) {
	return fetch(c, uint32(owner), key, (*value).text)
}

// Put implements pmi.Backend.
func (c *Client) Put(key, text string) error {
	if err := c.connect(); err != nil {
		return err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return c.lib.check("PMIx_Put", c.lib.put(scopeGlobal, key, new(stringValue(text, &pinner))))
}

// Barrier implements pmi.Backend. It brings all values to each host, where a get would otherwise find a stale copy.
func (c *Client) Barrier() error {
	if err := c.connect(); err != nil {
		return err
	}
	if err := c.lib.check("PMIx_Commit", c.lib.commit()); err != nil {
		return err
	}
	all, collect := &proc{c.self.namespace, rankWildcard}, &info{key: keyOf(keyCollectData), value: trueValue()}
	return c.lib.check("PMIx_Fence", c.lib.fence(all, 1, collect, 1))
}

// Finalize implements pmi.Backend.
func (c *Client) Finalize() error {
	c.connecting.Lock()
	defer c.connecting.Unlock()
	if !c.connected {
		return nil
	}
	c.connected = false
	return c.lib.check("PMIx_Finalize", c.lib.finalize(nil, 0))
}

// Abort implements pmi.Backend. If it fails, the rank's exit ends the job.
func (c *Client) Abort(code int) error {
	if err := c.connect(); err != nil {
		return err
	}
	return c.lib.check("PMIx_Abort", c.lib.abort(int32(code), fmt.Sprintf("rank %d called Abort with code %d", c.self.rank, code), nil, 0))
}

// checkNames is check for a call of the name service.
func (c *Client) checkNames(call string, s status) error {
	switch s {
	case errNotFound, errDuplicateKey:
		return pmi.ErrRefused
	case errNotSupported:
		return errors.New("it keeps no names")
	}
	return c.lib.check(call, s)
}

// Publish implements pmi.Names.
func (c *Client) Publish(key, port string) error {
	if err := c.connect(); err != nil {
		return err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	entry := &info{key: keyOf(key), value: stringValue(base64.RawURLEncoding.EncodeToString([]byte(port)), &pinner)}
	return c.checkNames("PMIx_Publish", c.lib.publish(entry, 1))
}

// Lookup implements pmi.Names.
func (c *Client) Lookup(key string) (string, error) {
	if err := c.connect(); err != nil {
		return "", err
	}
	entry := &published{key: keyOf(key)}
	if err := c.checkNames("PMIx_Lookup", c.lib.lookup(entry, 1, nil, 0)); err != nil {
		return "", err
	}
	defer c.lib.release(&entry.value)
	port, err := base64.RawURLEncoding.DecodeString(entry.value.text())
	if err != nil || len(port) == 0 {
		return "", pmi.ErrRefused
	}
	return string(port), nil
}

// Unpublish implements pmi.Names.
func (c *Client) Unpublish(key, _ string) error {
	if err := c.connect(); err != nil {
		return err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	keys := []*byte{cString(key, &pinner), nil}
	if err := c.checkNames("PMIx_Unpublish", c.lib.unpublish(&keys[0], nil, 0)); err != nil {
		return err
	}
	if _, err := c.Lookup(key); err == nil { // the launcher passes over another rank's name in silence
		return errors.New("only the rank that has published a name can unpublish it")
	}
	return nil
}
