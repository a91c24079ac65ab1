package patch

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/source"
)

var IgnoredField = &check.Rule{
	ID:       "ignored-field",
	Severity: diag.Warning,
	Summary:  "A patch has a field that Content Patcher ignores.",
	Doc: "An unknown field is dropped without a word, and so is plain text where a block belongs. " +
		"With a misspelt `When` the patch applies every day, and so it does with a condition such as `HasMod` that stands outside `When`. A field that is like no real one is a note.",
	Bad:  `"Wen": { "Season": "summer" }`,
	Good: `"When": { "Season": "summer" }`,
	Run: func(p *check.Pass) {
		files := map[*source.File]bool{}
		patches := slices.Concat(p.Used.Relevant().Written, p.Used.MapPatches(p.Maps.Patches()))
		for _, patch := range patches {
			for _, oddity := range patch.Oddities() {
				// A field that costs a walk has been reported as that walk's cause.
				if patch.Action != contentpatcher.EditMap || !p.IsReportedAt(oddity.Name.Span()) {
					reportOddity(p, patch, oddity)
				}
			}
			if !files[patch.Span.File] {
				files[patch.Span.File] = true
				checkFileConditions(p, patch, patches)
			}
		}
		checkEntryConditions(p)
		for _, patch := range p.World.PatchesFor("") {
			checkTargetField(p, patch)
		}
	},
}

func reportOddity(p *check.Pass, patch *merge.Patch, oddity contentpatcher.Oddity) {
	name, meant := oddity.Name.Value, oddity.Meant
	if slices.Contains([]string{"condition", "conditions", "if", "where"}, strings.ToLower(name)) {
		meant = "When"
	}
	c := check.AboutText(patch, oddity.Name.Span()).Say("Content Patcher has no field named %s", check.Quote(name)).
		WithEffect("the patch applies as if the field were not there").WithHelp("did you mean %s?", check.Quote(meant))
	switch {
	case oddity.Kind == contentpatcher.IgnoredValue:
		c = c.Say("%s is ignored, because its value is not in braces or brackets", check.Quote(name)).WithHelp("write its value as a block or a list")
		if meant == "When" {
			c = c.WithHelp(`write it like "When": { "Season": "summer" }`)
		}
	case meant == "LogName":
		c = c.LowerTo(diag.Note).WithGuess(oddity.Name, meant)
	case meant != "":
		c = c.WithGuess(oddity.Name, meant)
	case isCondition(patch.Pack, name):
		meant = "When"
		c = c.Say("the condition %s stands outside the patch's When", check.Quote(name)).WithHelp(`move it into "When": { ... }`)
	case oddity.Kind == contentpatcher.UnverifiedField:
		p.Unverified(c, diag.ComputedValue, name, "the field "+check.Quote(name)+" may be newer than any that schedlint knows", "use a newer schedlint")
		return
	case usage.IsRemark(name):
		return
	default:
		if _, isKey := npcs.ReadKeyForm(name); isKey && patch.Action == contentpatcher.EditData {
			c = c.Say("the key %s stands outside the patch's Entries", check.Quote(name)).WithHelp(`move it into "Entries": { ... }`)
		} else {
			c = c.LowerTo(diag.Note).WithHelp("remove it, or turn it into a // comment")
		}
	}
	if meant == "When" {
		c = c.WithEffect("the patch applies whether or not that condition holds")
	}
	p.Report(c)
}

// checkTargetField reports a patch that was meant for a schedule, and has no Target.
func checkTargetField(p *check.Pass, patch *merge.Patch) {
	text := patch.Span.Content()
	if !strings.Contains(strings.ToLower(text), "schedule") && !scriptStart().MatchString(text) {
		return
	}
	c := check.AboutText(patch, patch.Span).WithHelp(`add a "Target", such as "%sAbigail"`, merge.SchedulesFolder)
	for _, oddity := range patch.Oddities() {
		if oddity.Meant == "Target" {
			c = check.AboutText(patch, oddity.Name.Span()).WithHelp(`did you mean "Target"?`)
		}
	}
	c.As, c.Runs = InvalidPatch, patch.Reached
	p.Report(c.Say("this patch has no Target").WithEffect("Content Patcher skips the whole patch"))
}

// scriptStart matches a JSON value that starts as only a script does.
var scriptStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`:\s*"(GOTO \w|a?\d{3,4} [A-Za-z{]\S* \d+ \d+)`)
})
