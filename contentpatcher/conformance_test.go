package contentpatcher

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tidwall/gjson"

	"schedlint/internal/format/source"
	"schedlint/internal/testing/testenv"
)

type jsonCase struct {
	ID, As, Input, Verdict, Cause string
	Bytes                         []byte `json:"input_b64"`
	Value                         json.RawMessage
}

// TestJSONConformance runs the cases that are read as part of a pack. The source package runs the others.
func TestJSONConformance(t *testing.T) {
	readers := map[string]func(*Pack) (string, *Problem){"config": showConfig, "content": showContent, "entries": showEntries}
	for _, c := range testenv.Cases[jsonCase](t, "json.jsonl") {
		read := readers[c.As]
		if read == nil {
			continue
		}
		t.Run(c.ID, func(t *testing.T) {
			files := fstest.MapFS{"case.json": {Data: append(c.Bytes, c.Input...)}}
			pack := &Pack{Mod: &Mod{FS: files}, Format: newestFormat}
			got, problem := read(pack)
			if (problem != nil) != (c.Verdict == "error") {
				t.Fatalf("problem = %+v, want the verdict %s", problem, c.Verdict)
			}
			if problem != nil {
				if _, err := pack.ReadJSON("case.json"); c.Cause == "syntax" && err == nil {
					t.Errorf("got %q, want a syntax error", problem.Message)
				}
				return
			}
			if want := canonical(gjson.ParseBytes(c.Value)); canonical(gjson.Parse(got)) != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

// canonical respells JSON and keeps the order of its keys.
func canonical(v gjson.Result) string {
	if v.Type == gjson.String {
		return quote(v.Str)
	}
	if v.Type != gjson.JSON {
		return v.Raw
	}
	var parts []string
	for key, value := range v.ForEach {
		parts = append(parts, quote(key.Str)+":"+canonical(value))
	}
	return v.Raw[:1] + strings.Join(parts, ",") + ")"
}

func quote(text string) string {
	var out bytes.Buffer
	_ = json.NewEncoder(&out).Encode(text)
	return strings.TrimSpace(out.String())
}

func showConfig(p *Pack) (string, *Problem) {
	root, _, problem := p.readShaped("case.json", textMap, PackUnreadable)
	return show(root, textMap), problem
}

func showContent(p *Pack) (string, *Problem) {
	root, problem := p.readContent("case.json", PackUnreadable)
	if problem != nil {
		return "", problem
	}
	if fault := p.readChanges(root).fault; fault != nil {
		return "", p.unreadable(PackUnreadable, fault)
	}
	return showRecord(root), nil
}

func showEntries(p *Pack) (string, *Problem) {
	root, _, problem := p.readShaped("case.json", patchShape, PackUnreadable)
	r := reader{pack: p}
	var parts []string
	for _, entry := range r.dataEdit(readRecord(root, patchShape)).Entries {
		value := quote(entry.Value.Text.Text.Value)
		switch entry.Value.Kind {
		case source.Null:
			value = "null"
		case source.Array, source.Object:
			value = `{"$unconvertible":true}`
		}
		parts = append(parts, quote(entry.Key.Text.Value)+":"+value)
	}
	return "{" + strings.Join(parts, ",") + "}", problem
}

func showRecord(r record) string {
	var parts []string
	for _, f := range r.shape.fields {
		s := f.shape
		if f.name == "Changes" {
			s = changesShape
		}
		shown := show(r.value(f.name), s)
		switch s.kind {
		case listKind:
			shown = showItems(r.items(f.name), s.item)
		case dictionaryKind:
			shown = showPairs(r.pairs(f.name), s.item)
		}
		if shown != "null" && shown != "false" && shown != "[]" && shown != "{}" {
			parts = append(parts, quote(f.name)+":"+shown)
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func showItems(items []source.Value, s *shape) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, show(item, s))
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func showPairs(pairs []pair, s *shape) string {
	var parts []string
	for _, p := range pairs {
		parts = append(parts, quote(p.key.Value)+":"+show(p.value, s))
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func show(v source.Value, s *shape) string {
	switch {
	case !isScalar(v) && !isContainer(v):
		return "null"
	case s.kind == textKind:
		return quote(v.Str())
	case s.kind == flagKind:
		value, _ := parseFlag(v)
		return fmt.Sprint(value)
	case s.kind == versionKind:
		parsed, _ := readVersion(v)
		return fmt.Sprintf(`"%d.%d.%d"`, parsed.numbers[0], parsed.numbers[1], parsed.numbers[2])
	case s.kind == dictionaryKind:
		return showPairs(collapse(v), s.item)
	case s.kind == recordKind:
		return showRecord(readRecord(v, s))
	}
	return v.Raw()
}
