package main

import (
	"fmt"
	"slices"
	"strings"
)

var fortranTypes = map[string]string{
	"int": "integer", "double": "real(8)", "MPI_Aint": "integer(8)", "MPI_Offset": "integer(8)", "MPI_Count": "integer(8)",
}

// interfaces declares the procedures of the module mpi_f08, or else of mpi.
func interfaces(procedures []procedure, f08 bool) string {
	var b strings.Builder
	fmt.Fprintf(&b, "! %s\n", notice)
	for _, p := range procedures {
		for _, prefix := range []string{"", "P"} {
			switch {
			case f08 && p.hasModernForm():
				bodies := p.body(prefix+p.specific(true), p.declarations(true), true)
				if p.isOfMPI1() {
					bodies += p.body(prefix+p.name, p.declarations(false), false)
				}
				fmt.Fprintf(&b, "interface %s%s\n%send interface\n", prefix, p.generic(), bodies)
			case p.large, f08 && p.removed:
			case p.hasMark("pointer"):
				withPointer := p.declarations(false)
				withPointer[slices.IndexFunc(withPointer, func(d string) bool { return strings.HasSuffix(d, "baseptr") })] = "type(c_ptr) :: baseptr"
				fmt.Fprintf(&b, "interface %s%s\n%s%send interface\n", prefix, p.name,
					p.body(prefix+p.name, p.declarations(false), false), p.body(prefix+p.name+"_cptr", withPointer, false))
			default: // not generic, so that an array may have any rank
				fmt.Fprintf(&b, "interface\n%send interface\n", p.body(prefix+p.name, p.declarations(false), false))
			}
		}
	}
	for _, prefix := range []string{"", "P"} {
		b.WriteString(fortranOnly(prefix, f08))
	}
	return b.String()
}

// fortranOnly declares the procedures that the table lacks, since the C library does.
func fortranOnly(prefix string, f08 bool) string {
	descriptors, plain, ierror := "_fts", "", "integer :: ierror"
	synced, buffer := "", "!GCC$ ATTRIBUTES NO_ARG_CHECK :: buf\ntype(*), target :: buf(*)"
	if f08 {
		descriptors, plain, ierror = "_f08ts", "_f08", "integer, optional, intent(out) :: ierror"
		synced, buffer = descriptors, "type(*), asynchronous, target :: buf(..)"
	}
	declare := func(name, suffix, dummies string, declarations ...string) string {
		return fmt.Sprintf("interface %s\nsubroutine %[1]s%s(%s)\nimport\n%s\nend\nend interface\n",
			prefix+name, suffix, dummies, strings.Join(declarations, "\n"))
	}
	return declare("MPI_Sizeof", descriptors, "x, size, ierror", "type(*) :: x(..)", "integer, intent(out) :: size", ierror) +
		declare("MPI_Status_f2f08", plain, "f_status, f08_status, ierror",
			"integer, intent(in) :: f_status(MPI_STATUS_SIZE)", "type(MPI_Status), intent(out) :: f08_status", ierror) +
		declare("MPI_Status_f082f", plain, "f08_status, f_status, ierror",
			"type(MPI_Status), intent(in) :: f08_status", "integer, intent(out) :: f_status(MPI_STATUS_SIZE)", ierror) +
		declare("MPI_F_sync_reg", synced, "buf", buffer)
}

func abstractInterfaces(callbacks []procedure) string {
	var b strings.Builder
	fmt.Fprintf(&b, "! %s\nabstract interface\n", notice)
	for _, p := range callbacks {
		var lines []string
		for _, a := range p.arguments {
			if a.isBuffer() {
				lines = append(lines, "type(c_ptr), value :: "+a.name)
			} else {
				lines = append(lines, a.fortranType(true)+" :: "+a.name)
			}
		}
		if p.hasIerror() {
			lines = append(lines, "integer :: ierror")
		}
		b.WriteString(p.body(p.name, lines, false))
	}
	return b.String() + "end interface\n"
}

// body returns an interface body. For an asynchronous buffer it needs BIND(C): otherwise
// gfortran passes a section such as a(:)%x as a copy, which it frees when the call returns.
func (p procedure) body(name string, declarations []string, f08 bool) string {
	head := fmt.Sprintf("subroutine %s(%s)", name, strings.Join(p.dummies(), ", "))
	if p.result != "int" && p.result != "void" {
		head = "function" + strings.TrimPrefix(head, "subroutine")
		declarations = append(declarations, fortranTypes[p.result]+" :: "+name)
	}
	if f08 && p.isAsynchronous() {
		head += fmt.Sprintf(" bind(c, name=%q)", interoperableName(name))
	}
	return fmt.Sprintf("  %s\n    import\n    %s\n  end\n", head, strings.Join(declarations, "\n    "))
}

func interoperableName(specific string) string { return "tutti_" + strings.ToLower(specific) }

func (p procedure) declarations(f08 bool) (lines []string) {
	for _, a := range p.arguments {
		if a.isAbsent() {
			continue
		}
		attributes := []string{a.fortranType(f08)}
		// Programs for the module mpi count on an array to keep what a call does not write.
		if intent := a.intent(); intent == "in" || f08 && intent != "" {
			attributes = append(attributes, "intent("+intent+")")
		}
		// gfortran ignores ASYNCHRONOUS. TARGET tells it that the address escapes.
		switch untyped := a.isBuffer() || a.mark == "detached"; {
		case untyped && !f08:
			lines = append(lines, "!GCC$ ATTRIBUTES NO_ARG_CHECK :: "+a.name)
			attributes = append(attributes, "target")
		case p.isAsynchronous() && a.isBuffer():
			attributes = append(attributes, "asynchronous", "target")
		case f08 && p.makesRequest() && (a.isArray() || a.suffix == "*" && a.kind != "message" && a.kind != "request"):
			attributes = append(attributes, "asynchronous")
			if a.mark == "inout" {
				attributes = append(attributes, "target")
			}
		}
		lines = append(lines, strings.Join(attributes, ", ")+" :: "+a.name+a.shape(f08))
	}
	switch {
	case p.hasIerror() && f08:
		lines = append(lines, "integer, optional, intent(out) :: ierror")
	case p.hasIerror():
		lines = append(lines, "integer :: ierror")
	}
	return lines
}

func (a argument) isStatus() bool { return a.kind == "status" || a.kind == "reports" }

func (a argument) fortranType(f08 bool) string {
	switch {
	case a.mark == "logical":
		return "logical"
	case a.isBuffer(), a.mark == "detached" && !f08:
		return "type(*)"
	case a.mark == "detached", a.mark == "pointer" && f08:
		return "type(c_ptr)"
	case a.mark == "address", a.mark == "pointer":
		return fortranTypes["MPI_Aint"]
	case a.isString():
		return "character(len=*)"
	case a.kind == "fn" && f08:
		return "procedure(" + a.ctype + ")"
	case a.kind == "fn":
		return "external"
	case f08 && (a.isHandle() || a.isStatus()):
		return "type(" + a.ctype + ")"
	case a.isInteger(), a.isHandle(), a.isStatus():
		return "integer"
	}
	return fortranTypes[a.ctype]
}

// intent is "" for what may be a sentinel, and is not only read.
func (a argument) intent() string {
	switch {
	case a.mark == "in", a.mark == "inout":
		return a.mark
	case a.mark == "room", a.kind == "status" && a.suffix == "*":
		return "inout"
	case a.kind == "fn", a.kind == "reports", a.mark == "first", a.kind == "out" && a.isBuffer(),
		a.suffix == "[=]" && (a.mark == "weights" || a.mark == "errcodes"):
		return ""
	case a.suffix == "*", a.suffix == "[=]", a.kind == "result", a.kind == "chars":
		return "out"
	}
	return "in"
}

func (a argument) shape(f08 bool) string {
	switch {
	case a.isBuffer() && f08:
		return "(..)"
	case a.kind == "ranges":
		return "(3, *)"
	case a.kind == "argvs":
		return "(count, *)"
	case a.mark == "many" && !f08:
		return "(MPI_STATUS_SIZE, *)"
	case a.isStatus() && !f08:
		return "(MPI_STATUS_SIZE)"
	case a.isBuffer(), a.isArray(), a.mark == "many", a.kind == "argv", a.mark == "detached" && !f08:
		return "(*)"
	}
	return ""
}
