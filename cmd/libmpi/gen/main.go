// Gen writes mpi.h, the C library's wrappers and their Go side from the table in abi.txt.
// It runs in cmd/libmpi.
package main

import (
	"log"
	"os"
)

func main() {
	for path, text := range outputs() {
		if err := os.WriteFile(path, text, 0o666); err != nil {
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
	}
}

const notice = "Code generated from cmd/libmpi/gen/abi.txt. DO NOT EDIT."
