package source

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"schedlint/internal/base/dotnet"
)

// Str is a scalar as the game reads it where it expects text: a number keeps its spelling.
// Null, holes, lists and objects give "".
func (v Value) Str() string {
	switch kind := v.Kind(); {
	case kind != String && kind != Bool && kind != Number:
		return ""
	case v.node().escaped:
		return v.unescape(false).Value
	}
	written := v.written()
	switch last := len(written) - 1; {
	case isQuote(written[0]):
		return written[1:last]
	case written[last] == ')':
		return "/Date" + written[strings.IndexByte(written, '('):] + "/"
	}
	return written
}

// Text is Str with the place of every byte. A string's span leaves out its quotes.
func (v Value) Text() Text {
	span := v.Span()
	if v.Kind() == String && isQuote(v.written()[0]) {
		if v.node().escaped || v.doc.straightened != nil {
			return v.unescape(true)
		}
		span = v.doc.span(int(v.node().start)+1, int(v.node().end)-1)
	}
	text := v.Str()
	return Text{text, []run{{0, span, span.Content() == text}}}
}

// unescape reads a string that has backslashes, and if asked where each piece of it was written.
func (v Value) unescape(withPlaces bool) (text Text) {
	index := int(v.node().start) + 1
	rest := v.doc.text[index : v.node().end-1]
	var value strings.Builder
	if value.Grow(len(rest)); withPlaces {
		text.runs = make([]run, 0, 2*(strings.Count(rest, `\`)-strings.Count(rest, `\\`))+1)
	}
	for rest != "" {
		at, length, literal := value.Len(), len(`\n`), rest[0] != '\\'
		switch {
		case rest[0] == '"': // in single quotes, where it may have been a curly one
			length, literal = 1, false
			value.WriteByte('"')
		case literal:
			plain := rest
			if end := strings.IndexAny(rest, `\"`); end >= 0 {
				plain = rest[:end]
			}
			length = len(plain)
			value.WriteString(plain)
		case rest[1] == 'u':
			var r rune
			r, length = unicodeEscape(rest)
			value.WriteRune(r)
		default:
			value.WriteByte("\b\f\n\r\t\"'\\/"[strings.IndexByte(`bfnrt"'\/`, rest[1])])
		}
		if withPlaces {
			text.runs = append(text.runs, run{at, v.doc.span(index, index+length), literal})
		}
		rest, index = rest[length:], index+length
	}
	if text.Value = value.String(); withPlaces && text.Value == "" {
		return Literal(v.doc.span(index, index))
	}
	return text
}

// FreeText is a scalar as it ends up in a text asset after the game has read it as a value of any type:
// true becomes True, 1.50 becomes 1.5, and a string that looks like a date is rewritten.
func (v Value) FreeText() Text {
	text := v.Text()
	stored := text.Value
	switch v.Kind() {
	case Bool:
		stored = strings.ToUpper(stored[:1]) + stored[1:]
	case Number:
		if stored != "NaN" {
			stored = storedNumber(v.Raw())
		}
	case String:
		if date, ok := parseDate(stored); ok {
			stored = date.UTC().Format(dotnet.DateLayout)
		}
	default:
	}
	if stored == text.Value {
		return text
	}
	return StandingFor(stored, text.Span())
}

func storedNumber(strict string) string {
	if strict == "-0" {
		return "0"
	}
	if !strings.ContainsAny(strict, ".eE") {
		return strict
	}
	number, _ := strconv.ParseFloat(strict, 64) // out of range gives infinity, as in the game
	return dotnet.FormatDouble(number)
}

// parseDate takes a date with a time zone as UTC, where the game would use the player's zone.
func parseDate(text string) (time.Time, bool) {
	if strings.HasPrefix(text, "/Date(") && strings.HasSuffix(text, ")/") {
		number := text[len("/Date(") : len(text)-len(")/")]
		if zone := strings.LastIndexAny(number, "+-"); zone > 0 {
			number = number[:zone]
		}
		milliseconds, err := strconv.ParseInt(number, 10, 64)
		return time.UnixMilli(milliseconds), err == nil
	}
	const layout = "2006-01-02T15:04:05"
	if len(text) < len(layout) || text[10] != 'T' || text[13] != ':' || strings.Contains(text, ",") {
		return time.Time{}, false
	}
	for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
		if date, err := time.Parse(layout+zone, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// TypedMembers is Members for an object that the game reads into a record or a dictionary, which is any
// object outside the values of Entries and Fields. There a leading $id or $type is swallowed, and a leading
// $ref or $values can make the file unreadable. The sequence is empty, not nil, beside an error.
func (v Value) TypedMembers() (iter.Seq2[Value, Value], *Error) {
	swallowed, err := v.countMetadata()
	return func(yield func(Value, Value) bool) {
		seen := 0
		for key, value := range v.Members() {
			if seen++; err != nil || seen > swallowed && !yield(key, value) {
				return
			}
		}
	}, err
}

func (v Value) countMetadata() (int, *Error) {
	if v.Kind() != Object || v.node().next == v.at+1 || !strings.Contains(Value{v.doc, v.at + 1}.written(), "$") {
		return 0, nil
	}
	refuse := func(key Value) (int, *Error) {
		return 0, &Error{Span: key.Span(), Message: key.Str() + " has a special meaning to the game at the start of a { } block, and cannot be used here.", Suggestion: "Remove it, or move it further down."}
	}
	count := 0
	var reference Value
	for key, value := range v.Members() {
		switch kind := value.Kind(); {
		case reference.Kind() != Missing:
			return refuse(reference)
		case key.Str() == "$values", key.Str() == "$ref" && kind != String && kind != Null:
			return refuse(key)
		case key.Str() == "$ref" && kind == String:
			reference = key
		case key.Str() != "$id" && key.Str() != "$type" && key.Str() != "$ref":
			return count, nil
		}
		count++
	}
	return count, nil
}

// Pair is one entry of a dictionary of strings.
type Pair struct {
	Key, Value Text
	Null       bool
	// Shadowed lists the earlier pairs with this key, which are lost.
	Shadowed []Pair
}

// Strings reads a dictionary of strings, such as a loaded schedule. Keys are case-sensitive, and a repeated one
// keeps its first position and its last value. Missing and null give no pairs and no error.
func Strings(v Value) ([]Pair, *Error) {
	if kind := v.Kind(); kind != Object && kind != Missing && kind != Null {
		return nil, &Error{Span: v.firstLine(), Message: "The game expects a { } block of names and texts here, but this is " + kind.String() + ".", Suggestion: `Write it as { "name": "text" }.`}
	}
	members, err := v.TypedMembers()
	if err != nil {
		return nil, err
	}
	count := CountMembers(v)
	pairs, positions := slices.Grow([]Pair(nil), count), make(map[string]int, count)
	for key, value := range members {
		kind := value.Kind()
		if kind == Hole || kind == Array || kind == Object {
			return nil, &Error{Span: key.Span(), Message: "This entry must be a text, but it is " + kind.String() + ".", Suggestion: "Write its value as one text in quotes."}
		}
		pair := Pair{Key: key.Text(), Value: value.Text(), Null: kind == Null}
		position, repeated := positions[pair.Key.Value]
		if !repeated {
			positions[pair.Key.Value] = len(pairs)
			pairs = append(pairs, pair)
			continue
		}
		lost := pairs[position]
		pair.Shadowed = append(lost.Shadowed, Pair{Key: lost.Key, Value: lost.Value, Null: lost.Null})
		pairs[position] = pair
	}
	return pairs, nil
}

func (v Value) firstLine() Span {
	span := v.Span()
	span.End = span.Start + len(firstLine(span.Content()))
	return span
}
