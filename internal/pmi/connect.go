package pmi

import (
	"os"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// TakenVariable marks the environment of a rank that has taken its connection.
// Its children see the launcher's other variables, yet are no part of the job.
const TakenVariable = "TUTTI_PMI_TAKEN"

// Connect takes the connection that the launcher left in PMI_FD, which a process
// can do once. With no launcher it returns nil and no error. Under a launcher
// that does not serve PMI-1 it fails, lest the ranks run as separate jobs.
func Connect() (*Client, error) {
	if os.Getenv("PMI_FD") == "" {
		return nil, checkAlone()
	}
	var fd, rank, size int
	for _, v := range []struct {
		name  string
		value *int
	}{{"PMI_FD", &fd}, {"PMI_RANK", &rank}, {"PMI_SIZE", &size}} {
		n, err := strconv.Atoi(os.Getenv(v.name))
		if err != nil || n < 0 {
			return nil, errs.New(errs.Other, "the launcher set %s to %q, not to a whole number", v.name, os.Getenv(v.name))
		}
		*v.value = n
	}
	if rank >= size {
		return nil, errs.New(errs.Other, "the launcher set PMI_RANK to %d in a job of PMI_SIZE %d", rank, size)
	}
	conn, err := adopt(fd)
	if err != nil {
		return nil, errs.New(errs.Other,
			"PMI_FD=%d is not the launcher's socket (%v): a wrapper must leave it open; to run alone, unset PMI_FD", fd, err)
	}
	// Neither call can fail on these names.
	_ = os.Unsetenv("PMI_FD")
	_ = os.Setenv(TakenVariable, "1")
	c, err := newClient(conn, rank, size)
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	c.launcherPID = peerPID(fd)
	return c, nil
}

// checkAlone fails if a launcher that we cannot speak to started this process.
func checkAlone() error {
	// SLURM_NTASKS is also set in a batch script, where a program does run alone.
	tasks, _ := strconv.Atoi(os.Getenv("SLURM_STEP_NUM_TASKS"))
	switch {
	case os.Getenv(TakenVariable) != "":
		return nil
	case os.Getenv("PMIX_RANK") != "":
		return errs.New(errs.Other,
			"this launcher offers only PMIx, and Tutti needs PMI-1: use srun --mpi=pmi2, tutti run, or MPICH's mpiexec")
	case tasks > 1:
		return errs.New(errs.Other, "srun started %d tasks without PMI: use srun --mpi=pmi2", tasks)
	case os.Getenv("PMI_PORT") != "":
		return errs.New(errs.Other, "this launcher offers PMI on a port, and Tutti needs PMI_FD: leave out -pmi-port")
	}
	return nil
}
