package query

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A lexeme is a constant, or else a word in upper case or an operator. The zero lexeme ends the expression.
type lexeme struct {
	symbol     string
	constant   Value
	isConstant bool
}

func constant(v Value) lexeme { return lexeme{constant: v, isConstant: true} }

const digits = "0123456789"

func scan(expression string) ([]lexeme, error) {
	var lexemes []lexeme
	for rest := expression; ; {
		if rest = skipSpace(rest); rest == "" {
			return append(lexemes, lexeme{}), nil
		}
		next, after, err := scanOne(rest)
		if err != nil {
			return nil, err
		}
		lexemes, rest = append(lexemes, next), after
	}
}

func skipSpace(s string) string { return strings.TrimLeftFunc(s, unicode.IsSpace) }

func scanOne(s string) (next lexeme, rest string, err error) {
	switch c := s[0]; {
	case c == '\'':
		return scanText(s[1:])
	case c == '#':
		written, rest, closed := strings.Cut(s[1:], "#")
		if !closed {
			return next, "", errors.New("a date has no closing #")
		}
		date, err := text(written).convert(Date)
		return constant(date), rest, err
	case c == '.' || strings.IndexByte(digits, c) >= 0:
		return scanNumber(s)
	case c == '<' || c == '>':
		// The two characters of an operator may have space between them.
		if after := skipSpace(s[1:]); strings.HasPrefix(after, "=") || c == '<' && strings.HasPrefix(after, ">") {
			return lexeme{symbol: s[:1] + after[:1]}, after[1:], nil
		}
		return lexeme{symbol: s[:1]}, s[1:], nil
	case strings.IndexByte("=+-*/%(),", c) >= 0:
		return lexeme{symbol: s[:1]}, s[1:], nil
	}
	rest = strings.TrimLeftFunc(s, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	switch word := strings.ToUpper(s[:len(s)-len(rest)]); word {
	case "":
		r, _ := utf8.DecodeRuneInString(s)
		return next, "", fmt.Errorf("the character %q is not allowed outside single quotes", r)
	case "TRUE", "FALSE":
		return constant(boolean(word == "TRUE")), rest, nil
	default:
		return lexeme{symbol: word}, rest, nil
	}
}

func scanText(s string) (next lexeme, rest string, err error) {
	for rest = s; ; rest = rest[1:] {
		var closed bool
		if _, rest, closed = strings.Cut(rest, "'"); !closed {
			return next, "", errors.New("a text has no closing single quote")
		}
		if !strings.HasPrefix(rest, "'") {
			return constant(text(strings.ReplaceAll(s[:len(s)-len(rest)-1], "''", "'"))), rest, nil
		}
	}
}

func scanNumber(s string) (next lexeme, rest string, err error) {
	narrowest := Int
	rest = strings.TrimLeft(s, digits)
	if strings.HasPrefix(rest, ".") {
		narrowest, rest = Decimal, strings.TrimLeft(rest[1:], digits)
	}
	if s[0] == '.' {
		narrowest = Double
	}
	if len(rest) > 1 && (rest[0] == 'e' || rest[0] == 'E') {
		exponent := rest[1:]
		if exponent[0] == '+' || exponent[0] == '-' {
			exponent = exponent[1:]
		}
		narrowest, rest = Double, strings.TrimLeft(exponent, digits)
	}
	written := s[:len(s)-len(rest)]
	for as := narrowest; as <= Double; as++ {
		if number, ok := parseAs(written, as); ok {
			return constant(number), rest, nil
		}
	}
	return next, "", text(written).mismatch(Double)
}
