package dynamic

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// MaxPortName is the length of the longest name of a port, as in the standard ABI less its terminator.
const MaxPortName = 1023

// PublishName gives a port the name of a service.
func PublishName(world *comm.Comm, call, service, port string) error {
	return withNames(world, call, service, errs.Service, "is published already", func(names pmi.Names, key string) error {
		if port == "" || len(port) > MaxPortName {
			return errs.New(errs.Port, "the port's name has %d bytes, and must have from 1 to %d", len(port), MaxPortName)
		}
		return names.Publish(key, port)
	})
}

// LookupName returns the port of a service.
func LookupName(world *comm.Comm, call, service string) (port string, err error) {
	err = withNames(world, call, service, errs.Name, "is not published", func(names pmi.Names, key string) (err error) {
		port, err = names.Lookup(key)
		return err
	})
	return port, err
}

// UnpublishName undoes PublishName.
func UnpublishName(world *comm.Comm, call, service, port string) error {
	return withNames(world, call, service, errs.Service, "is not published with that port", func(names pmi.Names, key string) error {
		return names.Unpublish(key, port)
	})
}

// withNames puts a refusal into words.
func withNames(world *comm.Comm, call, service string, class errs.Class, refusal string, f func(names pmi.Names, key string) error) error {
	err := world.Check()
	if err == nil && service == "" {
		err = errs.New(errs.Arg, "the service's name is empty")
	} else if err == nil {
		err = f(processOf(world).Names, pmi.Key(service))
	}
	if errors.Is(err, pmi.ErrRefused) {
		err = errs.New(class, "%.80q %s", service, refusal)
	} else if errors.Is(err, pmi.ErrNoService) {
		err = errs.New(class, "%.80q: %v; TUTTI_NAMES can name a shared folder for names instead", service, err)
	}
	return world.Explain(call, err)
}
