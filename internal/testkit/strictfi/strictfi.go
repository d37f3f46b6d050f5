// Package strictfi builds a libfabric provider for tests. It demands at once what verbs, efa, cxi, opx and
// psm3 demand between them. A client that breaks a rule is aborted with a line that begins "strict provider:".
// With FI_LOG_LEVEL set, it also says why it refused hints.
//
// Variables choose the variants that real providers have. All ranks need the same.
//
//	Variable                Default  Meaning
//	FI_STRICT_SEED          1        Seeds the refusals, delays and orders
//	FI_STRICT_AGAIN         16       One call in so many gets FI_EAGAIN for no reason; 0 for none
//	FI_STRICT_PREFIX        40       msg_prefix_size; 0 lifts FI_MSG_PREFIX
//	FI_STRICT_INJECT        64       inject_size
//	FI_STRICT_MAX_MSG       262144   max_msg_size
//	FI_STRICT_ORDER_SIZE    16       The longest atomics that keep their order
//	FI_STRICT_TX_SIZE       32       Entries of the transmit queue
//	FI_STRICT_RX_SIZE       32       Entries of the receive queue
//	FI_STRICT_MEMLOCK       64 MiB   Bytes that a domain may register, in whole pages
//	FI_STRICT_REGIONS       100      Regions that a domain may register
//	FI_STRICT_HOLD_MS       20       How late a write without FI_DELIVERY_COMPLETE may land
//	FI_STRICT_LOSE_FIRST    0        Until a message has come, the first operation for each peer vanishes (1) or fails (2), as can tcp's
//	FI_STRICT_OFFSETS       0        1: offsets for addresses, and the client's keys, of 2 bytes (opx)
//	FI_STRICT_LOCAL         1        0 lifts FI_MR_LOCAL
//	FI_STRICT_ENDPOINT      1        0 lifts FI_MR_ENDPOINT
//	FI_STRICT_WAIT          1        0: a CQ has no wait object (opx)
//	FI_STRICT_ATOMICS       1        0: no atomics (efa-direct)
//	FI_STRICT_SAS           1        0: no FI_ORDER_SAS (efa-direct)
//	FI_STRICT_DEATH_ERRORS  1        0: operations to a dead peer never complete
package strictfi

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Build compiles the provider for one test, and returns the variables that select it, as NAME=value.
// It needs gcc and libfabric's headers.
func Build(t testing.TB) []string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	dir := t.TempDir()
	script := filepath.Join(filepath.Dir(source), "build.sh")
	if output, err := exec.CommandContext(t.Context(), script, dir).CombinedOutput(); err != nil {
		t.Fatalf("building the strict provider: %v\n%s", err, output)
	}
	return []string{"FI_PROVIDER=strict", "FI_PROVIDER_PATH=" + dir}
}
