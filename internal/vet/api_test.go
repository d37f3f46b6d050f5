package vet

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"
)

// apiFunctions returns the exported functions and methods, by names such as "mpi.Send" and "mpi.Comm.Dup".
func apiFunctions(t *testing.T) map[string]*types.Func {
	d := newDriver(t)
	files, _ := exportFiles() // the driver has seen to the error
	all := map[string]*types.Func{}
	for path := range files {
		if !inAPI(types.NewPackage(path, "")) {
			continue
		}
		pkg, err := d.Import(path)
		d.must(err)
		for _, name := range pkg.Scope().Names() {
			switch object := pkg.Scope().Lookup(name).(type) {
			case *types.Func:
				all[pkg.Name()+"."+name] = object
			case *types.TypeName:
				if named, ok := object.Type().(*types.Named); ok && object.Exported() {
					for method := range named.Methods() {
						all[pkg.Name()+"."+name+"."+method.Name()] = method
					}
				}
			}
		}
	}
	maps.DeleteFunc(all, func(_ string, fn *types.Func) bool { return !fn.Exported() })
	return all
}

// The names of the slices that are no buffers, though their elements have a type parameter's type.
var otherSlices = []string{"in", "out", "parts", "rows"}

func TestEveryCallIsClassified(t *testing.T) {
	for name, fn := range apiFunctions(t) {
		if participationOf(fn) == unclassified {
			t.Errorf("%s: add %s to collectiveStems or independentStems", name, stem(fn))
		}
		if fn.Signature().TypeParams().Len() > 0 && !takesElements(fn) && !takesValues(fn) {
			t.Errorf("%s: neither takesElements nor takesValues knows its type parameters", name)
		}
		for _, v := range parameters(fn.Signature()) {
			if hasSliceOfTypeParameter(v.Type()) && !slices.Contains(bufferNames, v.Name()) && !slices.Contains(otherSlices, v.Name()) {
				t.Errorf("%s: its parameter %s is in neither bufferNames nor otherSlices", name, v.Name())
			}
		}
	}
}

func describe(fn *types.Func) string {
	var words []string
	s := summarizeAPI(fn)
	for _, made := range s.Sure {
		words = append(words, "collective "+made.Stem)
	}
	if s.Starts {
		words = append(words, "starts")
	}
	for _, buffer := range bufferParameters(fn) {
		verb := map[bool]string{false: "uses ", true: "fills "}[buffer.written]
		words = append(words, verb+parameters(fn.Signature())[buffer.index].Name())
	}
	if len(s.Elements) > 0 {
		words = append(words, "elements")
	}
	return strings.Join(words, ", ")
}

func TestClassification(t *testing.T) {
	all := apiFunctions(t)
	for name, want := range map[string]string{
		"mpi.Recv":                 "fills buf, elements",
		"mpi.Isendrecv":            "starts, uses send, fills recv, elements",
		"mpi.Ibsend":               "starts, elements",
		"mpi.PsendInit":            "elements",
		"mpi.Iscatter":             "collective Scatter, starts, fills recv, elements",
		"mpi.Ireduce":              "collective Reduce, starts, uses send, elements",
		"mpi.IneighborAlltoallw":   "collective NeighborAlltoall, starts, elements",
		"mpi.GatherValue":          "collective Gather",
		"mpi.ScanOne":              "collective Scan, elements",
		"mpi.Alloc":                "elements",
		"mpi.Resilient":            "collective Resilient",
		"mpi.Worklist.Run":         "collective Run",
		"mpi.InRankOrder":          "",
		"mpi.PackExternal":         "uses buf, elements",
		"mpi.AlltoallAlloc":        "collective Alltoall, elements",
		"mpi.AlltoallValue":        "collective Alltoall",
		"mpi.IrecvAlloc":           "starts, fills into, elements",
		"mpi.IrecvValue":           "starts, fills into",
		"mpi.IsendValue":           "starts",
		"mpi.Comm.Idup":            "collective Dup, starts",
		"mpi.Comm.CreateGroup":     "",
		"mpi.Comm.Free":            "",
		"mpi.Comm.WithContext":     "",
		"mpi.Grequest.Request":     "",
		"mpiio.IreadShared":        "starts, fills buf, elements",
		"mpiio.WriteAtAllBegin":    "collective WriteAtAll, uses buf, elements",
		"mpiio.File.SetView":       "collective SetView",
		"npy.Read":                 "collective Read, elements",
		"rma.CreateDynamic":        "collective CreateDynamic, elements",
		"rma.Window.Free":          "collective Free",
		"rma.Window.Rget":          "starts, fills buf",
		"rma.Window.GetAccumulate": "uses buf, fills result",
	} {
		if got := describe(all[name]); got != want {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
}
