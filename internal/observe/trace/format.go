package trace

import "time"

// Format and Version identify a trace, in the "otherData" of its file.
const (
	Format  = "tutti-trace"
	Version = 2
)

// Header is the "otherData" of a trace. It comes before the events.
type Header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Ranks   int       `json:"ranks"`
	Began   time.Time `json:"began"` // from version 2 on
}

// Category is the kind of a slice, and its "cat".
type Category string

// The categories.
const (
	Send       Category = "send"
	Receive    Category = "receive"
	Probe      Category = "probe"
	Collective Category = "collective"
	Access     Category = "access" // of a file or a window
	Setup      Category = "setup"  // a collective call that makes something
	Finalize   Category = "finalize"
)

// Object is what an Access is on. A generalized request has none.
type Object string

// The objects.
const (
	Window Object = "window"
	File   Object = "file"
)

// Kind is a kind of traffic.
type Kind int

// The kinds, and their number.
const (
	PointToPoint Kind = iota
	Collectives
	OneSided
	Files
	Kinds
)

// KindOf returns the kind under which a slice counts, or Kinds for none.
func KindOf(c Category, on Object) Kind {
	switch {
	case c == Send, c == Receive, c == Probe:
		return PointToPoint
	case c == Collective, c == Setup:
		return Collectives
	case on == Window:
		return OneSided
	case on == File:
		return Files
	}
	return Kinds
}

// Phase is the part of an operation that a slice shows.
type Phase string

// The phases. Started, Arrived and Continued take no time.
const (
	Blocked    Phase = "call"       // a blocking call, from start to end
	Started    Phase = "start"      // the start of any other operation but a receive
	Arrived    Phase = "arrival"    // the completion of a nonblocking receive
	Waited     Phase = "wait"       // a wait that a nonblocking operation ended
	Unfinished Phase = "unfinished" // a call or a wait from which the rank never returned
	Continued  Phase = "more"       // the traffic for which the slice before had no room
)

// The names of instant events.
const (
	Died    = "died"    // the rank did not come to the end, and has no events unless it has Stopped
	Stopped = "stopped" // the rank's end, other than in Finalize. It follows the rank's Unfinished slices
	Failed  = "failed"  // says why the job did not end well
)
