package npy

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A literal is a value in Python's syntax, of the kinds that a header has: a string, int, bool, tuple, list or dict.
type literal any

type (
	tuple []literal
	list  []literal
	dict  map[string]literal
)

// maxDepth is the limit of Python's own parser.
const maxDepth = 200

// parser holds the text that is left.
type parser struct {
	rest  string
	depth int
}

func parseLiteral(text string) (literal, error) {
	p := parser{rest: text}
	value, err := p.value()
	if p.skipSpace(); err == nil && p.rest != "" {
		err = p.expected("the end")
	}
	return value, err
}

func (p *parser) expected(what string) error {
	return fmt.Errorf("expected %s at %.20q", what, p.rest)
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t\r\n\f") }

// accept takes a token, if that comes next.
func (p *parser) accept(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) value() (literal, error) {
	switch {
	case p.accept("True"):
		return true, nil
	case p.accept("False"):
		return false, nil
	case p.accept("'"), p.accept("u'"): // Python 2 marks Unicode strings
		return p.quoted('\'')
	case p.accept(`"`), p.accept(`u"`):
		return p.quoted('"')
	case p.accept("{"):
		return p.dictionary()
	case p.accept("["):
		items, _, err := p.sequence("]")
		return list(items), err
	case p.accept("("):
		items, comma, err := p.sequence(")")
		if len(items) == 1 && !comma {
			return items[0], err
		}
		return tuple(items), err
	}
	return p.integer()
}

func (p *parser) integer() (literal, error) {
	rest := strings.TrimLeft(p.rest, "-0123456789")
	n, err := strconv.Atoi(p.rest[:len(p.rest)-len(rest)])
	if err != nil {
		return nil, p.expected("a string, an integer, a bool, a tuple or a list")
	}
	p.rest = strings.TrimPrefix(rest, "L") // Python 2 marks long integers
	return n, nil
}

// quoted reads the rest of a string. The escapes that Python's repr uses are Go's too.
func (p *parser) quoted(quote byte) (literal, error) {
	var text strings.Builder
	for p.rest == "" || p.rest[0] != quote {
		r, _, rest, err := strconv.UnquoteChar(p.rest, quote)
		if err != nil {
			return nil, p.expected("the rest of a string")
		}
		text.WriteRune(r)
		p.rest = rest
	}
	p.rest = p.rest[1:]
	return text.String(), nil
}

// each calls item for everything up to the closing bracket, and reports whether it has passed a comma.
func (p *parser) each(closing string, item func() error) (comma bool, err error) {
	if p.depth++; p.depth > maxDepth {
		return false, fmt.Errorf("more than %d brackets are open", maxDepth)
	}
	defer func() { p.depth-- }()
	for !p.accept(closing) {
		if err := item(); err != nil {
			return comma, err
		}
		if p.accept(closing) {
			break
		}
		if comma = p.accept(","); !comma {
			return comma, p.expected("a comma or " + closing)
		}
	}
	return comma, nil
}

func (p *parser) sequence(closing string) (items []literal, comma bool, err error) {
	comma, err = p.each(closing, func() error {
		item, err := p.value()
		items = append(items, item)
		return err
	})
	return items, comma, err
}

func (p *parser) dictionary() (literal, error) {
	entries := dict{}
	_, err := p.each("}", func() error {
		key, err := p.value()
		if err != nil {
			return err
		}
		name, ok := key.(string)
		if !ok || !p.accept(":") {
			return p.expected("a colon after a string")
		}
		entries[name], err = p.value()
		return err
	})
	return entries, err
}

// stringText writes a Python string.
func stringText(s string) string {
	var text strings.Builder
	for _, r := range s {
		switch {
		case r == '\'' || r == '\\':
			text.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			text.WriteRune(r)
		default:
			fmt.Fprintf(&text, `\U%08x`, r)
		}
	}
	return "'" + text.String() + "'"
}

// tupleText writes a Python tuple.
func tupleText(lengths []int) string {
	items := strings.ReplaceAll(strings.Trim(fmt.Sprint(lengths), "[]"), " ", ", ")
	if len(lengths) == 1 {
		items += ","
	}
	return "(" + items + ")"
}
