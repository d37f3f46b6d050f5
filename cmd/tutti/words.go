package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
)

// firstSet returns the first of the variables that is not blank.
func firstSet(names ...string) (name, value string) {
	for _, name := range names {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" {
			return name, value
		}
	}
	return "", ""
}

func wordsOf(standard string, variables ...string) ([]string, error) {
	name, text := firstSet(variables...)
	words, err := splitWords(cmp.Or(text, standard))
	if err != nil {
		return nil, fmt.Errorf("invalid value %q for %s: %w", text, name, err)
	}
	return words, nil
}

// splitWords splits text at the blanks outside single or double quotes. It expands nothing.
func splitWords(text string) (words []string, err error) {
	for inWord := false; text != ""; {
		piece, rest := text[:1], text[1:]
		switch piece {
		case " ", "\t", "\n":
			inWord, text = false, rest
			continue
		case `"`, "'":
			var closed bool
			if piece, rest, closed = strings.Cut(rest, piece); !closed {
				return nil, errors.New("a quote is not closed")
			}
		}
		if !inWord {
			inWord, words = true, append(words, "")
		}
		words[len(words)-1] += piece
		text = rest
	}
	return words, nil
}
