package pmi

// When our launcher gives the ranks time to save, it tells those that have
// offered to listen. They then do not end the job for a peer that has exited.
const (
	reprieveOffer  = "reprieve" // a field of get_appnum
	reprieveNotice = "cmd=reprieve"
)

// Reprieved reports whether the launcher is ending the job, and has set the time that this rank has left.
func (c *Client) Reprieved() bool { return c.reprieved.Load() }

// Reprieve tells the ranks that the launcher is ending the job.
func (s *Server) Reprieve() { s.announce(Bulletin{reprieveBulletin}) }
