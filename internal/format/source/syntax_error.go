package source

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Error is the reason that the game cannot read a file.
type Error struct {
	// Span is the start of the fault, which is often well before the place where reading stopped.
	// For a missing comma it is the entry after the gap.
	Span Span
	// Message says what is wrong, and Suggestion what to change.
	Message, Suggestion string
	// PastLimit marks a file that only schedlint refuses.
	PastLimit bool
}

func (e *Error) Error() string {
	at := e.Span.From()
	return fmt.Sprintf("%s:%d:%d: %s", e.Span.Path(), at.Line, at.Column, e.Message)
}

const typographicQuotes = "“”‘’„‚«»`´"

func (n *normaliser) fail(start, end int, message, suggestion string) bool {
	n.fault = &Error{Span: Span{Start: start, End: end}, Message: message, Suggestion: suggestion}
	return false
}

func (n *normaliser) failLimit(at int, what string) bool {
	n.fail(at, at, "This file has over "+what+", which is past schedlint's limit.", "Split it into smaller files.")
	n.fault.PastLimit = true
	return false
}

// failCharacter blames the character at pos; expected says what belongs there.
func (n *normaliser) failCharacter(expected string) bool {
	r, size := utf8.DecodeRuneInString(n.text[n.pos:])
	message, suggestion := fmt.Sprintf("There is a %c where %s should be.", r, expected), "Remove it, or put it inside quotes if it is part of a text."
	switch {
	case strings.ContainsRune(typographicQuotes, r):
		message, suggestion = fmt.Sprintf("The curly or slanted quote %c does not count as a quote.", r), `Use straight quotes (") around names and texts.`
	case r == '#':
		message, suggestion = "A comment cannot start with #.", "Start it with // instead."
	case r == unicode.ReplacementChar:
		message, suggestion = "There is a character here that is not valid UTF-8.", "Remove it, and save the file as UTF-8."
	case !unicode.IsGraphic(r):
		message, suggestion = fmt.Sprintf("There is an invisible character (%U) here.", r), "Delete it, or type the line again."
	case r == ';' || r == '，':
		suggestion = "Use a plain comma (,) between entries."
	}
	return n.fail(n.pos, n.pos+size, message, suggestion)
}

func (n *normaliser) failWord(word string) bool {
	start, end := n.pos, n.pos+len(word)
	first, _ := utf8.DecodeRuneInString(word)
	switch lower := strings.ToLower(word); {
	case strings.HasPrefix(n.text[start:], "<"):
		return n.fail(start, start+1, "This looks like XML or a web page, not JSON.", "Replace it with JSON.")
	case word == "" || !unicode.IsLetter(first) && !strings.ContainsRune("0123456789+-._$", first):
		return n.failCharacter("a value")
	case lower == "true" || lower == "false" || lower == "null":
		return n.fail(start, end, word+" must be written in lower case.", "Write "+lower+".")
	case first == '0' && len(word) < 12 && strings.Trim(word, "0123456789") == "":
		return n.fail(start, end, "A number that starts with 0 is read as octal, which has no digit 8 or 9.", `Put it in quotes: "`+word+`".`)
	}
	if i := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsGraphic(r) || r == ';' || r == '，' }); i > 0 {
		n.pos += i
		return n.failCharacter("a comma")
	}
	return n.fail(start, end, "This value is not a number and has no quotes around it.", `Put straight quotes (") around it.`)
}

func (n *normaliser) failEscape(at int) bool {
	_, size := utf8.DecodeRuneInString(n.text[at+1:])
	return n.fail(at, at+1+size, "The game cannot read a single backslash here.", `Write two backslashes (\\) for each one that you mean.`)
}

func (n *normaliser) failUnclosedString(start int) bool {
	line := firstLine(n.text[start:])
	suggestion := fmt.Sprintf("Add %c where it should end.", line[0])
	switch end := strings.TrimRight(line, ", \t"); {
	case strings.HasSuffix(end, `\`+line[:1]):
		suggestion += " A quote right after a backslash does not end it."
	case strings.ContainsAny(line, typographicQuotes):
		suggestion += " A curly quote does not end it."
	}
	return n.fail(start, start+len(line), "This text has no closing quote.", suggestion)
}

// failQuotes explains stray characters after the string at start:end, which ended too early or too late.
func (n *normaliser) failQuotes(start, end int) bool {
	inside := n.text[start+1 : end-1]
	if i := strings.LastIndexAny(inside, "\r\n"); i >= 0 {
		// A quote that starts its line was meant to open the next string.
		if last := strings.TrimLeft(inside[i+1:], " \t{}[],"); last == "" || strings.HasPrefix(last, "//") {
			return n.failUnclosedString(start)
		}
	}
	if strings.HasSuffix(strings.TrimRight(inside, " \t"), ":") {
		return n.failUnclosedString(start)
	}
	return n.fail(end-1, end, "This quote ends the text, but more follows it.",
		fmt.Sprintf(`Write \%c for a quote inside a text. If the text does end here, look for a missing quote or comma.`, n.text[start]))
}

// failAfterValue explains why neither a comma nor a closing bracket follows the value at start:end.
func (n *normaliser) failAfterValue(open, start, end int) bool {
	c, rest := n.peek(), n.text[n.pos:]
	inObject, afterString := n.text[open] == '{', isQuote(n.text[start])
	name := bareKey(rest)
	touching := n.pos == end && !isQuote(c) && c != ':' && c != ';'
	switch {
	case n.atEnd(), c == '}', c == ']':
		return n.failUnclosed(open)
	case afterString && touching && (name != "" || c < utf8.RuneSelf):
		return n.failQuotes(start, end)
	case c == ':' && !inObject:
		return n.fail(start, end, "This name and its colon are in a [ ] list, which holds only values.", "Close the list with ] before this name, or add the { that is missing.")
	case c == ':':
		return n.fail(start, end, "This value is followed by a colon, as if it were a name.", "Look just before it for a missing value or a missing {.")
	case inObject && (c == '{' || c == '['):
		return n.failUnclosed(open)
	case isQuote(c), c == '{', c == '[', name != "" && (!inObject || strings.HasPrefix(strings.TrimSpace(rest[len(name):]), ":")):
		return n.failComma(end, max(1, len(name)))
	case name != "" && afterString && !strings.ContainsAny(n.text[end:n.pos], "\r\n"):
		return n.failQuotes(start, end)
	case name != "":
		return n.fail(n.pos, n.pos+len(name), "This text is outside quotes.", "Put it inside the quotes of a value, or start it with // if it is a comment.")
	}
	return n.failCharacter("a comma or a closing bracket")
}

// failComma blames the entry at pos, as the game's log does, and says where the value before it ends.
func (n *normaliser) failComma(valueEnd, length int) bool {
	suggestion := "Add a comma (,) just before it."
	if line := n.line(valueEnd); line != n.line(n.pos) {
		suggestion = fmt.Sprintf("Add a comma (,) after the last value on line %d.", line)
	}
	return n.fail(n.pos, n.pos+length, "A comma is missing before this entry.", suggestion)
}

func (n *normaliser) line(offset int) int { return countLines(n.text[:offset]) }

func (n *normaliser) failAtKey(open int) bool {
	switch c := n.peek(); {
	case n.atEnd(), c == ']':
		return n.failUnclosed(open)
	case c == '{' && strings.TrimSpace(n.text[open+1:n.pos]) != "":
		return n.failUnclosed(open)
	case c == ',':
		return n.fail(n.pos, n.pos+1, "There is one comma too many here.", "Remove this comma.")
	}
	return n.failCharacter("a name in quotes")
}

// failAfterKey explains why no colon follows the key at start:end.
func (n *normaliser) failAfterKey(start, end int) bool {
	c, quoted := n.peek(), isQuote(n.text[start])
	switch {
	case c == '=':
		return n.fail(n.pos, n.pos+1, "A name must be followed by a colon, not by =.", "Change the = to a colon (:).")
	case quoted && n.pos == end && !n.atEnd() && !strings.ContainsRune(`,/{}[]"`, rune(c)):
		return n.failQuotes(start, end)
	case strings.HasPrefix(n.text[n.pos:], "/*"), strings.HasPrefix(n.text[n.pos:], "//"):
		return n.fail(start, end, "This name is followed by a comment instead of a colon.", "Put the colon (:) straight after the name.")
	case quoted:
		return n.fail(start, end, "A colon is missing after this name.", "Add a colon (:) between the name and its value.")
	}
	return n.fail(start, end, "This text is outside quotes.", `Put straight quotes (") around it if it is a name, or start it with // if it is a comment.`)
}

func (n *normaliser) failUnclosed(open int) bool {
	opener := n.text[open]
	closer := "}])"[strings.IndexByte("{[(", opener)]
	suggestion := fmt.Sprintf("Add the missing %c.", closer)
	if !n.atEnd() {
		suggestion = fmt.Sprintf("Add the missing %c before the %c on line %d, or remove that bracket if it is one too many.", closer, n.peek(), n.line(n.pos))
	}
	if n.outdent.Start > open {
		suggestion += fmt.Sprintf(" Going by the indentation, the bracket that was left open may be on line %d.", n.line(n.outdent.Start))
	}
	return n.fail(open, open+1, fmt.Sprintf("This %c is never closed.", opener), suggestion)
}

// noteOutdent compares the closing bracket at pos with its partner. Where one is missing, those
// after it pair up with brackets that are indented further.
func (n *normaliser) noteOutdent(open int) {
	before := strings.TrimRight(n.text[:n.pos], " \t")
	if n.outdent.End > 0 || !strings.HasSuffix(before, "\n") {
		return
	}
	line := n.text[strings.LastIndexByte(n.text[:open], '\n')+1:]
	if n.pos-len(before) < len(line)-len(strings.TrimLeft(line, " \t")) {
		n.outdent = Span{Start: open, End: open + 1}
	}
}

func (n *normaliser) failAfterRoot() bool {
	switch c := n.peek(); {
	case c == '}' || c == ']':
		return n.fail(n.pos, n.pos+1, fmt.Sprintf("This %c has nothing left to close.", c), "Remove it, or look above for a missing opening bracket.")
	case c == ',' && strings.TrimSpace(n.text[n.pos+1:]) == "":
		return n.fail(n.pos, n.pos+1, "There is a comma after the file's last closing bracket.", "Remove this comma.")
	case c == ':':
		return n.fail(n.pos, n.pos+1, "The file's entries have no braces around them.", "Put { at the start of the file and } at its end.")
	case c < ' ' || c >= utf8.RuneSelf:
		return n.failCharacter("the end of the file")
	}
	return n.fail(n.pos, n.pos+len(firstLine(n.text[n.pos:])), "There is more text here, after the file's content has ended.",
		"Remove it, or look above for a closing bracket that comes too early.")
}
