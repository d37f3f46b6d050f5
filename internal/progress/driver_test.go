package progress_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/progress"
)

// owner is the least that uses a Driver as the engine does. Its jobs come from
// a peer, who wakes it only while it is armed, or from its own calls.
type owner struct {
	progress.Driver
	armed  atomic.Bool
	inbox  chan *job
	chores []*job
	late   []*job // they arrive just before the next Arm, and so wake nobody
	halted bool
}

type job struct {
	done    bool
	sleeper *progress.Sleeper
	relied  chan struct{}
	seen    atomic.Bool // done, for those without the lock
}

func (o *owner) poll() (worked bool) {
	o.Polls++
	if len(o.inbox) > 0 {
		o.chores = append(o.chores, <-o.inbox)
	}
	if len(o.chores) == 0 {
		return false
	}
	j := o.chores[0]
	o.chores = o.chores[1:]
	o.Completions++
	j.done = true
	j.seen.Store(true)
	if j.sleeper != nil {
		o.Rouse(j.sleeper)
		o.Rouse(j.sleeper) // as when two operations of one wait complete
	}
	if j.relied != nil {
		close(j.relied)
		o.Relieve()
	}
	return true
}

func (o *owner) Progress() (worked, helped, soon bool) {
	worked = o.poll()
	return worked, worked, false
}

func (o *owner) Disarm()                  { o.armed.Store(false) }
func (o *owner) Halted() bool             { return o.halted }
func (o *owner) Yielding(bool)            {}
func (o *owner) Crowd() (before, all int) { return 1, 1 << 20 }

func (o *owner) Arm() bool {
	for _, j := range o.late {
		o.inbox <- j
	}
	o.late = nil
	o.armed.Store(true)
	return !o.poll()
}

// arrive is the peer's side.
func (o *owner) arrive(j *job) {
	o.inbox <- j
	if o.armed.Swap(false) {
		o.Wake()
	}
}

func (o *owner) addChore(j *job) {
	o.Lock()
	defer o.Unlock()
	o.chores = append(o.chores, j)
	o.Need()
}

func (o *owner) block(j *job) {
	o.Lock()
	defer o.Unlock()
	o.StartSpinning()
	for s := (progress.Spinner{}); !j.done; {
		if !o.Pause(&s, o.poll()) && !j.done {
			j.sleeper = o.NewSleeper()
			o.Sleep(j.sleeper)
			j.sleeper = nil
		}
	}
	o.StopSpinning()
}

func (o *owner) test(j *job) {
	for done := false; !done; {
		o.Lock()
		if !o.poll() {
			o.Missed()
		}
		done = j.done
		o.Unlock()
	}
}

func (o *owner) receiveFromChannel(j *job) {
	o.Lock()
	if j.done {
		o.Unlock()
		return
	}
	j.relied = make(chan struct{})
	o.Rely()
	o.Unlock()
	<-j.relied
}

func (*owner) makeNoCall(j *job) { until(j.seen.Load) }

func (o *owner) holds(f func() bool) func() bool {
	return func() bool {
		o.Lock()
		defer o.Unlock()
		return f()
	}
}

func until(holds func() bool) {
	for !holds() {
		time.Sleep(50 * time.Microsecond)
	}
}

// owners runs a test with each degree of crowding, on one processor and on several, for goroutines and for threads.
func owners(t *testing.T, test func(*testing.T, *owner)) {
	for i := range 12 {
		crowding, processors, threads := progress.Crowding(i%3), 1+i/3%2*3, i >= 6
		t.Run(fmt.Sprintf("crowding=%d,processors=%d,threads=%v", crowding, processors, threads), func(t *testing.T) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
			watchdog := time.AfterFunc(time.Minute, func() {
				debug.SetTraceback("all")
				panic(t.Name() + " hangs")
			})
			defer watchdog.Stop()
			o := &owner{inbox: make(chan *job, 64)}
			o.Init(o, crowding)
			if threads {
				o.ServeThreads()
			}
			o.Start()
			test(t, o)
			o.Lock()
			if o.Spinning() || len(o.Asleep()) > 0 {
				t.Errorf("after all waits: spinning is %v, and %d sleep", o.Spinning(), len(o.Asleep()))
			}
			o.halted = true
			o.Unlock()
			o.Wake()
			<-o.Stopped()
		})
	}
}

// A goroutine's next job comes only after its last, so a single lost wake-up is a hang.
func TestEveryJobGetsDoneHoweverItIsAwaited(t *testing.T) {
	const jobs = 30
	owners(t, func(t *testing.T, o *owner) {
		started := uint64(0)
		for _, goroutines := range []int{1, 4} {
			var group sync.WaitGroup
			for seed := range goroutines {
				random := rand.New(rand.NewPCG(started, uint64(seed)))
				group.Go(func() {
					for range jobs {
						awaitOne(o, random)
					}
				})
			}
			group.Wait()
			started += uint64(goroutines * jobs)
		}
		if !o.holds(func() bool { return o.Completions == started })() {
			t.Errorf("not all of %d jobs are done", started)
		}
	})
}

func awaitOne(o *owner, random *rand.Rand) {
	j := new(job)
	start := []func(*job){o.arrive, o.arrive, o.addChore}[random.IntN(3)]
	delay := time.Duration(random.IntN(1<<random.IntN(13))) * time.Microsecond // on both sides of every spin and tick
	time.AfterFunc(delay, func() { start(j) })
	[]func(*job){o.block, o.block, o.test, o.receiveFromChannel, o.makeNoCall}[random.IntN(5)](j)
}

func TestALongWaitSleepsWithTheTransportsArmed(t *testing.T) {
	owners(t, func(t *testing.T, o *owner) {
		j := new(job)
		var group sync.WaitGroup
		group.Go(func() { o.block(j) })
		until(o.holds(func() bool { return len(o.Asleep()) == 1 }))
		if o.holds(func() bool { return o.Spinning() || !o.armed.Load() })() {
			t.Error("a sleeper leaves the rank spinning, or unarmed")
		}
		o.arrive(j)
		group.Wait()
	})
}

// The poll of an Arm takes only the first job, so somebody must come back for the second.
func TestJobsThatComeJustBeforeArmingAreNotLost(t *testing.T) {
	owners(t, func(_ *testing.T, o *owner) {
		for _, await := range []func(*job){o.makeNoCall, o.block, o.receiveFromChannel} {
			until(o.armed.Load)
			second := new(job)
			o.Lock()
			o.StartSpinning()
			o.late = []*job{new(job), second}
			o.StopSpinning()
			o.Unlock()
			await(second)
		}
	})
}

func TestAnIdleRankArmsAndASpinnerDisarms(t *testing.T) {
	owners(t, func(t *testing.T, o *owner) {
		until(o.armed.Load)
		o.Lock()
		o.StartSpinning()
		if o.armed.Load() {
			t.Error("peers pay to wake a rank that polls")
		}
		o.StartSpinning()
		if looks := o.Looks(); looks != 1 {
			t.Errorf("one of two spinners keeps the lock for %d looks", looks)
		}
		o.StopSpinning()
		o.StopSpinning()
		o.Unlock()
		until(o.armed.Load)
	})
}
