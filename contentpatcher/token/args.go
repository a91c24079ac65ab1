package token

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxArguments limits the named arguments of one token.
const maxArguments = 256

// ErrTooManyArguments is SplitArgs's refusal of an input that Content Patcher itself would read.
var ErrTooManyArguments = errors.New("it has more than schedlint's limit of 256 named arguments")

// The reserved arguments, which every token accepts.
const (
	containsKey  = "contains"
	valueAtKey   = "valueAt"
	separatorKey = "inputSeparator"
)

// Argument is one |key=value of a token's input.
type Argument struct {
	// Key is spelled as it was first written, and Raw is the last value given for it, trimmed.
	Key, Raw string
	// Values is Raw split at the input's separator.
	Values []string
}

func (a Argument) is(key string) bool { return strings.EqualFold(a.Key, key) }

// Args is a token's input, split up after the tokens in it were expanded.
type Args struct {
	// Segment is the text before the first bar, trimmed.
	Segment string
	// Positional is Segment split at the input's separator, with duplicates but without blanks.
	Positional []string
	// Reserved holds contains, valueAt and inputSeparator, and Named all others, in written order.
	Named, Reserved []Argument
}

// Get finds an argument among Named, ignoring case.
func (a Args) Get(key string) (Argument, bool) {
	if i := indexOf(a.Named, key); i >= 0 {
		return a.Named[i], true
	}
	return Argument{}, false
}

func indexOf(arguments []Argument, key string) int {
	return slices.IndexFunc(arguments, func(a Argument) bool { return a.is(key) })
}

// SplitArgs splits a token's expanded input into its arguments.
func SplitArgs(input string) (Args, error) {
	segment, rest, _ := strings.Cut(input, "|")
	args := Args{Segment: strings.TrimSpace(segment)}
	for piece := range strings.SplitSeq(rest, "|") {
		if err := args.add(strings.TrimSpace(piece)); err != nil {
			return Args{}, err
		}
	}
	separator := ","
	if i := indexOf(args.Reserved, separatorKey); i >= 0 && args.Reserved[i].Raw != "" {
		separator = args.Reserved[i].Raw
	}
	var err error
	if args.Positional, err = splitValues(args.Segment, separator); err != nil {
		return Args{}, err
	}
	for _, list := range [][]Argument{args.Named, args.Reserved} {
		for i := range list {
			if list[i].Values, err = splitValues(list[i].Raw, separator); err != nil {
				return Args{}, err
			}
		}
	}
	return args, nil
}

func (a *Args) add(piece string) error {
	if piece == "" {
		return nil
	}
	argument := Argument{Key: piece}
	switch fields := strings.FieldsFunc(piece, func(r rune) bool { return r == '=' }); {
	case len(fields) == 0:
		return errors.New("an argument after | has no name")
	case len(fields) > 1:
		argument = Argument{Key: strings.TrimSpace(fields[0]), Raw: strings.TrimSpace(strings.Join(fields[1:], "="))}
	}
	list := &a.Named
	if argument.is(containsKey) || argument.is(valueAtKey) || argument.is(separatorKey) {
		list = &a.Reserved
	}
	switch i := indexOf(*list, argument.Key); {
	case i >= 0:
		(*list)[i].Raw = argument.Raw
	case len(*list) == maxArguments:
		return ErrTooManyArguments
	default:
		*list = append(*list, argument)
	}
	return nil
}

// splitValues cuts at every separator that is not inside an unexpanded token.
func splitValues(text, separator string) ([]string, error) {
	parts := []Part{{Literal: text}}
	if strings.Contains(text, separator) && strings.Contains(text, "{{") {
		var err error
		if parts, err = Parse(text); err != nil {
			return nil, err
		}
	}
	var values []string
	start := 0
	cut := func(end int) {
		if value := strings.TrimSpace(text[start:end]); value != "" {
			values = append(values, value)
		}
		start = end + len(separator)
	}
	for _, part := range parts {
		for at := 0; ; at += len(separator) {
			next := strings.Index(part.Literal[at:], separator)
			if next < 0 {
				break
			}
			at += next
			cut(part.Start + at)
		}
	}
	cut(len(text))
	return values, nil
}

// Apply passes a token's values through its contains and valueAt arguments, in written order.
// An error means that the token is not ready.
func (a Args) Apply(values []string) ([]string, error) {
	for _, argument := range a.Reserved {
		switch {
		case argument.is(containsKey):
			values = []string{strconv.FormatBool(overlap(values, argument.Values))}
		case argument.is(valueAtKey):
			index, err := parseInteger(argument.Raw)
			if err != nil {
				return nil, fmt.Errorf("valueAt: %w", err)
			}
			values = valueAt(values, index)
		}
	}
	return values, nil
}

func valueAt(values []string, index int) []string {
	if index >= len(values) || index <= -len(values) {
		return nil
	}
	return []string{values[(index+len(values))%len(values)]}
}

func parseInteger(text string) (int, error) {
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	return int(number), nil
}
