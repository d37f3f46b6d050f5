//go:build ofi

package ranktest

import _ "github.com/tutti-mpi/tutti/ofi" // so that the suites can run under TUTTI_TRANSPORT=ofi
