package pmi

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// TakenVariable marks the environment of a rank that has taken its connection.
// Its children see the launcher's other variables, yet are no part of the job.
// Its value is takenMark.
const TakenVariable = "TUTTI_PMI_TAKEN"

// takenMark names the job under PMIx, so that the ranks of another which a rank launches do not count as its children.
func takenMark() string { return cmp.Or(os.Getenv("PMIX_NAMESPACE"), "1") }

// Connect takes the connection that the launcher left in PMI_FD, or else makes one to PMIx,
// which a process can do once. With no launcher it returns nil and no error. Under a launcher
// that serves neither it fails, lest the ranks run as separate jobs.
func Connect() (*Client, error) {
	switch {
	case os.Getenv("PMI_FD") != "":
		return connectInherited()
	case offersPMIx():
		return connectBridged()
	}
	return nil, checkAlone()
}

func offersPMIx() bool {
	return os.Getenv("PMIX_RANK") != "" && os.Getenv(TakenVariable) != takenMark()
}

// Launched reports, before Connect, whether a launcher has started this process as a rank.
func Launched() bool { return os.Getenv("PMI_FD") != "" || offersPMIx() || checkAlone() != nil }

func connectBridged() (*Client, error) {
	conn, err := startBridge()
	if err != nil {
		return nil, err
	}
	_ = os.Setenv(TakenVariable, takenMark()) // it cannot fail on this name
	c, err := NewClient(conn, 0, 0)
	if err == nil && !c.bridged {
		err = errors.New("it is of another release of Tutti than this program")
	}
	if err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("%s: %w", bridgeCommand, err)
	}
	return c, nil
}

func connectInherited() (*Client, error) {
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
	_ = os.Setenv(TakenVariable, takenMark())
	c, err := NewClient(conn, rank, size)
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
	case tasks > 1:
		return errs.New(errs.Other, "srun started %d tasks without PMI: use srun --mpi=pmi2 or --mpi=pmix", tasks)
	case os.Getenv("PMI_PORT") != "":
		return errs.New(errs.Other, "this launcher offers PMI on a port, and Tutti needs PMI_FD: leave out -pmi-port")
	}
	return nil
}
