package abi

import (
	"slices"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

// The performance variables are the sums of a trace's records. Nothing is counted until a tool has taken a handle.

// pvar is a performance variable. A timer's value is in nanoseconds, and C sees it in seconds.
type pvar struct {
	name, help string
	class      int
	value      func(*[trace.Kinds]trace.Totals) uint64
}

var pvars = slices.Concat(
	pvarsOf(trace.PointToPoint, "p2p", "messages", "sent", "received", "point-to-point calls"),
	pvarsOf(trace.Collectives, "collective", "messages", "sent", "received", "collectives"),
	pvarsOf(trace.OneSided, "window", "accesses", "written", "read", "calls on windows"),
	pvarsOf(trace.Files, "file", "accesses", "written", "read", "calls on files"),
)

func pvarsOf(kind trace.Kind, prefix, things, out, in, calls string) []pvar {
	type all = [trace.Kinds]trace.Totals
	sum := func(things, verb string, class int, value func(*all) uint64) pvar {
		return pvar{prefix + "_" + things + "_" + verb, "the " + things + " " + verb + " in this process's " + calls, class, value}
	}
	return []pvar{
		sum(things, out, mpiTPvarClassCounter, func(t *all) uint64 { return t[kind].Sent.Count }),
		sum("bytes", out, mpiTPvarClassAggregate, func(t *all) uint64 { return t[kind].Sent.Bytes }),
		sum(things, in, mpiTPvarClassCounter, func(t *all) uint64 { return t[kind].Received.Count }),
		sum("bytes", in, mpiTPvarClassAggregate, func(t *all) uint64 { return t[kind].Received.Bytes }),
		{prefix + "_wait_time", "the seconds that this process has waited for its " + calls, mpiTPvarClassTimer, func(t *all) uint64 { return uint64(t[kind].Waited) }},
	}
}

// toolObject is what a handle of the tools interface stands for. A session has neither variable.
type toolObject struct {
	setting *int // the index of a control variable
	pvar    *pvar

	// These need the lock of counting.
	members []handle // of a session
	started bool
	value   uint64 // while it is started, less the variable's own
}

var counting struct {
	sync.Mutex
	counter  *trace.Counter // nil until a tool has asked
	attached bool           // to the rank
}

// startCounting is called when a tool asks, and when the process has joined its job. It acts after both.
func startCounting(asked bool) {
	counting.Lock()
	defer counting.Unlock()
	if asked && counting.counter == nil {
		counting.counter = trace.NewCounter()
	}
	p := joined.process.Load()
	if p == nil || counting.counter == nil || counting.attached {
		return
	}
	counting.attached = true
	p.Count(counting.counter)
	comms.each(func(c *communicator) { attend(c.core) })
	files.each(func(f *openFile) { f.core.Attend() })
	windows.each(func(w *win) {
		w.core.Attend()
		w.closing() // or C would go on copying by itself
	})
}

// attend leaves out the result of an MPI_Comm_ishrink that has yet to complete.
func attend(c *comm.Comm) {
	if c.Usable() {
		c.Attend()
	}
}

func (c *Call) findPvar(name string, class int, result ints) {
	i := slices.IndexFunc(pvars, func(v pvar) bool { return v.name == name && v.class == class })
	if i < 0 {
		c.noSuch(mpiTErrInvalidName)
	}
	c.countTools(i, result)
}

func (*Call) describePvar(i int, name label, verbosity, class ints, of, enumeration address, help label, bind, readOnly, continuous, atomic ints) {
	needIndex(i, len(pvars))
	name.set(pvars[i].name)
	help.set(pvars[i].help)
	verbosity.set(mpiTVerbosityUserBasic)
	class.set(pvars[i].class)
	if pvars[i].class == mpiTPvarClassTimer {
		of.set(mpiDouble)
	} else {
		of.set(mpiUnsignedLongLong)
	}
	enumeration.set(mpiTEnumNull)
	bind.set(mpiTBindNoObject)
	readOnly.setFlag(false)
	continuous.setFlag(false)
	atomic.setFlag(true)
}

func (*Call) openPvarSession(result address) {
	needTools()
	result.set(toolHandles.add(new(toolObject)))
}

// inPvarSession calls use under the lock of counting.
func inPvarSession(h handle, use func(session *toolObject)) {
	needTools()
	counting.Lock()
	defer counting.Unlock()
	session := toolHandles.find(h)
	if session == nil || session.setting != nil || session.pvar != nil {
		refuseTool(mpiTErrInvalidSession)
	}
	use(session)
}

func (*Call) closePvarSession(p address) {
	inPvarSession(p.handle(), func(session *toolObject) {
		for _, h := range session.members {
			toolHandles.release(&h)
		}
		toolHandles.free(p, mpiTPvarSessionNull)
	})
}

func (*Call) openPvar(in handle, i int, result address, count ints) {
	inPvarSession(in, func(*toolObject) { needIndex(i, len(pvars)) })
	startCounting(true)
	inPvarSession(in, func(session *toolObject) {
		h := toolHandles.add(&toolObject{pvar: &pvars[i]})
		session.members = append(session.members, h)
		result.set(h)
		count.set(1)
	})
}

func (session *toolObject) member(h handle) *toolObject {
	if !slices.Contains(session.members, h) {
		refuseTool(mpiTErrInvalidHandle)
	}
	return toolHandles.get(h)
}

func (*Call) closePvar(in handle, p address) {
	inPvarSession(in, func(session *toolObject) {
		h := p.handle()
		session.member(h)
		session.members = slices.DeleteFunc(session.members, func(other handle) bool { return other == h })
		toolHandles.free(p, mpiTPvarHandleNull)
	})
}

// changePvars lets change see and set each one's value and state. With mayBeAll, h can be MPI_T_PVAR_ALL_HANDLES.
func changePvars(in, h handle, mayBeAll bool, change func(v *toolObject)) {
	inPvarSession(in, func(session *toolObject) {
		handles := []handle{h}
		if mayBeAll && h == mpiTPvarAllHandles {
			handles = session.members
		}
		var totals [trace.Kinds]trace.Totals
		if counting.counter != nil {
			totals = counting.counter.Totals()
		}
		for _, h := range handles {
			v := session.member(h)
			if v.started {
				v.value += v.pvar.value(&totals)
			}
			change(v)
			if v.started {
				v.value -= v.pvar.value(&totals)
			}
		}
	})
}

func (*Call) switchPvars(on bool, session, h handle) {
	changePvars(session, h, true, func(v *toolObject) { v.started = on })
}

func (*Call) resetPvars(session, h handle) {
	changePvars(session, h, true, func(v *toolObject) { v.value = 0 })
}

func (*Call) readPvar(reset bool, session, h handle, result address) {
	changePvars(session, h, false, func(v *toolObject) {
		if v.pvar.class == mpiTPvarClassTimer {
			*at[float64](result) = time.Duration(v.value).Seconds()
		} else {
			*at[uint64](result) = v.value
		}
		if reset {
			v.value = 0
		}
	})
}

func (*Call) writePvar(session, h handle, value address) {
	need(uintptr(value))
	changePvars(session, h, false, func(v *toolObject) {
		if v.pvar.class == mpiTPvarClassTimer {
			v.value = uint64(max(*at[float64](value), 0) * float64(time.Second))
		} else {
			v.value = *at[uint64](value)
		}
	})
}
