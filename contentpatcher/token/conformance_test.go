package token_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"schedlint/contentpatcher/token"
	"schedlint/internal/testing/testenv"
)

type tokenCase struct {
	ID, Kind, Input, Verdict string
	Tree, Args               any
}

func TestTokenConformance(t *testing.T) {
	for _, c := range testenv.Cases[tokenCase](t, "tokens.jsonl") {
		t.Run(c.ID, func(t *testing.T) {
			var got any
			var err error
			want := c.Tree
			switch c.Kind {
			case "text":
				var parts []token.Part
				parts, err = token.Parse(c.Input)
				got = describeParts(parts)
			case "key":
				var key *token.Token
				key, err = token.ParseKey(c.Input)
				got = describeParts([]token.Part{{Token: key}})
			default:
				got, err = describeArgs(c.Input)
				want = c.Args
			}
			if (err == nil) != (c.Verdict == "ok") {
				t.Fatalf("%q: error = %v, want verdict %s", c.Input, err, c.Verdict)
			}
			if err == nil && !reflect.DeepEqual(got, want) {
				shown, _ := json.Marshal([]any{got, want})
				t.Errorf("%q: got and want = %s", c.Input, shown)
			}
		})
	}
}

// The describe functions build what encoding/json makes of the cases.
func describeEach[T any](items []T, describe func(T) any) []any {
	described := []any{}
	for _, item := range items {
		described = append(described, describe(item))
	}
	return described
}

func describeParts(parts []token.Part) []any {
	return describeEach(parts, func(part token.Part) any {
		if part.Token == nil {
			return part.Literal
		}
		input, described := part.Token.Input, map[string]any{"name": part.Token.Name}
		if input != nil {
			described["input"] = describeParts(input)
		}
		if len(input) == 1 && input[0].Token == nil {
			described["args"], _ = describeArgs(input[0].Literal)
		}
		return described
	})
}

func describeArgs(input string) (any, error) {
	args, err := token.SplitArgs(input)
	if err != nil {
		return "error", err
	}
	text := func(value string) any { return value }
	argument := func(a token.Argument) any {
		return map[string]any{"key": a.Key, "raw": a.Raw, "values": describeEach(a.Values, text)}
	}
	described := map[string]any{"segment": args.Segment, "positional": describeEach(args.Positional, text)}
	for name, list := range map[string][]token.Argument{"named": args.Named, "reserved": args.Reserved} {
		if len(list) > 0 {
			described[name] = describeEach(list, argument)
		}
	}
	return described, nil
}

func evaluate(name, input string) (string, error) {
	args, err := token.SplitArgs(input)
	if err != nil {
		return "", err
	}
	values, err := token.Compute(name, args)
	if err != nil {
		return "", err
	}
	values, err = args.Apply(values)
	return strings.Join(values, ", "), err
}

func TestQueryConformance(t *testing.T) {
	for _, c := range testenv.Cases[struct{ ID, Input, Verdict, Result string }](t, "query.jsonl") {
		if got, err := evaluate("Query", c.Input); (err == nil) != (c.Verdict == "ok") || got != c.Result {
			t.Errorf("%s: %s gives %q, %v; want %s %q", c.ID, c.Input, got, err, c.Verdict, c.Result)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range testenv.Cases[tokenCase](f, "tokens.jsonl") {
		f.Add(c.Input)
	}
	f.Add("{{Range: 1, 9 |step=2}} {{Round: 2.55, 1, up}} {{PathPart: a/b.c, 2}} {{FormatAssetName: a/b |separator=.}}")
	f.Fuzz(func(t *testing.T, text string) {
		parts, err := token.Parse(text)
		key, keyErr := token.ParseKey(text)
		for _, err := range []error{err, keyErr} {
			var syntax *token.SyntaxError
			if err != nil && (!errors.As(err, &syntax) || syntax.Offset >= len(text)) {
				t.Fatalf("unusable error %#v", err)
			}
		}
		checkParts(t, text, parts)
		if key != nil {
			checkParts(t, text, key.Input)
		}
	})
}

func checkParts(t *testing.T, text string, parts []token.Part) {
	t.Helper()
	for i, part := range parts {
		written := text[part.Start:part.End]
		switch {
		case i > 0 && parts[i-1].End != part.Start, part.Token == nil && written != part.Literal:
			t.Fatalf("part %+v covers %q", part, written)
		case part.Token == nil:
			continue
		case !strings.HasPrefix(written, "{{") || !strings.HasSuffix(written, "}}"):
			t.Fatalf("token %q covers %q", part.Token.Name, written)
		}
		if input := part.Token.Input; input != nil {
			checkParts(t, text, input)
			if result, _ := evaluate(part.Token.Name, text[input[0].Start:input[len(input)-1].End]); len(result) > 1<<20+4*len(text) {
				t.Fatalf("%s gives %d bytes", written, len(result))
			}
		}
	}
}
