package source_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/testing/testenv"
)

type jsonCase struct {
	ID, As, Input, Verdict, Cause string
	Bytes                         []byte `json:"input_b64"`
	Value                         json.RawMessage
}

func (c jsonCase) data() []byte { return append([]byte(c.Input), c.Bytes...) }

// Every case is judged on its syntax here. Package contentpatcher judges the values of the kinds that it reads.
func TestConformance(t *testing.T) {
	for _, c := range testenv.Cases[jsonCase](t, "json.jsonl") {
		t.Run(c.ID, func(t *testing.T) {
			root, err := source.ParseJSON(source.Decode("case.json", c.data()))
			if (err != nil) != (c.Cause == "syntax") {
				t.Fatalf("syntax error = %v, want verdict %s %s", err, c.Verdict, c.Cause)
			}
			if err != nil || c.As != "tree" && c.As != "strings" {
				return
			}
			got, verdict := tree(root), "ok"
			if c.As == "strings" {
				got, err = dictionary(root)
			}
			switch {
			case err != nil:
				verdict = "error"
			case root.Kind() == source.Missing || root.Kind() == source.Null:
				verdict = "empty"
			}
			if verdict != c.Verdict {
				t.Fatalf("verdict = %s (%v), want %s", verdict, err, c.Verdict)
			}
			if verdict == "ok" && !slices.Equal(jsonTokens(t, []byte(got)), jsonTokens(t, c.Value)) {
				t.Errorf("value = %s, want %s", got, c.Value)
			}
		})
	}
}

// jsonTokens lets two documents be compared with their key order, by a reader that is not ours.
func jsonTokens(t *testing.T, data []byte) []json.Token {
	t.Helper()
	if !json.Valid(data) {
		t.Fatalf("not JSON: %s", data)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var tokens []json.Token
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		tokens = append(tokens, token)
	}
	return tokens
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// tree writes a free slot in the notation of the cases.
func tree(v source.Value) string {
	var parts []string
	switch stored := v.FreeText().Value; {
	case v.Kind() == source.Object:
		for key, value := range v.Members() {
			name := quote(key.Str()) + ":"
			parts = slices.DeleteFunc(parts, func(part string) bool { return strings.HasPrefix(part, name) })
			parts = append(parts, name+tree(value))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case v.Kind() == source.Array:
		for item := range v.Items() {
			parts = append(parts, tree(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.Kind() == source.Hole:
		return `{"$undefined":true}`
	case v.Kind() == source.Number && strings.ContainsAny(v.Raw(), ".eE"):
		return `{"$float":` + quote(stored) + "}"
	case v.Kind() == source.Number:
		return stored
	case v.Kind() == source.String && stored != v.Str():
		return `{"$date":` + quote(stored) + "}"
	case v.Kind() == source.String:
		return quote(stored)
	}
	return v.Raw()
}

func dictionary(v source.Value) (string, *source.Error) {
	pairs, err := source.Strings(v)
	var parts []string
	for _, pair := range pairs {
		value := quote(pair.Value.Value)
		if pair.Null {
			value = "null"
		}
		parts = append(parts, quote(pair.Key.Value)+":"+value)
	}
	return "{" + strings.Join(parts, ",") + "}", err
}

func FuzzParseJSON(f *testing.F) {
	for _, c := range testenv.Cases[jsonCase](f, "json.jsonl") {
		f.Add(c.data())
	}
	f.Add([]byte(`[new A(1, 'b',), new B()]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := source.Decode("fuzz.json", data)
		for _, comment := range source.Comments(file) {
			if !strings.HasPrefix(comment.Content(), "/") {
				t.Fatalf("comment %q", comment.Content())
			}
		}
		root, err := source.ParseJSON(file)
		if err != nil {
			if err.Message == "" || err.Suggestion == "" || err.Span.Start > err.Span.End || err.Span.End > len(file.Text) {
				t.Fatalf("unusable error %+v", *err)
			}
			return
		}
		if root.Kind() != source.Missing {
			checkValue(t, root, source.Span{File: file, End: len(file.Text)})
		}
	})
}

// checkValue holds a value against encoding/json, and its spans against those around it.
func checkValue(t *testing.T, v source.Value, parent source.Span) {
	t.Helper()
	text := v.Text()
	if !json.Valid([]byte(v.Raw())) || !parent.Contains(v.Span()) || !v.Span().Contains(text.Span()) || !v.Span().Contains(v.FreeText().Span()) {
		t.Fatalf("%q at %d:%d, in %d:%d", v.Raw(), v.Span().Start, v.Span().End, parent.Start, parent.End)
	}
	if v.Kind() == source.String {
		var want string
		if err := json.Unmarshal([]byte(v.Raw()), &want); err != nil || text.Value != want {
			t.Fatalf("%s reads as %q, want %q", v.Raw(), text.Value, want)
		}
	}
	for key, value := range v.Members() {
		checkValue(t, key, v.Span())
		checkValue(t, value, v.Span())
	}
	for item := range v.Items() {
		checkValue(t, item, v.Span())
	}
}
