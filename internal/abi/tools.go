package abi

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/settings"
)

// The control variables are Tutti's settings, as text. They can be written until the process joins its job.
var variables = settings.Describe()

const (
	categoryName = "tutti"
	// variableRoom holds any path.
	variableRoom = 4096
)

var (
	tools = struct {
		sync.Mutex
		users   int
		written map[string]string // by info key
	}{written: map[string]string{}}
	toolHandles = table[toolObject]{kind: toolKind}
)

func toolSettings() map[string]string {
	tools.Lock()
	defer tools.Unlock()
	return maps.Clone(tools.written)
}

func refuseTool(code int) { panic(failure{err: errs.Class(code)}) }

func needTools() {
	tools.Lock()
	defer tools.Unlock()
	if tools.users == 0 {
		refuseTool(mpiTErrNotInitialized)
	}
}

// needIndex is needTools for a call that names one of n things.
func needIndex(index, n int) {
	if needTools(); index < 0 || index >= n {
		refuseTool(mpiTErrInvalidIndex)
	}
}

func (*Call) initTools(required int, provided ints) {
	tools.Lock()
	defer tools.Unlock()
	readEnvironment()
	tools.users++
	provided.set(threadLevel(required))
}

func (*Call) finalizeTools() {
	needTools()
	tools.Lock()
	defer tools.Unlock()
	tools.users--
}

func (*Call) noSuch(code int) {
	needTools()
	refuseTool(code)
}

func (*Call) countTools(n int, result ints) {
	needTools()
	result.set(n)
}

func (c *Call) findVariable(name string, result ints) {
	i := slices.IndexFunc(variables, func(v settings.Setting) bool { return v.Name == name })
	if i < 0 {
		c.noSuch(mpiTErrInvalidName)
	}
	c.countTools(i, result)
}

func (*Call) describeVariable(i int, name label, verbosity ints, of, enumeration address, help label, bind, scope ints) {
	needIndex(i, len(variables))
	name.set(variables[i].Name)
	help.set(variables[i].Help)
	verbosity.set(mpiTVerbosityUserBasic)
	of.set(mpiChar)
	enumeration.set(mpiTEnumNull)
	bind.set(mpiTBindNoObject)
	scope.set(mpiTScopeAllEq)
}

func (*Call) openVariable(i int, result address, count ints) {
	needIndex(i, len(variables))
	result.set(toolHandles.add(&toolObject{setting: &i}))
	count.set(variableRoom)
}

// keyOf returns the info key of a variable's handle.
func keyOf(h handle) string {
	needTools()
	i := toolHandles.get(h).setting
	if i == nil {
		refuseTool(mpiTErrInvalidHandle)
	}
	return strings.ToLower(variables[*i].Name)
}

func (*Call) closeVariable(p address) {
	keyOf(p.handle())
	toolHandles.free(p, mpiTCvarHandleNull)
}

func (*Call) readVariable(h handle, result address) {
	inForce := settings.InForce(toolSettings())
	if p := joined.process.Load(); p != nil {
		inForce = p.Settings
	}
	result.setText(inForce[keyOf(h)], variableRoom)
}

func (*Call) writeVariable(h handle, value address) {
	key, text := keyOf(h), need(uintptr(value)).text()
	if joined.process.Load() != nil {
		refuseTool(mpiTErrCvarSetNotNow)
	}
	if _, err := settings.Load(map[string]string{key: text}); err != nil {
		refuseTool(mpiTErrInvalid)
	}
	tools.Lock()
	defer tools.Unlock()
	tools.written[key] = text
}

func (c *Call) findCategory(name string, result ints) {
	if name != categoryName {
		c.noSuch(mpiTErrInvalidName)
	}
	c.countTools(0, result)
}

func (*Call) describeCategory(i int, name, help label, controls, counters, categories ints) {
	needIndex(i, 1)
	name.set(categoryName)
	help.set("the settings and the counters of a rank")
	controls.set(len(variables))
	counters.set(len(pvars))
	categories.set(0)
}

func (*Call) countEvents(i int, result ints) {
	needIndex(i, 1)
	result.set(0)
}

// listCategory lists the first n indices, since the one category has all there are.
func (*Call) listCategory(n, i, room int, result ints) {
	needIndex(i, 1)
	indices := make([]int, n)
	for j := range indices {
		indices[j] = j
	}
	result.write(indices, room)
}
