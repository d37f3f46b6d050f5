package strictfi_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/strictfi"
)

const holdForEver = "FI_STRICT_HOLD_MS=100000000"

// scenarios names those of testdata/client.c, each with its variables and the breach that must end it, if any.
var scenarios = []struct{ name, variables, breach string }{
	{name: "correct"},
	{name: "correct", variables: "FI_STRICT_SEED=2 FI_STRICT_AGAIN=2 FI_STRICT_INJECT=16"},
	{name: "correct", variables: "FI_STRICT_OFFSETS=1 FI_STRICT_LOCAL=0 FI_STRICT_ENDPOINT=0 FI_STRICT_WAIT=0 FI_STRICT_PREFIX=0"},
	{name: "correct", variables: "FI_STRICT_ATOMICS=0 FI_STRICT_SAS=0"},
	{name: "refused_hints"},
	{name: "refused_access"},
	{name: "refused_registration"},
	{name: "full_queues"},
	{name: "manual_progress"},
	{name: "late_write", variables: holdForEver},
	{name: "failed_receives"},
	{name: "dead_peer"},
	{name: "no_context", breach: "has no context"},
	{name: "short_context", breach: "overlaps that of a pending operation"},
	{name: "written_context", breach: "before its completion (FI_CONTEXT2)"},
	{name: "written_buffer", breach: "buffer was written"},
	{name: "no_prefix", breach: "no room for the prefix"},
	{name: "no_descriptor", breach: "no descriptor"},
	{name: "stale_descriptor", breach: "not that of a live region"},
	{name: "outside_region", breach: "outside their region"},
	{name: "wrong_access", breach: "lacks the access right FI_SEND"},
	{name: "not_enabled", breach: "before fi_mr_bind and fi_mr_enable"},
	{name: "long_message", breach: "exceed max_msg_size"},
	{name: "long_inject", breach: "exceed inject_size"},
	{name: "long_atomic", breach: "between 1 and 32"},
	{name: "missing_atomic", breach: "is not offered"},
	{name: "index_as_address", breach: "not in the AV"},
	{name: "short_name", breach: "cut short"},
	{name: "closed_in_use", breach: "while an operation uses it"},
	{name: "closed_before_landing", variables: holdForEver, breach: "had landed"},
	{name: "endpoint_first", breach: "closed before a region"},
	{name: "unmapped", breach: "outlived its memory"},
	{name: "remapped", breach: "outlived its memory"},
	{name: "two_threads", breach: "two threads"},
	{name: "no_polling", breach: "without reading the CQ"},
	{name: "overrun", breach: "overrun"},
	{name: "correct", variables: "FI_STRICT_SEED=one", breach: "not a number"},
}

func TestProvider(t *testing.T) {
	if os.Getenv("TUTTI_TEST_OFI") == "" {
		t.Skip("needs TUTTI_TEST_OFI=1")
	}
	selection := strictfi.Build(t)
	client := filepath.Join(t.TempDir(), "client")
	compile := exec.CommandContext(t.Context(), "gcc", "-Wall", "-Werror", "-pthread", "-o", client, "testdata/client.c", "-lfabric")
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	// Debian's libfabric loads a library that would turn an abort into a backtrace file and an exit.
	libraries := map[string]string{"system": "IPATH_NO_BACKTRACE=1"}
	if prefix := os.Getenv("TUTTI_LIBFABRIC"); prefix != "" {
		libraries["TUTTI_LIBFABRIC"] = "LD_PRELOAD=" + filepath.Join(prefix, "lib", "libfabric.so.1")
	}
	for library, variable := range libraries {
		for _, s := range scenarios {
			t.Run(library+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				run := exec.CommandContext(t.Context(), client, s.name)
				run.Dir = t.TempDir() // for a core file
				run.Env = slices.Concat(selection, strings.Fields(s.variables), []string{variable})
				output, err := run.CombinedOutput()
				if run.ProcessState == nil {
					t.Fatal(err)
				}
				line := string(output)
				aborted := run.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGABRT
				switch {
				case s.breach == "" && (err != nil || line != ""):
					t.Errorf("%s: %v\n%s", s.variables, err, line)
				case s.breach != "" && (!aborted || !strings.HasPrefix(line, "strict provider: ") || !strings.Contains(line, s.breach)):
					t.Errorf("got %v and %q, want an abort that says %q", err, line, s.breach)
				}
			})
		}
	}
}
