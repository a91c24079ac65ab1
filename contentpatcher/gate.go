package contentpatcher

import (
	"slices"
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

// A feature is one use of something that needs a certain Format.
type feature struct {
	name  string
	since Format
	span  source.Span
}

func (p *Pack) tooNew(kind ProblemKind, f feature) *Problem {
	problem := p.problem(kind, f.span, "%s needs Format %s, but the pack declares %s", f.name, f.since, p.Format).
		suggest(`set "Format": %q in content.json`, f.since)
	if p.Format.Major < f.since.Major {
		problem.Suggestion += ", and move any Data/NPCDispositions patch to Data/Characters"
	}
	return problem
}

// checkRootFormat finds the newest root field that the pack's Format lacks.
func (p *Pack) checkRootFormat(root record) *Problem {
	newest := feature{since: p.Format}
	use := func(name string, minor int, at source.Span) {
		if newest.since.Before(1, minor) {
			newest = feature{name, Format{1, minor}, at}
		}
	}
	if !p.Format.Before(1, 26) {
		return nil
	}
	for _, f := range []struct {
		name  string
		minor int
	}{{"ConfigSchema", 3}, {"DynamicTokens", 5}, {"CustomLocations", 21}} {
		if root.has(f.name) {
			use(f.name, f.minor, root.keySpan(f.name))
		}
	}
	for _, item := range root.records("DynamicTokens") {
		if value := item.text("Value"); strings.Contains(value.Value, "{{") {
			use("a token in a dynamic token's Value", 7, value.Span())
		}
	}
	for _, pair := range root.pairs("ConfigSchema") {
		if field := readRecord(pair.value, configFieldShape); field.word("Section") != "" {
			use("a config field's Section", 26, field.keySpan("Section"))
		}
	}
	if newest.name == "" {
		return nil
	}
	return p.tooNew(PackNeedsNewerFormat, newest)
}

// A gate is something in a patch that costs the whole file if Format is older.
type gate struct {
	since Format
	field string
	// name is the feature in words, if it is not just the field.
	name string
	// action limits the gate to one action.
	action Action
	// word limits it to a field whose comma list holds this word.
	word string
	// used limits it to a patch that passes a test.
	used func(record) bool
}

// gates is sorted by Format.
var gates = []gate{
	{since: Format{1, 3}, field: "When"},
	{since: Format{1, 3}, field: "FromFile", name: "a token in FromFile", used: hasTokenInFromFile},
	{since: Format{1, 5}, field: "Target", name: "a list of targets", used: hasSeveralTargets},
	{since: Format{1, 7}, field: "Fields", name: "a token in a key of Fields", used: hasTokenInFieldsKey},
	{since: Format{1, 7}, field: "When", name: "a token in a value of When", used: hasTokenInWhenValue},
	{since: Format{1, 8}, field: "Action", name: "the EditMap action", action: EditMap},
	{since: Format{1, 8}, field: "MoveEntries"},
	{since: Format{1, 10}, field: "MapProperties"},
	{since: Format{1, 10}, field: "FromFile", name: "FromFile on an EditData patch", action: EditData},
	{since: Format{1, 13}, field: "MapTiles"},
	{since: Format{1, 16}, field: "Action", name: "the Include action", action: Include},
	{since: Format{1, 17}, field: "Update"},
	{since: Format{1, 18}, field: "TextOperations"},
	{since: Format{1, 19}, field: "PatchMode", name: "PatchMode on a map", action: EditMap},
	{since: Format{1, 19}, field: "Update", name: "OnTimeChange", word: "OnTimeChange"},
	{since: Format{1, 19}, field: "FromFile", name: "a list of files in FromFile", used: hasSeveralFiles},
	{since: Format{1, 21}, field: "AddWarps"},
	{since: Format{1, 23}, field: "TextOperations", name: "a text operation on Fields", used: hasOperationOnFields},
	{since: Format{1, 25}, field: "TargetField"},
	{since: Format{1, 28}, field: "TextOperations", name: "RemoveDelimited", action: EditData, used: hasRemoveDelimited},
	{since: Format{2, 0}, field: "Priority"},
	{since: Format{2, 1}, field: "TargetLocale"},
	{since: Format{2, 4}, field: "TextOperations", name: "ReplaceDelimited", action: EditData, used: hasReplaceDelimited},
	{since: Format{2, 5}, field: "LocalTokens"},
	{since: Format{2, 6}, field: "AddNpcWarps"},
	{since: Format{2, 9}, field: "PatchMode", name: "the Mask mode", action: EditImage, word: "Mask"},
}

func gatesAbove(format Format) []gate {
	if first := slices.IndexFunc(gates, func(g gate) bool { return format.olderThan(g.since) }); first >= 0 {
		return gates[first:]
	}
	return nil
}

// newestFeature gives the newer of a feature and those that a patch uses, so that one new Format mends the file.
func newestFeature(newest feature, gates []gate, action Action, r record) feature {
	for i := range gates {
		g := &gates[i]
		if !newest.since.olderThan(g.since) || g.action != InvalidAction && g.action != action || !r.has(g.field) {
			continue
		}
		if (g.word == "" || containsFold(token.Set(r.word(g.field)), g.word)) && (g.used == nil || g.used(r)) {
			newest = feature{g.name, g.since, r.keySpan(g.field)}
			if g.name == "" {
				newest.name = g.field
			}
		}
	}
	return newest
}

func hasTokenInFromFile(r record) bool { return strings.Contains(r.word("FromFile"), "{{") }
func hasSeveralTargets(r record) bool  { return len(splitList(r.text("Target"))) > 1 }
func hasSeveralFiles(r record) bool    { return len(splitList(r.text("FromFile"))) > 1 }

func hasTokenInFieldsKey(r record) bool {
	return slices.ContainsFunc(r.pairs("Fields"), func(p pair) bool { return strings.Contains(p.key.Value, "{{") })
}

func hasTokenInWhenValue(r record) bool {
	return slices.ContainsFunc(r.pairs("When"), func(p pair) bool { return strings.Contains(textOf(p.value).Value, "{{") })
}

func hasOperationOnFields(r record) bool {
	return slices.ContainsFunc(r.records("TextOperations"), func(op record) bool {
		target := op.items("Target")
		return len(target) > 0 && strings.EqualFold(strings.TrimSpace(target[0].Str()), "Fields")
	})
}

func hasRemoveDelimited(r record) bool  { return hasOperation(r, RemoveDelimited) }
func hasReplaceDelimited(r record) bool { return hasOperation(r, ReplaceDelimited) }

func hasOperation(r record, operation Operation) bool {
	return slices.ContainsFunc(r.records("TextOperations"), func(op record) bool {
		return strings.EqualFold(op.word("Operation"), operationNames[operation])
	})
}
