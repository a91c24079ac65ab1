package schedule

import (
	"strconv"
	"strings"
	"unicode"
)

// usualFields sizes the buffers that keep a typical part's fields off the heap.
const usualFields = 12

func wholeText(text string) Word { return Word{text, Range{0, len(text)}} }

func (w Word) slice(start, end int) Word {
	return Word{w.Text[start:end], Range{w.At.Start + start, w.At.Start + end}}
}

func (w Word) trimmed() Word {
	rest := strings.TrimLeftFunc(w.Text, unicode.IsSpace)
	start := len(w.Text) - len(rest)
	return w.slice(start, start+len(strings.TrimRightFunc(rest, unicode.IsSpace)))
}

// cut appends the pieces of w between separators, empty ones included.
func cut(pieces []Word, w Word, separator byte) []Word {
	for start := 0; ; {
		length := strings.IndexByte(w.Text[start:], separator)
		if length < 0 {
			return append(pieces, w.slice(start, len(w.Text)))
		}
		pieces = append(pieces, w.slice(start, start+length))
		start += length + 1
	}
}

func withoutEmpty(words []Word) []Word {
	kept := words[:0]
	for _, word := range words {
		if word.Text != "" {
			kept = append(kept, word)
		}
	}
	return kept
}

func splitParts(v Version, text string) []Word {
	parts := cut(make([]Word, 0, strings.Count(text, "/")+1), wholeText(text), '/')
	if v == V15 {
		return parts
	}
	for i, part := range parts {
		parts[i] = part.trimmed()
	}
	return withoutEmpty(parts)
}

func splitFields(v Version, part Word) []Word {
	// Small enough to inline, so that the buffer stays on the caller's stack.
	return fieldsInto(make([]Word, 0, usualFields), v, part)
}

func fieldsInto(buffer []Word, v Version, part Word) []Word {
	fields := cut(buffer, part, ' ')
	if v == V15 {
		return fields
	}
	return withoutEmpty(fields)
}

// integer reads a number as .NET does: 32 bits, a sign, and ASCII white space around it.
func integer(text string) (int, bool) {
	text = strings.Trim(text, " \t\n\v\f\r")
	if !startsLikeNumber(text) {
		return 0, false // spares ParseInt's error, an allocation for every location name
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, false
	}
	return int(n), true
}

func isInteger(w Word) bool {
	_, ok := integer(w.Text)
	return ok
}

func startsLikeNumber(text string) bool {
	return text != "" && (text[0] >= '0' && text[0] <= '9' || text[0] == '-' || text[0] == '+')
}
