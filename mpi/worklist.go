package mpi

import "github.com/tutti-mpi/tutti/internal/comm"

// A Worklist spreads work that creates more work over the ranks, and detects when all of it is done:
//
//	var todo mpi.Worklist[page]
//	todo.Add(start, 0)
//	err := todo.Run(world, func(p page) error {
//		for _, link := range p.links() {
//			todo.Add(link, owner(link))
//		}
//		return nil
//	})
//
// Each rank has its own, and the zero value is empty. Items travel as in [SendValue], many to a message.
type Worklist[T any] struct{ list comm.Worklist[T] }

// Add gives an item to a rank, which may be the caller. It never waits. Call it before [Worklist.Run],
// or while that is calling work, from any goroutine. The item is no longer the caller's to change.
func (w *Worklist[T]) Add(item T, rank int) { w.list.Add(item, rank) }

// Run calls work once for each item that any rank adds for this one, and returns when no rank has an
// item left and none is under way. It is a collective. Work runs on the calling goroutine, and gets
// one rank's items in the order in which they were added. It must not start a collective on c.
//
// If work returns an error, or an item has no such rank or cannot travel, the remaining items are
// dropped. That rank returns its error, and the others one with its rank and text. If Run is
// cancelled or loses a rank, or work panics, it revokes c. Afterwards the list is empty, and can be run again.
func (w *Worklist[T]) Run(c *Comm, work func(item T) error) error {
	return w.list.Run(c.core(), "Worklist.Run", work)
}
