package errs

import (
	"cmp"
	"strings"
	"sync"
	"unicode"
)

// CalledFromC says that the program is in C or Fortran. The C library sets it when it is loaded.
var CalledFromC bool

// Say puts one of Tutti's own texts, which has Go's words, into the program's. It must hold nothing that a user wrote.
func Say(text string) string {
	if CalledFromC {
		return InC(text)
	}
	return text
}

// InC is Say for a C or Fortran program.
func InC(text string) string {
	d := dialect()
	text = d.phrases.Replace(text)
	ofWindows := strings.Contains(text, "Post") || strings.Contains(text, "Fence") || strings.Contains(text, "epoch")
	var b strings.Builder
	for text != "" {
		n := strings.IndexFunc(text+" ", func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		word := text[:max(n, 1)]
		text = text[len(word):]
		if ofWindows && (word == "Start" || word == "Wait" || word == "Test") {
			word = "MPI_Win_" + strings.ToLower(word)
		}
		b.WriteString(cmp.Or(d.words[word], word))
	}
	return articles.Replace(" " + b.String())[1:]
}

var articles = strings.NewReplacer(" a MPI", " an MPI")

type glossary struct {
	phrases *strings.Replacer
	words   map[string]string
}

var dialect = sync.OnceValue(func() glossary {
	words := map[string]string{
		"goroutine": "thread", "goroutines": "threads", "slice": "array", "slices": "arrays",
		"Begin": "_begin", "End": "_end", "Fences": "fences", "Sends": "sends", "AttachBuffer": "MPI_Buffer_attach",
		"World": "MPI_COMM_WORLD", "Self": "MPI_COMM_SELF", "CommType": "MPI_COMM_TYPE_", "MinLoc": "MPI_MINLOC", "MaxLoc": "MPI_MAXLOC",
		"ReadOnly": "MPI_MODE_RDONLY", "WriteOnly": "MPI_MODE_WRONLY", "ReadWrite": "MPI_MODE_RDWR",
		"Create": "MPI_MODE_CREATE", "Exclusive": "MPI_MODE_EXCL", "Sequential": "MPI_MODE_SEQUENTIAL",
		"NoCheck": "MPI_MODE_NOCHECK", "NoStore": "MPI_MODE_NOSTORE", "NoPut": "MPI_MODE_NOPUT",
		"NoPrecede": "MPI_MODE_NOPRECEDE", "NoSucceed": "MPI_MODE_NOSUCCEED",
	}
	for prefix, names := range map[string]string{
		"MPI_": "Init Finalize Abort Send Ssend Bsend Rsend Isend Issend Recv Irecv Sendrecv SendrecvReplace Probe Wait Waitall Test Cancel " +
			"Start Startall Pready Parrived Barrier Bcast Put Get Accumulate GetAccumulate FetchAndOp CompareAndSwap",
		"MPI_Comm_":  "dup split splitType",
		"MPIX_Comm_": "revoke agree shrink",
		"MPI_Win_":   "fence lock unlock lockAll unlockAll post complete flush flushAll flushLocal",
		"MPI_File_":  "close sync setAtomicity setView iwriteAll writeAt writeAtAll",
	} {
		for name := range strings.FieldsSeq(names) {
			words[strings.ToUpper(name[:1])+name[1:]] = prefix + underscored(name)
		}
	}
	for name := range strings.FieldsSeq("AnySource AnyTag ProcNull Root Undefined DisplacementCurrent Sum Prod Min Max Land Lor Lxor Band Bor Bxor Replace NoOp") {
		words[name] = "MPI_" + strings.ToUpper(underscored(name))
	}
	return glossary{strings.NewReplacer(
		"a slice", "an array",
		", or use a call that does: BcastValue, GatherAlloc, SparseExchange", ", with a collective of their own",
		"its own Dup, file", "its own communicator, file",
	), words}
})

// underscored turns LockAll into Lock_all.
func underscored(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			b.WriteByte('_')
			r = unicode.ToLower(r)
		}
		b.WriteRune(r)
	}
	return b.String()
}
