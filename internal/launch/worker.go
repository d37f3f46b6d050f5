//go:build unix

package launch

import "sync"

// A worker does tasks in order on a goroutine of its own, so that whoever orders them never waits.
type worker struct {
	mu      sync.Mutex
	ordered sync.Cond
	tasks   []func()
	stopped bool
}

func startWorker() *worker {
	w := &worker{}
	w.ordered.L = &w.mu
	go func() {
		for tasks := w.take(); tasks != nil; tasks = w.take() {
			for _, task := range tasks {
				task()
			}
		}
	}()
	return w
}

func (w *worker) take() (tasks []func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.tasks == nil && !w.stopped {
		w.ordered.Wait()
	}
	tasks, w.tasks = w.tasks, nil
	return tasks
}

// do orders a task, unless w is stopped.
func (w *worker) do(task func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.stopped {
		w.tasks = append(w.tasks, task)
		w.ordered.Signal()
	}
}

// idle reports whether no task waits for its turn.
func (w *worker) idle() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tasks == nil
}

// stop lets the goroutine end after the tasks that it has.
func (w *worker) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.ordered.Signal()
}
