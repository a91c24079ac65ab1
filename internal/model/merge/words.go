package merge

import (
	"iter"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/state"
)

// ConditionWords spells the conditions of a patch and of the includes above it: "Season is summer".
func (patch *Patch) ConditionWords() string {
	var phrases []string
	for _, condition := range patch.Conditions() {
		key, value := strings.TrimSpace(condition.Key.Value), strings.TrimSpace(condition.Value.Text.Value)
		token, argument, piped := strings.Cut(key, "|")
		items, contains := strings.CutPrefix(strings.ToLower(strings.ReplaceAll(argument, " ", "")), "contains=")
		verb := "is"
		if piped && contains && !strings.ContainsAny(token, "{") && !strings.Contains(items, "|") && !strings.Contains(value, "{") {
			if _, items, _ = strings.Cut(argument, "="); strings.EqualFold(value, "false") {
				verb = "is not"
			}
			key, value = strings.TrimSpace(token), strings.TrimSpace(items)
		}
		// The argument of these tokens names a player, and there is only one.
		bare, _, _ := strings.Cut(key, ":")
		if set, list := state.StorySet(strings.TrimSpace(bare)); list && !strings.Contains(key, "|") {
			key = set.Token
			verb = map[string]string{"is": "includes", "is not": "lacks"}[verb]
		}
		phrases = append(phrases, key+" "+verb+" "+value)
	}
	return strings.Join(phrases, " and ")
}

// WrittenMembers yields, repeats included, the keys and values of one field of a patch, read again from its text.
func WrittenMembers(patch *contentpatcher.Patch, field string) iter.Seq2[source.Text, source.Text] {
	inFile := func(v source.Value) source.Text {
		at := v.Text().Span()
		return source.StandingFor(v.Str(), source.Span{File: patch.Span.File, Start: patch.Span.Start + at.Start, End: patch.Span.Start + at.End})
	}
	return func(yield func(key, value source.Text) bool) {
		root, _ := source.ParseJSON(source.Decode("", []byte(patch.Span.Content()))) // it has been read once already
		for name, block := range root.Members() {
			if !strings.EqualFold(name.Str(), field) {
				continue
			}
			for key, value := range block.Members() {
				if !yield(inFile(key), inFile(value)) {
					return
				}
			}
		}
	}
}
