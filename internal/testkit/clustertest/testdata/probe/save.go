package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// save waits for SIGTERM, and then takes longer over a checkpoint than a failed job would be given.
func save(world *mpi.Comm) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	if err := ready(world); err != nil {
		return err
	}
	<-signals
	time.Sleep(3 * time.Second)
	fmt.Println("saving")
	if err := world.Barrier(); err != nil {
		return err
	}
	return os.WriteFile(fmt.Sprint(os.Args[2], ".", world.Rank()), []byte("saved\n"), 0o600)
}
