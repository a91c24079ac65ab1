package fix

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"schedlint/internal/format/source"
)

var errUnsafe = errors.New("a fix would change more than its own text, or repeat a key; make it by hand")

// repair gives a file's text with every change that proves safe. The error tells that some did not.
func repair(file *source.File, changes []Change) (string, []Change, error) {
	changes = compatible(changes)
	before, fault := source.ParseJSON(file)
	if fault != nil {
		return "", nil, errors.New("the file is not valid JSON")
	}
	safe := func(changes []Change) bool {
		after, fault := source.ParseJSON(&source.File{Path: file.Path, Text: splice(file.Text, changes)})
		return fault == nil && sameBut(before, after, changes)
	}
	kept := keepSafe(nil, changes, safe)
	if len(kept) < len(changes) {
		return splice(file.Text, kept), kept, errUnsafe
	}
	return splice(file.Text, kept), kept, nil
}

// keepSafe adds to kept what it safely can of more. It halves, since each try reads the whole file again.
func keepSafe(kept, more []Change, safe func([]Change) bool) []Change {
	if all := slices.Concat(kept, more); safe(all) {
		return all
	}
	if len(more) <= 1 {
		return kept
	}
	half := len(more) / 2
	return keepSafe(keepSafe(kept, more[:half], safe), more[half:], safe)
}

func splice(text string, changes []Change) string {
	var out strings.Builder
	copied := 0
	for _, change := range changes {
		out.WriteString(text[copied:change.Span.Start])
		out.WriteString(change.Replacement)
		copied = change.Span.End
	}
	out.WriteString(text[copied:])
	return out.String()
}

// sameBut reports whether two values have one shape, and differ only in the texts that hold a change.
func sameBut(before, after source.Value, changes []Change) bool {
	if before.Kind() != after.Kind() {
		return false
	}
	span := before.Span()
	next := sort.Search(len(changes), func(i int) bool { return changes[i].Span.Start >= span.Start })
	if next == len(changes) || !span.Contains(changes[next].Span) {
		return span.Content() == after.Span().Content()
	}
	oldParts, oldKeys := parts(before)
	newParts, newKeys := parts(after)
	return newKeys >= oldKeys && slices.EqualFunc(oldParts, newParts, func(a, b source.Value) bool { return sameBut(a, b, changes) })
}

// parts lists a list's items or a block's keys and values, and counts the distinct keys.
func parts(v source.Value) ([]source.Value, int) {
	all := slices.Collect(v.Items())
	keys := map[string]bool{}
	for key, value := range v.Members() {
		all = append(all, key, value)
		keys[key.Str()] = true
	}
	return all, len(keys)
}
