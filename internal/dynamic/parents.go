package dynamic

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// encodeInherited returns one line, which goes ahead of the parents' message: the hints of each program that has ranks.
func encodeInherited(programs []Program) []byte {
	var all []map[string]string
	for i, p := range programs {
		if p.Started > 0 {
			info := p.inherited()
			info[appNumHint] = cmp.Or(info[appNumHint], strconv.Itoa(i)) // the launcher counts only these
			all = append(all, info)
		}
	}
	line, _ := json.Marshal(all) // strings never fail
	return append(line, '\n')
}

// Parents is what a spawned rank gets from those that spawned it.
type Parents struct {
	Comm   *comm.Comm        // it belongs to no session
	Hints  map[string]string // the entries of MPI_INFO_ENV that come from their call
	AppNum int               // as they number the programs
}

// inherit takes, from what encodeInherited has made, the hints of the program that the launcher numbers so.
func (ps *Parents) inherit(line []byte, appNum int) (err error) {
	var all []map[string]string
	if json.Unmarshal(line, &all) != nil || appNum < 0 || appNum >= len(all) {
		return errs.New(errs.Spawn, "the parents have not described program %d: they may use another release", appNum)
	}
	ps.Hints = all[appNum]
	ps.AppNum, err = strconv.Atoi(ps.Hints[appNumHint])
	delete(ps.Hints, appNumHint)
	return err
}

// ConnectToParents is called by all ranks of a spawned job before they have
// observers or a session. Only rank 0 asks for the parents' port.
func (p *Process) ConnectToParents(appNum int, port func() (string, error)) (parents Parents, err error) {
	all := p.rank.JobComm(comm.DeriveContext(comm.SeedSpawned))
	var name string
	// The parents are told of success only when every rank has got this far.
	err = comm.Private{Comm: all}.Barrier()
	if err == nil && all.Rank() == 0 {
		name, err = port()
	}
	if err != nil {
		return parents, err
	}
	const call = "connecting to the parents"
	var inherited []byte
	parents.Comm, err = link(all, call, 0, nil, func(message []byte) ([]byte, error) {
		answer, err := atPort(all, nil, func(ctx context.Context) ([]byte, error) { return tcp.Connect(ctx, name, message, nil) })
		inherited, answer, _ = bytes.Cut(answer, []byte{'\n'})
		return answer, err
	})
	if err == nil {
		inherited, err = bcastResult(all, call, 0, inherited, nil)
	}
	if err == nil {
		err = parents.inherit(inherited, appNum)
	}
	if err == nil {
		err = parents.Comm.SetName("", "MPI_COMM_PARENT")
	}
	return parents, err
}
