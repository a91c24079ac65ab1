package source

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"schedlint/internal/base/dotnet"
)

// quoted reads a string.
func (n *normaliser) quoted() bool {
	text, start := n.text, n.pos
	quote := text[start]
	if quote == '\'' {
		n.replace(start, start+1, `"`)
	}
	for i := skipOrdinary(text, start+1); i < len(text); i = skipOrdinary(text, i) {
		switch c := text[i]; c {
		case quote:
			if quote == '\'' {
				n.replace(i, i+1, `"`)
			}
			n.pos = i + 1
			return true
		case '\\':
			length := n.escape(i)
			if length == 0 {
				return n.failEscape(i)
			}
			i, n.escaped = i+length, true
			continue
		case '\'':
		case '"':
			n.replace(i, i+1, `\"`)
		case '\n':
			n.replace(i, i+1, `\n`)
		case '\r':
			n.replace(i, i+1, `\r`)
		case '\t':
			n.replace(i, i+1, `\t`)
		default:
			const hex = "0123456789abcdef"
			n.replace(i, i+1, `\u00`+hex[c>>4:][:1]+hex[c&15:][:1])
		}
		i++
	}
	return n.failUnclosedString(start)
}

var specialInString = [256]bool{
	true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true,
	true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true,
	'"': true, '\'': true, '\\': true,
}

// skipOrdinary finds the next quote, backslash or control character.
func skipOrdinary(text string, i int) int {
	// Eight bytes at a time: below(x, c) sets the top bit of a byte of x that is less than c, and of no earlier one.
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	below := func(x, c uint64) uint64 { return (x - c*ones) &^ x & tops }
	for ; i+8 <= len(text); i += 8 {
		x := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		if found := below(x, ' ') | below(x^'"'*ones, 1) | below(x^'\''*ones, 1) | below(x^'\\'*ones, 1); found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && !specialInString[text[i]] {
		i++
	}
	return i
}

// escape gives the length of the escape at an offset, or 0 if the game does not know it.
func (n *normaliser) escape(at int) int {
	rest := n.text[at:]
	if len(rest) < 2 {
		return 0
	}
	switch rest[1] {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return 2
	case '\'':
		n.replace(at, at+2, `\u0027`)
		return 2
	}
	r, length := unicodeEscape(rest)
	if r == unicode.ReplacementChar {
		// gjson would swallow the escape after a lone surrogate.
		n.replace(at, at+length, `\ufffd`)
	}
	return length
}

// unicodeEscape reads one \uXXXX, or a surrogate pair of them. The length is 0 if there is none.
func unicodeEscape(text string) (r rune, length int) {
	const size = len(`\uXXXX`)
	unit := func(text string) (rune, bool) {
		if len(text) < size || !strings.HasPrefix(text, `\u`) {
			return 0, false
		}
		code, err := strconv.ParseUint(text[2:size], 16, 16)
		return rune(code), err == nil
	}
	first, ok := unit(text)
	if !ok {
		return 0, 0
	}
	if !utf16.IsSurrogate(first) {
		return first, size
	}
	second, _ := unit(text[size:])
	if r := utf16.DecodeRune(first, second); r != unicode.ReplacementChar {
		return r, 2 * size
	}
	return unicode.ReplacementChar, size
}

// bareWord is the run of characters that text starts with, up to white space or punctuation.
func bareWord(text string) string {
	for i, r := range text {
		switch r {
		case ',', ':', '{', '}', '[', ']', '(', ')', '/', '"', '\'':
			return text[:i]
		}
		if isBlank(r) {
			return text[:i]
		}
	}
	return text
}

// word reads a value that has no quotes or brackets.
func (n *normaliser) word() (Kind, bool) {
	start, word := n.pos, bareWord(n.text[n.pos:])
	kind, strict, ok := Number, word, true
	switch word {
	case "true", "false":
		kind = Bool
	case "null":
		kind = Null
	case "undefined":
		kind = Hole
	case "new":
		return n.constructor()
	default:
		strict, ok = strictNumber(word)
	}
	if !ok {
		return Missing, n.failWord(word)
	}
	n.pos += len(word)
	if strict != word {
		n.replace(start, n.pos, strict)
	}
	return kind, true
}

// strictNumber respells a number as standard JSON, which has no NaN: zero stands in for that.
func strictNumber(word string) (string, bool) {
	switch {
	case word == "NaN":
		return "0.0", true
	case word == "Infinity", word == "-Infinity":
		return strings.Replace(word, "Infinity", "1e999", 1), true
	case word == "" || !isDigit(word[0]) && word[0] != '-' && word[0] != '.':
		return "", false
	case gjson.Valid(word):
		return word, true
	case word[0] == '0' && !strings.Contains(".eE", word[1:2]):
		digits, base := word, 8
		if word[1] == 'x' || word[1] == 'X' {
			digits, base = word[2:], 16
		}
		number, err := strconv.ParseUint(digits, base, 64)
		return strconv.FormatInt(int64(number), 10), err == nil
	case strings.Trim(word, "0123456789+-.eE") != "":
		return "", false
	}
	if whole, err := strconv.ParseInt(word, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10), true
	}
	number, err := strconv.ParseFloat(word, 64)
	if errors.Is(err, strconv.ErrRange) {
		return strictNumber(dotnet.FormatDouble(number))
	}
	strict := strconv.FormatFloat(number, 'g', -1, 64)
	if !strings.ContainsAny(strict, ".e") {
		strict += ".0"
	}
	return strict, err == nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// constructor reads a call such as new Date(1). A date becomes a string that means the same, and any
// other call the list of its arguments.
func (n *normaliser) constructor() (Kind, bool) {
	start := n.pos
	rest := strings.TrimLeftFunc(n.text[start+len("new"):], unicode.IsSpace)
	name := bareKey(rest)
	rest, found := strings.CutPrefix(strings.TrimLeftFunc(rest[len(name):], unicode.IsSpace), "(")
	if name == "" || !found {
		return Missing, n.failWord("new")
	}
	n.pos = len(n.text) - len(rest) - 1
	if argument := bareWord(rest); name == "Date" && strings.HasPrefix(rest[len(argument):], ")") {
		if _, err := strconv.ParseInt(argument, 10, 64); err == nil {
			n.pos += len(argument) + len("()")
			return String, true
		}
	}
	return Array, n.container(')')
}
