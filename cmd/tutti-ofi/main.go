// Tutti-ofi does those parts of "tutti info" and "tutti tune" that load libfabric, so that tutti itself stays static.
// It only has to be beside tutti, or on the PATH.
package main

import (
	"fmt"
	"os"

	"github.com/tutti-mpi/tutti/internal/transport/ofi"
	"github.com/tutti-mpi/tutti/internal/tune"
	_ "github.com/tutti-mpi/tutti/ofi"
)

func main() {
	var options tune.Options
	switch args := os.Args[1:]; {
	case len(args) == 1 && args[0] == "info":
		describe()
	case len(args) > 0 && args[0] == "tune" && options.Parse(args[1:]) == nil:
		options.Rank()
	default:
		fmt.Fprintln(os.Stderr, `tutti-ofi: "tutti info" and "tutti tune" start this by themselves`)
		os.Exit(2)
	}
}

// describe prints rows of the table of "tutti info".
func describe() {
	release, providers, err := ofi.Describe()
	switch {
	case err != nil:
		fmt.Printf("libfabric\t%v\n", err)
	case len(providers) == 0:
		fmt.Printf("libfabric\t%s, with no provider that will do\n", release)
	default:
		fmt.Printf("libfabric\t%s, with these providers, the best first:\n", release)
	}
	for _, provider := range providers {
		fmt.Printf("  %s\t%s\n", provider[0], provider[1])
	}
}
