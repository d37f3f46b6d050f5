package shmem

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyALoanCanBeBorrowed(t *testing.T) {
	loan, err := Lend(pageSize)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = Unmap(loan.Mem) }()
	mem, err := Borrow(loan.Ticket, pageSize)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = Unmap(mem) }()
	refuse := func(what string, ticket Ticket, size int) {
		if _, err := Borrow(ticket, size); err == nil {
			t.Errorf("%s was borrowed", what)
		}
	}

	file, err := os.Create(filepath.Join(t.TempDir(), loan.name()))
	if err != nil || file.Truncate(int64(pageSize)) != nil {
		t.Fatal("making a file:", err)
	}
	defer func() { _ = file.Close() }()
	refuse("a file", Ticket{loan.PID, int(file.Fd()), loan.Token}, pageSize)
	refuse("another loan", Ticket{loan.PID, loan.FD, loan.Token + 1}, pageSize)
	refuse("more than was lent", loan.Ticket, 2*pageSize)

	var st unix.Stat_t
	if err := unix.Fstat(loan.FD, &st); err != nil || st.Mode&0o777 != 0o600 {
		t.Errorf("the loan has mode %o: %v", st.Mode, err)
	}
	if unix.Fchown(loan.FD, os.Geteuid()+1, -1) == nil { // only root can
		refuse("another user's loan", loan.Ticket, pageSize)
		_ = unix.Fchown(loan.FD, os.Geteuid(), -1)
	}

	loan.Withdraw()
	refuse("a withdrawn loan", loan.Ticket, pageSize)
	if loan.Mem[9] = 7; mem[9] != 7 {
		t.Error("the two do not share the memory")
	}
}
