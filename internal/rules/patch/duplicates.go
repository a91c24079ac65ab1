package patch

import (
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
)

var DuplicateKey = &check.Rule{
	ID:       "duplicate-key",
	Severity: diag.Warning,
	Summary:  "One block has the same key twice, and the first is lost.",
	Doc: "The game keeps the last value without a word. In `Entries` and `When`, keys that differ only by capital letters count as the same. " +
		"To ask for two events or flags at once, write a `|contains=` condition for each. It is a note if both values are the same.",
	Bad:  `"Wed": "900 Beach 36 14 2",` + "\n" + `"Wed": "900 Town 40 66 2"`,
	Good: `"Wed": "900 Beach 36 14 2",` + "\n" + `"Thu": "900 Town 40 66 2"`,
	Run: func(p *check.Pass) {
		b := p.Used.Relevant()
		for _, entry := range b.Entries {
			for _, write := range entry.Writes {
				for _, lost := range write.Shadowed {
					reportShadowed(p, entry, write, lost)
				}
			}
		}
		for _, patch := range b.Written {
			if mayRepeatCondition(patch) {
				checkRepeatedConditions(p, patch)
			}
		}
	},
}

func reportShadowed(p *check.Pass, entry usage.AssetEntry, write *merge.Write, lost merge.Shadowed) {
	c := check.AboutText(write.By.Patch, write.Key)
	c.Asset, c.Key = entry.Asset.Name, entry.Key
	what := "the key " + check.Quote(entry.Key) + " of " + c.Asset
	if npc, ok := merge.InFolder(c.Asset, merge.SchedulesFolder); ok {
		c.NPC = p.Cast.NPC(npc).Name
		what = c.ScheduleName()
	}
	c = c.Say("%s is written twice in one block", what).
		WithEffect("the game keeps only the last, so the one on line %d is lost", lost.Key.Span().From().Line).WithHelp("remove one of them, or give it another key")
	if lost.Key.Span() == write.Key {
		// Keys that differ by case are merged under the first spelling.
		c.Span = write.Value.Span()
	}
	if c.Span.IsZero() {
		c.Span = write.Key
	}
	reportRepeat(p, c.Also(write.Pack(), lost.Key.Span(), "the lost one is here"), lost.Value, write.Value)
}

func reportRepeat(p *check.Pass, c check.Claim, lost, kept source.Text) {
	if lost.Value == kept.Value {
		c = c.LowerTo(diag.Note).WithEffect("none, as both have the same value")
	}
	p.Report(c)
}

// mayRepeatCondition spares most patches a second reading: a repeated key occurs twice, or lies far from its value.
func mayRepeatCondition(patch *merge.Patch) bool {
	const usualGap = len(`" : "`)
	for _, condition := range patch.Body.When {
		key := condition.Key.Span()
		if condition.Value.Text.Span().Start-key.End > usualGap || strings.Count(patch.Span.Content(), key.Content()) > 1 {
			return true
		}
	}
	return false
}

func checkRepeatedConditions(p *check.Pass, patch *merge.Patch) {
	earlier := map[string]merge.Shadowed{}
	for key, value := range merge.WrittenMembers(patch.Patch, "When") {
		name := strings.ToLower(key.Value)
		if lost, repeated := earlier[name]; repeated {
			c := check.AboutText(patch, key.Span()).Say("the condition %s is written twice in one When", check.Quote(key.Value)).
				WithEffect("Content Patcher keeps only the last, and applies the patch whether or not the first holds").
				WithHelp("join the values with a comma if either will do; to need both, write %s for each", containsExample(key, lost.Value))
			reportRepeat(p, c.Also(patch.Pack, lost.Key.Span(), "the lost one is here"), lost.Value, value)
		}
		earlier[name] = merge.Shadowed{Key: key, Value: value}
	}
}

func containsExample(key, value source.Text) string {
	name, _, piped := strings.Cut(key.Value, "|")
	if piped || !contentpatcher.IsBuiltinToken(strings.TrimSpace(name)) {
		return "a different condition"
	}
	return "one such as " + check.Quote(key.Value+" |contains="+value.Value) + ": true"
}
