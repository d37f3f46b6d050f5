package vet

import (
	"go/types"
	"slices"
	"strings"
)

// This file derives what a call of the API does from its name and signature.

const module = "github.com/tutti-mpi/tutti/"

// apiPath returns a package's path within the module if it is part of the API, and otherwise "".
func apiPath(pkg *types.Package) string {
	if pkg == nil {
		return ""
	}
	path, ours := strings.CutPrefix(pkg.Path(), module)
	if top, _, _ := strings.Cut(path, "/"); ours && (top == "mpi" || top == "mpiio" || top == "rma") {
		return path
	}
	return ""
}

func inAPI(pkg *types.Package) bool { return apiPath(pkg) != "" }

func isAPI(fn *types.Func) bool { return fn != nil && inAPI(fn.Pkg()) && fn.Exported() }

// apiType returns the name of the API's type that t is or points to, or "".
func apiType(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && inAPI(named.Obj().Pkg()) {
		return named.Obj().Name()
	}
	return ""
}

// isHandle reports whether t belongs to a group of ranks, which call its collectives together.
func isHandle(t types.Type) bool {
	name := apiType(t)
	return name == "Comm" || name == "File" || name == "Window"
}

func holdsRequests(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return apiType(t.Elem()) == "Request"
	case *types.Array:
		return apiType(t.Elem()) == "Request"
	case *types.Pointer:
		return false
	}
	return apiType(t) == "Request"
}

// requestResult returns the index of the result that holds requests, or -1.
func requestResult(sig *types.Signature) int {
	return slices.IndexFunc(slices.Collect(sig.Results().Variables()), func(v *types.Var) bool { return holdsRequests(v.Type()) })
}

// parameters lists the receiver, if there is one, and then the parameters.
func parameters(sig *types.Signature) []*types.Var {
	var all []*types.Var
	if sig.Recv() != nil {
		all = append(all, sig.Recv())
	}
	return slices.AppendSeq(all, sig.Params().Variables())
}

// parameterNamed returns the index among fn's parameters of the first with one of the names, or -1.
func parameterNamed(fn *types.Func, names ...string) int {
	return slices.IndexFunc(parameters(fn.Signature()), func(v *types.Var) bool { return slices.Contains(names, v.Name()) })
}

// handleIndex returns the index among fn's parameters of the first that is a handle, or -1.
func handleIndex(fn *types.Func) int {
	return slices.IndexFunc(parameters(fn.Signature()), func(v *types.Var) bool { return isHandle(v.Type()) })
}

// handleOf returns the type of fn's receiver or first parameter, if fn takes a handle at all, and otherwise "".
func handleOf(fn *types.Func) string {
	if handleIndex(fn) < 0 {
		return ""
	}
	return apiType(parameters(fn.Signature())[0].Type())
}

var (
	formSuffix    = pattern(`(Init|Value|Alloc|One|Begin|End)$`)
	varyingSuffix = pattern(`(ather|catter|toall)[vw]$`)
)

// stem is the name that the blocking, nonblocking, persistent, split and other forms of a call share.
func stem(fn *types.Func) string {
	name := fn.Name()
	if requestResult(fn.Signature()) >= 0 && name[0] == 'I' {
		name = strings.ToUpper(name[1:2]) + name[2:]
	}
	if short := formSuffix().ReplaceAllString(name, ""); short != "" {
		name = short
	}
	return varyingSuffix().ReplaceAllString(name, "$1")
}

// The stems of the calls whose signatures do not say whether they are collective.
var (
	collectiveStems = map[string]string{
		"Comm": `Agree Allgather Allreduce Alltoall Barrier Bcast Disconnect ExactSum Exscan Gather NeighborAllgather
			NeighborAlltoall Reduce ReduceScatter ReduceScatterBlock Scan Scatter SparseExchange`,
		"File":     `Close Preallocate SeekShared SetAtomicity SetInfo SetSize SetView Sync`,
		"Window":   `Fence Free`,
		"Worklist": `Run`,
	}
	independentStems = map[string]string{
		"Comm": `Abort AckFailed Alloc AttachBuffer CartCoords CartGet CartMap CartRank CartShift CartdimGet Compare CreateGroup
			DetachBuffer DistGraphNeighbors DistGraphNeighborsCount Failed FlushBuffer Free GraphGet GraphMap GraphNeighbors
			GraphNeighborsCount GraphdimsGet GrequestStart Group Info IsInter Log Name Pack PackSize Rank RemoteGroup RemoteSize
			Revoke Revoked Session SetInfo SetName Size String TopoTest Unpack WithContext`,
		"File": `Atomicity ByteOffset Group Info Log Mode Position PositionShared Read ReadAt ReadShared Seek SharedWriter Size
			String TypeExtent View Write WriteAt WriteShared`,
		"Window": `Assert Attach Complete Detach Flavor FlushAll FlushLocalAll Group Info Local LockAll Log Name Post Revoke SetInfo
			SetName SharedQuery Start String Sync Test UnlockAll Wait`,
		"AttrKey": `Delete Get Set`,
	}
)

type participation int

const (
	unclassified participation = iota // it may match any collective, and is never reported
	independent
	collective
)

func participationOf(fn *types.Func) participation {
	handle, name := handleOf(fn), stem(fn)
	results := fn.Signature().Results()
	switch {
	case handleIndex(fn) < 0, parameterNamed(fn, "dest", "source", "target") >= 0, slices.Contains(strings.Fields(independentStems[handle]), name):
		return independent
	case slices.Contains(strings.Fields(collectiveStems[handle]), name):
		return collective
	case handle == "File" && (strings.HasSuffix(name, "All") || strings.HasSuffix(name, "Ordered")):
		return collective
	case handle == "Comm" && apiPath(fn.Pkg()) != "mpi": // it makes or uses a file or a window
		return collective
	case handle == "Comm" && results.Len() > 0 && isPointer(results.At(0).Type()): // it makes something that the ranks share
		return collective
	}
	return unclassified
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// A lineage says how the ranks of a call's result relate to those of its handle.
type lineage int

const (
	unrelated lineage = iota
	sameRanks
	reordered // nearly always the same processes
	subset
)

func lineageOf(fn *types.Func) lineage {
	results := fn.Signature().Results()
	if handleIndex(fn) != 0 || results.Len() == 0 || !isHandle(results.At(0).Type()) {
		return unrelated
	}
	switch name := stem(fn); {
	case name == "Dup" || name == "WithContext" || apiType(results.At(0).Type()) != "Comm":
		return sameRanks
	case parameterNamed(fn, "reorder") >= 0:
		return reordered
	case name == "Split" || name == "SplitType" || name == "CartSub":
		return subset
	}
	return unrelated
}

// startsRequest reports whether fn's caller must complete the requests that it returns.
func startsRequest(fn *types.Func) bool {
	return requestResult(fn.Signature()) >= 0 && fn.Name() != "Request"
}

// isAccess reports whether fn is an access to a window, whose buffers are in use until a synchronization.
func isAccess(fn *types.Func) bool {
	return handleOf(fn) == "Window" && parameterNamed(fn, "target") >= 0 && parameterNamed(fn, "buf") >= 0
}

func isBegin(fn *types.Func) bool {
	return isAPI(fn) && handleOf(fn) == "File" && strings.HasSuffix(fn.Name(), "Begin")
}

func isEnd(fn *types.Func) bool {
	return isAPI(fn) && handleOf(fn) == "File" && strings.HasSuffix(fn.Name(), "End")
}

// A bufferParameter is one whose whole value a call uses, on every rank.
type bufferParameter struct {
	index   int
	written bool
}

var bufferNames = []string{"buf", "send", "recv", "into", "result", "inout"}

var fillsBuf = pattern(`^(Recv|Mrecv|Read.*|Get|Rget|SendrecvReplace|Unpack.*)$`)

func bufferParameters(fn *types.Func) (buffers []bufferParameter) {
	name := stem(fn)
	if name == "Bsend" || parameterNamed(fn, "partitions", "recvCounts", "sendCounts") >= 0 {
		return nil // it is copied at once, or used in parts
	}
	rooted := parameterNamed(fn, "root") >= 0
	for i, v := range parameters(fn.Signature()) {
		// Of a rooted collective's two buffers, one counts on the root alone.
		onlyRoot := rooted && v.Name() != "buf" && (v.Name() == "send") == (name == "Scatter")
		if slices.Contains(bufferNames, v.Name()) && !onlyRoot {
			buffers = append(buffers, bufferParameter{i, v.Name() != "send" && (v.Name() != "buf" || fillsBuf().MatchString(name))})
		}
	}
	return buffers
}

// typeParameters returns those of a generic function, or of a method's receiver.
func typeParameters(sig *types.Signature) *types.TypeParamList {
	if sig.RecvTypeParams().Len() > 0 {
		return sig.RecvTypeParams()
	}
	return sig.TypeParams()
}

// takesValues reports whether the type arguments of a generic function may be any types.
func takesValues(fn *types.Func) bool {
	communicates := slices.ContainsFunc(parameters(fn.Signature()), func(v *types.Var) bool { return apiType(v.Type()) != "" || v.Name() == "opts" })
	return strings.HasSuffix(fn.Name(), "Value") || !communicates && fn.Name() != "TypeOf" && fn.Name() != "NewOp"
}

// takesElements reports whether they are the elements of buffers.
func takesElements(fn *types.Func) bool {
	sig := fn.Signature()
	if sig.TypeParams().Len() == 0 || takesValues(fn) {
		return false
	}
	if fn.Name() == "TypeOf" || fn.Name() == "NewOp" {
		return true
	}
	return slices.ContainsFunc(slices.AppendSeq(parameters(sig), sig.Results().Variables()), func(v *types.Var) bool {
		name := apiType(v.Type())
		return name == "Op" || name == "Window" || hasSliceOfTypeParameter(v.Type())
	})
}

func hasSliceOfTypeParameter(t types.Type) bool {
	container, ok := t.(interface{ Elem() types.Type })
	if !ok {
		return false
	}
	_, slice := t.(*types.Slice)
	_, generic := container.Elem().(*types.TypeParam)
	return slice && generic || hasSliceOfTypeParameter(container.Elem())
}
