package record

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Convert reads a whole entry as the game does: member names and types become canonical, and unknown members are dropped.
// Members that are not given stay out.
func (m *Model) Convert(raw string) (string, *Failure) { return m.shape.convertRaw(raw, "") }

// mismatch is a value that the game cannot read as the type of its slot.
type mismatch struct {
	path  string
	value gjson.Result
	shape *shape
}

func (m *mismatch) within(step string) *mismatch {
	if m.path != "" {
		step += " > "
	}
	m.path = step + m.path
	return m
}

// convertRaw converts a value for the slot that messages call name.
func (s *shape) convertRaw(raw, name string) (string, *Failure) {
	converted, bad := s.convert(gjson.Parse(raw))
	if bad == nil {
		return converted, nil
	}
	if name != "" {
		bad.within(name)
	}
	written := fmt.Sprintf("%.60s", bad.value.Raw)
	if bad.value.IsArray() {
		written = "a list"
	} else if bad.value.IsObject() {
		written = "an object"
	}
	return "", failf(WrongValueType, "%s must be %s, but it is %s", cmp.Or(bad.path, "the entry"), bad.shape.expected(), written)
}

func (s *shape) convert(value gjson.Result) (string, *mismatch) {
	// Newtonsoft reads "" as null in every slot but text.
	if value.Type == gjson.Null || value.Type == gjson.String && value.Str == "" && s.kind != textKind {
		if s.zero == null || s.numbers {
			return s.zero, nil
		}
		return "", &mismatch{value: value, shape: s}
	}
	switch {
	case s.kind == recordKind && value.IsObject():
		return s.convertRecord(value)
	case s.kind == listKind && value.IsArray():
		return s.convertList(value)
	case s.kind == dictionaryKind && value.IsObject():
		return s.convertDictionary(value)
	case value.Type != gjson.JSON:
		if converted, ok := s.convertScalar(value); ok {
			return converted, nil
		}
	}
	return "", &mismatch{value: value, shape: s}
}

func (s *shape) convertRecord(value gjson.Result) (string, *mismatch) {
	given := make([]string, len(s.members))
	for key, item := range value.ForEach {
		if i := s.memberIndex(key.Str); i >= 0 {
			converted, bad := s.members[i].shape.convert(item)
			if bad != nil {
				return "", bad.within(s.members[i].name)
			}
			given[i] = converted
		}
	}
	var out object
	for i, raw := range given {
		if raw != "" {
			out.add(`"`+s.members[i].name+`"`, raw)
		}
	}
	return out.String(), nil
}

func (s *shape) convertList(value gjson.Result) (string, *mismatch) {
	var items []string
	for _, item := range value.ForEach {
		converted, bad := s.item.convert(item)
		if bad != nil {
			return "", bad.within("item " + strconv.Itoa(len(items)+1))
		}
		items = append(items, converted)
	}
	return array(items), nil
}

func (s *shape) convertDictionary(value gjson.Result) (string, *mismatch) {
	var keys []string
	values := map[string]string{}
	for key, item := range value.ForEach {
		converted, bad := s.item.convert(item)
		if bad != nil {
			return "", bad.within(key.Raw)
		}
		if _, repeated := values[key.Str]; !repeated {
			keys = append(keys, key.Str)
		}
		values[key.Str] = converted
	}
	var out object
	for _, key := range keys {
		out.add(quote(key), values[key])
	}
	return out.String(), nil
}

func (s *shape) convertScalar(value gjson.Result) (string, bool) {
	switch s.kind {
	case textKind:
		if value.Type == gjson.String {
			return value.Raw, true
		}
		return quote(asText(value)), true
	case integerKind:
		number, ok := asInteger(value)
		return strconv.Itoa(number), ok
	case decimalKind:
		return asDecimal(value)
	case booleanKind:
		return asBoolean(value)
	case enumKind:
		return s.asEnum(value)
	}
	if s.numbers && value.Type == gjson.String {
		return s.asNumbers(value.Str)
	}
	return "", false
}

func asText(value gjson.Result) string {
	switch value.Type {
	case gjson.True:
		return "True"
	case gjson.False:
		return "False"
	}
	return value.String()
}

func asInteger(value gjson.Result) (int, bool) {
	if value.Type == gjson.Number {
		rounded := math.RoundToEven(value.Num)
		return int(rounded), math.MinInt32 <= rounded && rounded <= math.MaxInt32
	}
	return parseInteger(value.Str)
}

func parseInteger(written string) (int, bool) {
	number, err := strconv.ParseInt(strings.TrimSpace(written), 10, 32)
	return int(number), err == nil
}

func asDecimal(value gjson.Result) (string, bool) {
	if value.Type == gjson.Number {
		return value.Raw, true
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(value.Str), ",", ""), 64)
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return value.Raw, true // JSON has no number for these
	}
	return strconv.FormatFloat(number, 'g', -1, 64), err == nil
}

func asBoolean(value gjson.Result) (string, bool) {
	if value.Type != gjson.String {
		return strconv.FormatBool(value.Bool()), true
	}
	word := strings.ToLower(strings.TrimSpace(value.Str))
	return word, word == "true" || word == "false"
}

func (s *shape) asEnum(value gjson.Result) (string, bool) {
	if truth, ok := asBoolean(value); ok && s.booleans != nil && value.Type != gjson.Number {
		if truth == "true" {
			return quote(s.booleans[1]), true
		}
		return quote(s.booleans[0]), true
	}
	number, ok := asInteger(value)
	if !ok {
		number, ok = s.enumByNames(value.Str)
	}
	if number < 0 || number >= len(s.names) {
		return strconv.Itoa(number), ok // .NET allows any number in an enum
	}
	return quote(s.names[number]), ok
}

// enumByNames combines the bits of a comma list, as .NET does even for an enum that is no set of flags.
func (s *shape) enumByNames(written string) (int, bool) {
	combined := 0
	for word := range strings.SplitSeq(written, ",") {
		number := slices.IndexFunc(s.names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(word)) })
		if number < 0 {
			return 0, false
		}
		combined |= number
	}
	return combined, true
}

// asNumbers reads "1, 2", or a rectangle's "{X:1 Y:2 Width:3 Height:4}".
func (s *shape) asNumbers(written string) (string, bool) {
	words := strings.FieldsFunc(written, func(r rune) bool { return r != '-' && (r < '0' || r > '9') })
	if len(words) != len(s.members) {
		return "", false
	}
	var out object
	for i, word := range words {
		number, ok := parseInteger(word)
		if !ok {
			return "", false
		}
		out.add(quote(s.members[i].name), strconv.Itoa(number))
	}
	return out.String(), true
}
