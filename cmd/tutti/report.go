package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tutti-mpi/tutti/internal/observe/report"
)

const reportUsage = `Usage: tutti report [-o PAGE] FILE

Sums up a trace from "tutti run --trace FILE", and writes it as one HTML page:
a timeline by rank, the traffic between ranks, and the lines that waited longest.

  -o PAGE   where to write the page (default: FILE, with .html in place of .json)
`

func reportCommand(args []string) int {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	page := flags.String("o", "", "")
	err := flags.Parse(args)
	trace := flags.Arg(0)
	if err == nil && trace != "" { // flags may follow the file, too
		err = flags.Parse(flags.Args()[1:])
	}
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(reportUsage)
		return 0
	}
	if err == nil && (trace == "" || flags.NArg() > 0) {
		err = errors.New("report needs one trace file")
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "tutti: %v\n\n%s", err, reportUsage)
		return exitUsage
	}
	if err := writeReport(trace, cmp.Or(*page, strings.TrimSuffix(trace, ".json")+".html")); err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		return 1
	}
	return 0
}

func writeReport(trace, page string) error {
	in, err := os.Open(trace)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // it is only read
	// SameFile is false if either Stat fails.
	source, _ := in.Stat()
	if target, _ := os.Stat(page); os.SameFile(source, target) {
		return fmt.Errorf("the page %s would overwrite the trace", page)
	}
	summary, err := report.Read(in)
	if err != nil {
		return fmt.Errorf("%s: %w", trace, err)
	}
	var html bytes.Buffer
	if err := summary.WritePage(&html, filepath.Base(trace)); err != nil {
		return err
	}
	// The page comes first, since "| head" ends this process within the summary.
	if err := cmp.Or(os.WriteFile(page, html.Bytes(), 0o666), summary.WriteText(os.Stdout)); err != nil {
		return err
	}
	fmt.Println("\nWrote", page)
	return nil
}
