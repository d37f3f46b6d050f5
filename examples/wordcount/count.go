package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"
)

// counts says how often each word occurs. A word is letters and digits in lower case, with any apostrophes between them.
type counts map[string]int

func (c counts) add(text io.Reader) error {
	separates := func(r rune) bool { return r != '\'' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, math.MaxInt)
	scanner.Split(bufio.ScanWords)
	for scanner.Scan() {
		if !utf8.Valid(scanner.Bytes()) {
			return errors.New("the text is not UTF-8")
		}
		for word := range strings.FieldsFuncSeq(strings.ReplaceAll(strings.ToLower(scanner.Text()), "’", "'"), separates) {
			if word = strings.Trim(word, "'"); word != "" {
				c[word]++
			}
		}
	}
	return scanner.Err()
}

// countFiles counts a rank's share of the files, as if they were laid end to end.
func countFiles(names []string, rank, ranks int) (counts, error) {
	sizes, total := make([]int64, len(names)), int64(0)
	for i, name := range names {
		info, err := os.Stat(name)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", name)
		}
		sizes[i], total = info.Size(), total+info.Size()
	}
	c, start, end := counts{}, total*int64(rank)/int64(ranks), total*int64(rank+1)/int64(ranks)
	for i, name := range names {
		if start < sizes[i] && end > 0 {
			if err := c.addRange(name, max(start, 0), end); err != nil {
				return nil, fmt.Errorf("reading %s: %w", name, err)
			}
		}
		start, end = start-sizes[i], end-sizes[i]
	}
	return c, nil
}

func (c counts) addRange(name string, start, end int64) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	start, errStart := boundary(f, start)
	end, errEnd := boundary(f, end)
	return errors.Join(errStart, errEnd, c.add(io.NewSectionReader(f, start, end-start)), f.Close())
}

// boundary moves an offset on to where it cuts no word and no character. Both ranks beside it find the same place.
func boundary(f io.ReaderAt, offset int64) (int64, error) {
	for rest := bufio.NewReader(io.NewSectionReader(f, offset, math.MaxInt64)); offset > 0; offset++ {
		b, err := rest.ReadByte()
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if err != nil || b <= ' ' {
			break
		}
	}
	return offset, nil
}
