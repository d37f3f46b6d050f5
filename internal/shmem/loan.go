package shmem

// Ticket is how a process that shares no arena with the lender finds a Loan. It is of no use to another user.
type Ticket struct {
	PID, FD int
	Token   uint64 // tells the loan from whatever else has those numbers, as on another host
}

// Loan is zeroed memory for two processes. It has no name in the file system, and goes with its last mapping.
type Loan struct {
	Ticket
	Mem  []byte // the lender must Unmap it
	open bool
}
