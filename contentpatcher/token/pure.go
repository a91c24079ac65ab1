package token

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/base/dotnet"
	"schedlint/internal/format/query"
)

const (
	maxRange        = 5000 // Content Patcher's own limit
	maxResultLength = 1 << 20
)

type pureToken struct {
	name       string
	needsInput bool
	option     string // the one named argument that it accepts, if any
	compute    func(Args) ([]string, error)
}

var pureTokens = [...]pureToken{
	{"HasValue", false, "", func(a Args) ([]string, error) { return one(strconv.FormatBool(len(a.Positional) > 0)) }},
	{"Count", false, "", func(a Args) ([]string, error) { return one(strconv.Itoa(len(a.Positional))) }},
	{"Merge", false, "", func(a Args) ([]string, error) { return distinct(slices.Clone(a.Positional)), nil }},
	{"Range", true, "step", computeRange},
	{"Round", true, "", computeRound},
	{"Query", true, "", computeQuery},
	{"Lowercase", false, "", func(a Args) ([]string, error) { return one(strings.ToLower(a.Segment)) }},
	{"Uppercase", false, "", func(a Args) ([]string, error) { return one(strings.ToUpper(a.Segment)) }},
	{"Render", false, "", func(a Args) ([]string, error) { return one(strings.Join(a.Positional, ", ")) }},
	{"PathPart", true, "", computePathPart},
	{"FormatAssetName", true, "separator", computeAssetName},
}

func findPure(name string) *pureToken {
	for i := range pureTokens {
		if len(name) == len(pureTokens[i].name) && strings.EqualFold(name, pureTokens[i].name) {
			return &pureTokens[i]
		}
	}
	return nil
}

// IsPure reports whether a name, in any case, is a built-in token that depends only on its arguments: HasValue,
// Count, Merge, Range, Round, Query, Lowercase, Uppercase, Render, PathPart or FormatAssetName.
func IsPure(name string) bool { return findPure(name) != nil }

// Compute gives the values of a pure token, before [Args.Apply]. An error means that the token is not ready.
func Compute(name string, args Args) ([]string, error) {
	token := findPure(name)
	if token == nil {
		return nil, fmt.Errorf("%q is not a token that depends only on its arguments", name)
	}
	if token.needsInput && len(args.Positional) == 0 {
		return nil, fmt.Errorf("%s needs a value after its colon", token.name)
	}
	for _, argument := range args.Named {
		if token.option == "" || !argument.is(token.option) {
			return nil, fmt.Errorf("%s has no argument called %.40q", token.name, argument.Key)
		}
	}
	values, err := token.compute(args)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be worked out: %w", token.name, err)
	}
	return Normalize(values), nil
}

// Query evaluates the expression of a Query token: its [Args.Segment], with the tokens in it expanded.
func Query(expression string) (string, error) {
	result, err := query.Evaluate(expression)
	if err != nil {
		return "", err
	}
	return Normalize([]string{result.String()})[0], nil
}

// one is the set of a single value, which is empty if the value is.
func one(value string) ([]string, error) {
	if value == "" {
		return nil, nil
	}
	return []string{value}, nil
}

func computeQuery(args Args) ([]string, error) {
	result, err := Query(args.Segment)
	if err != nil {
		return nil, err
	}
	return one(result)
}

func computeRange(args Args) ([]string, error) {
	if len(args.Positional) != 2 {
		return nil, errors.New("it needs two numbers, the first and the last")
	}
	written := [...]string{args.Positional[0], args.Positional[1], "1"}
	if step, ok := args.Get("step"); ok {
		written[2] = step.Raw
	}
	var numbers [len(written)]int64
	for i, text := range written {
		number, err := parseInteger(text)
		if err != nil {
			return nil, err
		}
		numbers[i] = int64(number)
	}
	first, last, step := numbers[0], numbers[1], numbers[2]
	if step == 0 || first != last && (first < last) != (step > 0) {
		return nil, fmt.Errorf("steps of %d never lead from %d to %d", step, first, last)
	}
	count := (last-first)/step + 1
	if count > maxRange {
		return nil, fmt.Errorf("it would have more than %d numbers", maxRange)
	}
	values := make([]string, count)
	for i := range count {
		values[i] = strconv.FormatInt(first+i*step, 10)
	}
	return values, nil
}

func computeRound(args Args) ([]string, error) {
	given := args.Positional
	if len(given) > 3 {
		return nil, errors.New("it takes at most a number, a count of digits, and up or down")
	}
	number, ok := dotnet.ParseDecimal(given[0])
	if !ok {
		return nil, fmt.Errorf("%.40q is not a number", given[0])
	}
	digits, way := 0, dotnet.HalfToEven
	if len(given) > 1 {
		var err error
		if digits, err = parseInteger(given[1]); err != nil || digits < 0 || digits > dotnet.MaxScale {
			return nil, fmt.Errorf("the count of digits must be from 0 to %d", dotnet.MaxScale)
		}
	}
	if len(given) > 2 {
		switch strings.ToLower(given[2]) {
		case "up":
			way = dotnet.Up
		case "down":
			way = dotnet.Down
		default:
			return nil, fmt.Errorf("%.40q is neither up nor down", given[2])
		}
	}
	return one(number.Round(digits, way).String())
}

func pathSegments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
}

func computePathPart(args Args) ([]string, error) {
	if len(args.Positional) != 2 {
		return nil, errors.New("it needs a path and the name of a part")
	}
	path := args.Positional[0]
	cut := strings.LastIndexAny(path, `/\`) + 1
	name := path[cut:]
	switch strings.ToLower(args.Positional[1]) {
	case "directorypath", "0":
		return one(strings.Join(pathSegments(path[:cut]), "/"))
	case "filename", "1":
		return one(name)
	case "filenamewithoutextension", "2":
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			name = name[:dot]
		}
		return one(name)
	}
	return nil, fmt.Errorf("%.40q is not DirectoryPath, FileName or FileNameWithoutExtension", args.Positional[1])
}

func computeAssetName(args Args) ([]string, error) {
	segments, separator := pathSegments(args.Segment), "/"
	if argument, ok := args.Get("separator"); ok && argument.Raw != "" {
		separator = argument.Raw
	}
	if len(segments) > maxResultLength/len(separator) {
		return nil, fmt.Errorf("the result would be longer than %w of %d characters", query.ErrPastLimit, maxResultLength)
	}
	return one(strings.Join(segments, separator))
}
