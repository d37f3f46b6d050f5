package abi

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
)

type info struct {
	mu     sync.Mutex
	keys   []string // in the order in which they were added
	values map[string]string
}

var infos = table[info]{kind: infoKind}

func infoOf(values map[string]string) *info {
	i := &info{keys: slices.Sorted(maps.Keys(values)), values: map[string]string{}}
	maps.Copy(i.values, values)
	return i
}

func newInfo(values map[string]string) handle { return infos.add(infoOf(values)) }

// jobSize is known before MPI_Init and after MPI_Finalize too.
var jobSize = cmp.Or(os.Getenv("PMI_SIZE"), "1")

func envInfo(args []string) map[string]string {
	values := (*session.Session)(nil).EnvInfo(args)
	values["maxprocs"] = jobSize
	delete(values, "thread_level") // a C program chooses it, and no launcher does
	if p := joined.process.Load(); p != nil {
		maps.Copy(values, p.SpawnHints())
	}
	return values
}

// withInfo calls f under the object's lock.
func withInfo(h handle, f func(i *info)) {
	if h == mpiInfoEnv {
		f(infoOf(envInfo(os.Args)))
		return
	}
	i := infos.get(h)
	i.mu.Lock()
	defer i.mu.Unlock()
	f(i)
}

// hints returns a copy of an info's entries, or nil for MPI_INFO_NULL.
func (*Call) hints(h handle) (values map[string]string) {
	if h != mpiInfoNull {
		withInfo(h, func(i *info) { values = maps.Clone(i.values) })
	}
	return values
}

func checkKey(key string) {
	if key == "" || len(key) >= mpiMaxInfoKey {
		fail(errs.InfoKey, "the key has %d bytes, and must have from 1 to %d", len(key), mpiMaxInfoKey-1)
	}
}

func (*Call) createInfo(result address) { result.set(newInfo(nil)) }

func (*Call) createEnvInfo(argc int, argv, result address) {
	args := os.Args
	if argv != 0 {
		args = each(array[address](argv, argc), address.text)
	}
	result.set(newInfo(envInfo(args)))
}

func (*Call) dupInfo(h handle, result address) {
	withInfo(h, func(i *info) { result.set(infos.add(&info{keys: slices.Clone(i.keys), values: maps.Clone(i.values)})) })
}

func (*Call) freeInfo(p address) { infos.free(p, mpiInfoNull) }

func (*Call) setKey(h handle, key, value string) {
	infos.get(h)
	if checkKey(key); len(value) > mpiMaxInfoVal {
		fail(errs.InfoValue, "the value has %d bytes, and the limit is %d", len(value), mpiMaxInfoVal)
	}
	withInfo(h, func(i *info) {
		if _, found := i.values[key]; !found {
			i.keys = append(i.keys, key)
		}
		i.values[key] = value
	})
}

func (*Call) deleteKey(h handle, key string) {
	infos.get(h)
	checkKey(key)
	withInfo(h, func(i *info) {
		if _, found := i.values[key]; !found {
			fail(errs.InfoNokey, "the info has no key %q", key)
		}
		delete(i.values, key)
		i.keys = slices.DeleteFunc(i.keys, func(other string) bool { return other == key })
	})
}

func lookUpKey(h handle, key string, result ints) (value string, found bool) {
	checkKey(key)
	withInfo(h, func(i *info) { value, found = i.values[key] })
	result.setFlag(found)
	return value, found
}

func (*Call) getKey(h handle, key string, room int, text address, found ints) {
	if room < 0 {
		fail(errs.Arg, "the length %d is negative", room)
	}
	if value, ok := lookUpKey(h, key, found); ok {
		text.setText(value, room+1)
	}
}

func (*Call) getString(h handle, key string, room ints, text address, found ints) {
	if value, ok := lookUpKey(h, key, found); ok {
		label{text, room}.set(value)
	}
}

func (*Call) getValuelen(h handle, key string, length, found ints) {
	if value, ok := lookUpKey(h, key, found); ok {
		length.set(len(value))
	}
}

func (*Call) countKeys(h handle, result ints) {
	withInfo(h, func(i *info) { result.set(len(i.keys)) })
}

func (*Call) nthKey(h handle, n int, key address) {
	withInfo(h, func(i *info) {
		if n < 0 || n >= len(i.keys) {
			fail(errs.Arg, "an info of %d keys has no key %d", len(i.keys), n)
		}
		key.setText(i.keys[n], mpiMaxInfoKey)
	})
}

func (c *Call) getInfo(of interface {
	info(string) map[string]string
}, result address) {
	result.set(newInfo(of.info(c.name())))
}

func (c *Call) setInfo(of interface {
	addInfo(string, map[string]string)
}, hints map[string]string) {
	of.addInfo(c.name(), hints)
}
