package progress

import "github.com/tutti-mpi/tutti/internal/callsite"

// Sleeper is a goroutine that has stopped polling.
type Sleeper struct {
	// Stack is where it sleeps, for reports of hangs.
	Stack callsite.Stack
	// Roused says that it is about to go on.
	Roused bool

	woken chan struct{}
	place int // in Driver.asleep
}

// NewSleeper returns one for the caller, who must pass it to Sleep.
func (d *Driver) NewSleeper() (s *Sleeper) {
	if n := len(d.spare); n > 0 {
		s, d.spare = d.spare[n-1], d.spare[:n-1]
	} else {
		s = &Sleeper{woken: make(chan struct{}, 1)}
	}
	s.Roused = false
	s.Stack.Take()
	return s
}

// Sleep interrupts the caller's spinning until Rouse. The caller must forget s before it drops the lock again.
func (d *Driver) Sleep(s *Sleeper) {
	s.place, d.asleep = len(d.asleep), append(d.asleep, s)
	d.sleeping++
	d.StopSpinning()
	d.Unlock()
	<-s.woken
	d.Lock()
	d.sleeping--
	last := d.asleep[len(d.asleep)-1]
	d.asleep[s.place], last.place = last, s.place
	d.asleep = d.asleep[:len(d.asleep)-1]
	d.spare = append(d.spare, s)
	d.StartSpinning()
}

// Rouse ends a sleep.
func (d *Driver) Rouse(s *Sleeper) {
	d.justWoke = true
	if !s.Roused {
		s.Roused = true
		s.woken <- struct{}{}
	}
}

// Asleep returns the goroutines that are in Sleep. The caller must not keep the slice.
func (d *Driver) Asleep() []*Sleeper { return d.asleep }

// Rely counts a channel on which the program may sleep, until the matching Relieve.
func (d *Driver) Rely() {
	d.sleeping++
	d.armForSleepers()
}

// Relieve says that such a channel has been closed.
func (d *Driver) Relieve() {
	d.sleeping--
	d.justWoke = true
}
