// Package eventscript reads what an event script, or a festival's list of actors, says about who stands where.
package eventscript

import (
	"strconv"
	"strings"
	"unicode"
)

// Command is one piece of a text between slashes.
type Command struct {
	// Start and End are its offsets in the text, without the spaces around it.
	Start, End int
	// Field counts the slashes before it, as Content Patcher's Fields does.
	Field int
	Words []Word
}

// Word is one argument, without its quotes.
type Word struct {
	Text       string
	Start, End int
}

// Split cuts a text as the game does: at slashes and then at spaces, but not inside double quotes. Nothing that it gives is empty.
func Split(text string) []Command {
	var commands []Command
	field := 0
	cutOutsideQuotes(text, 0, len(text), '/', func(start, end int) {
		piece := text[start:end]
		start += len(piece) - len(strings.TrimLeftFunc(piece, unicode.IsSpace))
		command := Command{Start: start, End: start + len(strings.TrimSpace(piece)), Field: field}
		field += 1 + strings.Count(piece, "/")
		cutOutsideQuotes(text, command.Start, command.End, ' ', func(start, end int) {
			if word := strings.TrimSpace(strings.ReplaceAll(text[start:end], `"`, "")); word != "" {
				command.Words = append(command.Words, Word{word, start, end})
			}
		})
		if len(command.Words) > 0 {
			commands = append(commands, command)
		}
	})
	return commands
}

func cutOutsideQuotes(text string, start, end int, separator byte, piece func(start, end int)) {
	quoted := false
	for i := start; i < end; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == separator && !quoted:
			piece(start, i)
			start = i + 1
		}
	}
	piece(start, end)
}

// Word gives an argument, or nothing past the last. The command's name is number 0.
func (c Command) Word(i int) string {
	if i < len(c.Words) {
		return c.Words[i].Text
	}
	return ""
}

// Int reads an argument as a whole number of 32 bits.
func (c Command) Int(i int) (int, bool) {
	n, err := strconv.ParseInt(c.Word(i), 10, 32)
	return int(n), err == nil
}

// Pair reads two arguments as x and y.
func (c Command) Pair(i int) (x, y int, ok bool) {
	x, okX := c.Int(i)
	y, okY := c.Int(i + 1)
	return x, y, okX && okY
}
