package callsite

// Foreign finds the sites of a C program. The C library sets it when it is loaded.
var Foreign interface {
	// Caller returns the function that the running thread has called, and from
	// which address. That is 0 on a goroutine that is no thread of the program.
	Caller() (function, address uintptr)
	// Site reads what Caller has returned.
	Site(function, address uintptr) Site
}

// foreignMark is the first entry of a Stack that holds a result of Caller.
const foreignMark = 1

func (s *Stack) takeForeign() bool {
	if Foreign == nil {
		return false
	}
	function, address := Foreign.Caller()
	*s = Stack{foreignMark, function, address}
	return true
}
