package abi

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/observe/introspect"
	"github.com/tutti-mpi/tutti/internal/resident"
	"github.com/tutti-mpi/tutti/internal/session"
)

// audit is nil without the checker.
var audit atomic.Pointer[comm.Auditor]

func startAudit(p *session.Process) {
	for _, o := range p.Observers {
		if a, ok := o.(comm.Auditor); ok {
			introspect.StudyFreed(guest.startChecker.callDirectly())
			a.Screen(screen)
			audit.Store(&a)
			resident.Serve = checking(resident.Serve)
		}
	}
}

// checking returns what takes the place of serve under the checker, which so costs other programs nothing.
func checking(serve func(call uintptr) int) func(call uintptr) int {
	return func(call uintptr) int {
		c := at[Call](address(call))
		if c.admitThread() {
			defer dismissThread()
		}
		c.reviewWindow()
		return serve(call)
	}
}

// report needs the checker.
func report(m comm.Mistake, deeds ...comm.Deed) { (*audit.Load()).Report(m, deeds...) }

// here is what the current call does.
func here(does string) comm.Deed { return comm.Deed{Site: callsite.Here(), Does: does} }

// misused fails a call for one of its handles.
func misused(k kind, why string) {
	if a := audit.Load(); a != nil && k != toolKind {
		(*a).Report(comm.BadHandle, here("is refused: "+why))
	}
	fail(kinds[k].class, "%s", why)
}

func refuseUncommitted(t *dtype) {
	if a := audit.Load(); a != nil {
		var deeds []comm.Deed
		if made := datatypes.slot(t.handle).made; made != nil {
			deeds = append(deeds, comm.Deed{Site: made, Does: "makes the datatype"})
		}
		(*a).Report(comm.Uncommitted, append(deeds, here("uses it"))...)
	}
	fail(errs.Type, "the datatype %v has not been committed", t.core)
}

// reportLeaks is called before the last session closes.
func reportLeaks() {
	a := audit.Load()
	if a == nil {
		return
	}
	for _, leak := range slices.Concat(
		leaks(&comms, func(c *communicator) bool { return c != spawners.Load() }),
		leaks(&requests, func(r *request) bool { return r.persistent != nil }), // the checker itself follows the others
		leaks(&groups, nil), leaks(&datatypes, func(t *dtype) bool { return !t.permanent }), leaks(&ops, nil), leaks(&infos, nil),
		leaks(&windows, nil), leaks(&errhandlers, nil),
	) {
		(*a).Report(comm.Leaked, comm.Deed{Site: leak.site, Does: fmt.Sprintf("makes %d %v handle(s) that it never frees", leak.count, leak.kind)})
	}
}

type leak struct {
	site  *callsite.Site
	kind  kind
	count int
}

func leaks[T any](t *table[T], counts func(*T) bool) (all []leak) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := range t.used {
		s := t.slot(handle(i))
		if s.handle == 0 || s.made == nil || counts != nil && !counts(s.value) {
			continue
		}
		if j := slices.IndexFunc(all, func(l leak) bool { return l.site == s.made }); j >= 0 {
			all[j].count++
		} else {
			all = append(all, leak{s.made, t.kind, 1})
		}
	}
	return all
}

// sites implements callsite.Foreign.
type sites struct{}

func (sites) Caller() (function, returnsTo uintptr) {
	if t := callingThread(); t != nil {
		return t.current.function, t.programsCaller()
	}
	return 0, 0
}

func (sites) Site(function, returnsTo uintptr) (site callsite.Site) {
	if returnsTo != 0 {
		site.Call = functions[function].name
		site.File, site.Line = introspect.LineAt(returnsTo - 1)
	}
	return site
}
