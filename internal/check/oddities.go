package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/result/diag"
)

var ignoredField = &Rule{
	ID:       "ignored-field",
	Severity: diag.Warning,
	Summary:  "A patch has a field that Content Patcher ignores.",
	Doc: "An unknown field is dropped without a word, and so is plain text where a block belongs. " +
		"With a misspelt `When` the patch applies every day. A field that is like no real one is a note.",
	Bad:  `"Wen": { "Season": "summer" }`,
	Good: `"When": { "Season": "summer" }`,
	Run: func(p *Pass) {
		for _, patch := range p.bearing().written {
			for _, oddity := range patch.Oddities() {
				p.reportOddity(patch, oddity)
			}
		}
		for _, patch := range p.World.Aimed("") {
			p.checkTargetField(patch)
		}
	},
}

func (p *Pass) reportOddity(patch *merge.Patch, oddity contentpatcher.Oddity) {
	name, meant := oddity.Name.Value, oddity.Meant
	if slices.Contains([]string{"condition", "conditions", "if", "where"}, strings.ToLower(name)) {
		meant = "When"
	}
	c := aboutText(patch, oddity.Name.Span()).say("Content Patcher has no field named %s", quote(name)).
		effect("the patch applies as if the field were not there").help("did you mean %s?", quote(meant))
	tokenName, _, _ := strings.Cut(strings.ReplaceAll(name, "|", ":"), ":")
	switch {
	case oddity.Kind == contentpatcher.IgnoredValue:
		c = c.say("%s is ignored, because its value is not in braces or brackets", quote(name)).help("write its value as a block or a list")
		if meant == "When" {
			c = c.help(`write it like "When": { "Season": "summer" }`)
		}
	case meant == "LogName":
		c = c.atMost(diag.Note)
	case meant != "":
	case contentpatcher.IsBuiltinToken(strings.TrimSpace(tokenName)):
		meant = "When"
		c = c.say("the condition %s stands outside the patch's When", quote(name)).help(`move it into "When": { ... }`)
	case oddity.Kind == contentpatcher.UnverifiedField:
		p.Unverified(c, diag.ComputedValue, name, "the field "+quote(name)+" may be newer than any that schedlint knows", "use a newer schedlint")
		return
	case isRemark(name):
		return
	default:
		if _, isKey := readKeyForm(name); isKey && patch.Action == contentpatcher.EditData {
			c = c.say("the key %s stands outside the patch's Entries", quote(name)).help(`move it into "Entries": { ... }`)
		} else {
			c = c.atMost(diag.Note).help("remove it, or turn it into a // comment")
		}
	}
	if meant == "When" {
		c = c.effect("the patch applies whether or not that condition holds")
	}
	p.Report(c)
}

// isRemark recognises the fields that authors use in place of comments.
func isRemark(name string) bool {
	lower := strings.ToLower(name)
	return lower == "" || !unicode.IsLetter(rune(lower[0])) && !unicode.IsDigit(rune(lower[0])) ||
		strings.HasPrefix(lower, "comment") || strings.HasPrefix(lower, "note") || lower == "description"
}

// checkTargetField reports a patch that was meant for a schedule, and has no Target.
func (p *Pass) checkTargetField(patch *merge.Patch) {
	text := patch.Span.Content()
	if !strings.Contains(strings.ToLower(text), "schedule") && !scriptStart().MatchString(text) {
		return
	}
	c := aboutText(patch, patch.Span).help(`add a "Target", such as "%sAbigail"`, merge.SchedulesFolder)
	for _, oddity := range patch.Oddities() {
		if oddity.Meant == "Target" {
			c = aboutText(patch, oddity.Name.Span()).help(`did you mean "Target"?`)
		}
	}
	c.As, c.Runs = invalidPatch, patch.Reached
	p.Report(c.say("this patch has no Target").effect("Content Patcher skips the whole patch"))
}

// scriptStart matches a JSON value that starts as only a script does.
var scriptStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`:\s*"(GOTO \w|a?\d{3,4} [A-Za-z{]\S* \d+ \d+)`)
})
