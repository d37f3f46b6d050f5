// Gen writes mpi.h, the C library's wrappers and their Go side from the table in abi.txt.
// It runs in cmd/libmpi. With -mpich DIR it writes the layer for MPICH's ABI there instead, and with -fortran DIR the Fortran bindings.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
)

func main() {
	dir := flag.String("mpich", "", "the folder for the generated sources of libmpi.so.12")
	fortran := flag.String("fortran", "", "the folder for those of the Fortran bindings")
	flag.Parse()
	generate := outputs
	if *dir != "" {
		generate = mpichOutputs
	} else if *fortran != "" {
		generate, dir = fortranOutputs, fortran
	}
	for path, text := range generate() {
		if err := os.WriteFile(filepath.Join(*dir, path), text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

func outputs() map[string][]byte {
	t := readTable()
	return map[string][]byte{
		"include/mpi.h":                       t.header(),
		"guest/wrappers.c":                    t.wrappers(),
		"../../internal/abi/constants_gen.go": t.goConstants(),
		"../../internal/abi/functions_gen.go": t.goFunctions(),
		"../../internal/abi/pointers_gen.go":  t.goPointers(),
	}
}

const notice = "Code generated from cmd/libmpi/gen/abi.txt. DO NOT EDIT."
