package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// These modes use what a launcher offers beyond the start.
func init() {
	modes["abort"], modes["exit"], modes["appnum"], modes["names"] = abort, exit, appNum, names
	modes["again"], modes["signalled"], modes["family"] = again, signalled, family
}

// abort keeps the others out of MPI, where they would fail with a code of their own.
func abort(world *mpi.Comm) error {
	if world.Rank() == 1 {
		world.Abort(7)
	}
	time.Sleep(time.Hour)
	return nil
}

// exit has rank 1 fail after it has finalized.
func exit(world *mpi.Comm) error {
	rank := world.Rank()
	err := world.Session().Finalize()
	if err == nil && rank == 1 {
		os.Exit(3)
	}
	return err
}

func appNum(world *mpi.Comm) error {
	all := make([]int, world.Size())
	err := mpi.Allgather(world, []int{world.Session().AppNum()}, all)
	if world.Rank() == 0 {
		fmt.Println("programs", all)
	}
	return err
}

// names has the last rank find what the first has published, until that takes it back.
func names(world *mpi.Comm) error {
	const service, port = "a service", "a port"
	s, last := world.Session(), world.Size()-1
	for _, step := range []struct {
		rank int
		call func() error
		want error
	}{
		{last, func() error { _, err := s.LookupName(service); return err }, mpi.ErrName},
		{0, func() error { return s.PublishName(service, port) }, nil},
		{last, func() error { return s.PublishName(service, "another") }, mpi.ErrService},
		{last, func() error { found, err := s.LookupName(service); fmt.Printf("found %q\n", found); return err }, nil},
		{0, func() error { return s.UnpublishName(service, port) }, nil},
		{last, func() error { _, err := s.LookupName(service); return err }, mpi.ErrName},
		{0, func() error { return s.UnpublishName(service, port) }, mpi.ErrService},
	} {
		if world.Rank() == step.rank {
			if err := step.call(); !errors.Is(err, step.want) {
				return fmt.Errorf("got %w, want %w", err, step.want)
			}
		}
		if err := world.Barrier(); err != nil {
			return err
		}
	}
	return nil
}

// again runs the mode of the second argument in a session that opens after the last has closed.
func again(world *mpi.Comm) error {
	if err := world.Session().Finalize(); err != nil {
		return err
	}
	s, err := mpi.Init()
	if err != nil {
		return err
	}
	if err := modes[os.Args[2]](s.World()); err != nil {
		return err
	}
	return s.Finalize()
}

// signalled goes on after SIGTERM, as a program does that saves its work.
func signalled(world *mpi.Comm) error {
	term := make(chan os.Signal, 1)
	signal.Notify(term, syscall.SIGTERM)
	fmt.Println("ready")
	<-term
	return hosts(world)
}

// family spawns a job of two, and also runs a program that must take itself for a job of one.
func family(world *mpi.Comm) error {
	inter := world.Session().Parent()
	if inter != nil {
		return inter.Disconnect()
	}
	inter, err := world.Spawn(os.Args[0], []string{"family"}, 2, 0)
	if err != nil {
		return err
	}
	alone, err := exec.Command(os.Args[0], "appnum").CombinedOutput()
	fmt.Printf("spawned %d, and alone: %s", inter.RemoteSize(), alone)
	return errors.Join(err, inter.Disconnect())
}
