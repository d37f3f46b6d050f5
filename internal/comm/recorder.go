package comm

// Recorder keeps a record of the job, to which all ranks add. Its messages go
// over all, which has the job's ranks and is hidden from observers.
type Recorder interface {
	// Begin is called by every rank's first Open, which fails if it does.
	Begin(all Private) error
	// Write is called once all ranks are in their last Finalize, before the observers' Finalizing.
	// Finalize goes on to its end, and then returns the error.
	Write(all Private) error
}

func (p *Process) beginRecording() error {
	if p.Recorder == nil {
		return nil
	}
	return p.Recorder.Begin(Private{&Comm{state: p.farewell, session: &Session{}}})
}
