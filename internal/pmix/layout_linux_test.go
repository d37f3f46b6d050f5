package pmix

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"
)

func TestLayoutsAreThoseOfTheHeaders(t *testing.T) {
	if os.Getenv("TUTTI_TEST_CLUSTER") != "1" {
		t.Skip("set TUTTI_TEST_CLUSTER=1 to run it; it needs libpmix-dev and gcc")
	}
	source := "#include <stddef.h>\n#include <pmix.h>\n"
	for expression, ours := range map[string]int64{
		"sizeof(pmix_proc_t)":           int64(unsafe.Sizeof(proc{})),
		"offsetof(pmix_proc_t, rank)":   int64(unsafe.Offsetof(proc{}.rank)),
		"sizeof(pmix_rank_t)":           int64(unsafe.Sizeof(proc{}.rank)),
		"sizeof(pmix_value_t)":          int64(unsafe.Sizeof(value{})),
		"offsetof(pmix_value_t, type)":  int64(unsafe.Offsetof(value{}.kind)),
		"sizeof(pmix_data_type_t)":      int64(unsafe.Sizeof(value{}.kind)),
		"offsetof(pmix_value_t, data)":  int64(unsafe.Offsetof(value{}.union)),
		"sizeof(pmix_key_t)":            int64(unsafe.Sizeof(keyName{})),
		"sizeof(pmix_info_t)":           int64(unsafe.Sizeof(info{})),
		"offsetof(pmix_info_t, flags)":  int64(unsafe.Offsetof(info{}.flags)),
		"offsetof(pmix_info_t, value)":  int64(unsafe.Offsetof(info{}.value)),
		"sizeof(pmix_pdata_t)":          int64(unsafe.Sizeof(published{})),
		"offsetof(pmix_pdata_t, proc)":  int64(unsafe.Offsetof(published{}.owner)),
		"offsetof(pmix_pdata_t, key)":   int64(unsafe.Offsetof(published{}.key)),
		"offsetof(pmix_pdata_t, value)": int64(unsafe.Offsetof(published{}.value)),
		"sizeof(pmix_status_t)":         int64(unsafe.Sizeof(success)),
		"sizeof(pmix_scope_t)":          1,

		"PMIX_SUCCESS":                       int64(success),
		"PMIX_ERR_NOT_FOUND":                 int64(errNotFound),
		"PMIX_ERR_NOT_SUPPORTED":             int64(errNotSupported),
		"PMIX_ERR_DUPLICATE_KEY":             int64(errDuplicateKey),
		"PMIX_ERR_LOST_CONNECTION":           int64(errLostConnection),
		"PMIX_ERR_LOST_CONNECTION_TO_SERVER": int64(errLostServer),
		"PMIX_OPERATION_SUCCEEDED":           int64(operationSucceeded),
		"PMIX_BOOL":                          typeBool,
		"PMIX_STRING":                        typeString,
		"PMIX_UINT32":                        typeUint32,
		"PMIX_GLOBAL":                        scopeGlobal,
		"PMIX_RANK_WILDCARD":                 rankWildcard,

		sameText("PMIX_JOB_SIZE", keyJobSize):         1,
		sameText("PMIX_UNIV_SIZE", keyUniverseSize):   1,
		sameText("PMIX_APPNUM", keyAppNum):            1,
		sameText("PMIX_COLLECT_DATA", keyCollectData): 1,
	} {
		source += fmt.Sprintf("_Static_assert((%s) == %d, %[1]q);\n", expression, ours)
	}
	includes, _ := filepath.Glob("/usr/lib/*/pmix2/include")
	if len(includes) == 0 {
		t.Fatal("libpmix-dev is missing; .ci/run cluster installs it")
	}
	for _, include := range includes {
		cmd := exec.Command("gcc", "-fsyntax-only", "-I", include, "-x", "c", "-")
		cmd.Stdin = strings.NewReader(source)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("with the headers in %s: %v\n%s", include, err, out)
		}
	}
}

func sameText(macro, text string) string {
	return fmt.Sprintf("!__builtin_strcmp(%s, %q)", macro, text)
}
