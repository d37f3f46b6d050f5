//go:build !linux

package rank

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

func (r *recipe) connect(*pmi.Client) (links, error) {
	return links{}, errors.New("processes share memory only on Linux; use mpi.Local")
}
