package report

import (
	"bytes"
	"strings"
	"testing"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

func spanOf(file *source.File, text string) source.Span {
	start := strings.Index(file.Text, text)
	if start < 0 {
		panic("no " + text + " in " + file.Path)
	}
	return source.Span{File: file, Start: start, End: start + len(text)}
}

func render(t *testing.T, format Format, r *result.Result, o Options) string {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, format, r, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// sample has one of everything that a report shows.
func sample() *result.Result {
	wren := &source.File{Path: "[CP] Wren, Deluxe/content.json", Text: `{
	"spring": "900 Town 40 66 2",
	"Tue": "GOTO Teu",
	"🐦": "900 town 1 2",
	"Wed": "900 {{Spot}} 5 5"
}`}
	rival := &source.File{Path: "Rival/content.json", Text: `{ "Wed": "1000 Beach 3 4", "Sun": null }`}
	const asset = "Characters/schedules/Wren"
	base := func(survives result.Survival) result.Write {
		return result.Write{Action: result.Base, Survives: survives}
	}
	return &result.Result{
		Tool: "0.1.0",
		Game: result.Game{Version: "1.6", Source: "builtin"},
		Packs: []result.Pack{
			{ID: "Example.Wren", Name: "Wren", Version: "1.0.0", Path: "[CP] Wren, Deluxe", Checked: true},
			{ID: "Example.Rival", Name: "Rival", Version: "2.0.0", Path: "Rival"},
		},
		Assets: []result.Asset{
			{Name: asset, NPC: "Wren", Entries: []result.Entry{
				{Key: "spring", Writes: []result.Write{base(result.Never),
					{Pack: "Example.Wren", Action: result.Edit, Span: spanOf(wren, "900 Town"), Value: "900 Town 40 66 2", Survives: result.Always}}},
				{Key: "Wed", Writes: []result.Write{
					{Pack: "Example.Wren", Action: result.Edit, Span: spanOf(wren, "900 {{"), Value: "900 {{Spot}} 5 5", Survives: result.Sometimes},
					{Pack: "Example.Rival", Action: result.Edit, Span: spanOf(rival, "1000"), When: "Season is fall", Value: "1000 Beach 3 4", Survives: result.Always}}},
				{Key: "Sun", Writes: []result.Write{base(result.Never),
					{Pack: "Example.Rival", Action: result.Delete, Span: spanOf(rival, "null"), Survives: result.Always}}},
				{Key: "rain", Writes: []result.Write{base(result.Sometimes)}},
				{Key: "fall", Writes: []result.Write{base(result.Always)}},
			}},
			{Name: "Data/animationDescriptions", Entries: []result.Entry{{Key: "wren_sit", Writes: []result.Write{
				{Pack: "Example.Wren", Action: result.Edit, Span: spanOf(wren, "{"), Value: "1/1/1", Survives: result.Always}}}}},
		},
		Findings: []diag.Finding{
			{
				Rule: "missing-goto-target", Severity: diag.Error, Pack: "Example.Wren", Span: spanOf(wren, "Teu"),
				Message: `Wren's "Tue" schedule jumps to "Teu", which does not exist`, NPC: "Wren", Asset: asset, Key: "Tue",
				Effect: `Wren follows "spring" instead`, Suggestion: `did you mean "Tue"?`, When: "Tuesdays in summer",
				Witness:     []diag.Setting{{Name: "Season", Value: "summer"}, {Name: "Day", Value: "2"}, {Name: "Example.Wren/Home Town", Value: "a,b"}},
				Fingerprint: "f1",
			},
			{
				Rule: "unknown-location", Severity: diag.Error, Pack: "Example.Wren", Span: spanOf(wren, "town"),
				Message: `Wren goes to "town", which is spelt "Town"`, NPC: "Wren", Suggestion: `write "Town"`,
				Fix: &diag.Fix{Span: spanOf(wren, "town"), Replacement: "Town"}, Fingerprint: "f2",
			},
			{
				Rule: "conflict-same-key", Severity: diag.Warning, Pack: "Example.Wren", Span: spanOf(wren, "900 {{Spot}} 5 5"),
				Message: "Rival overwrites 100% of {{Spot}}", NPC: "Wren", Asset: asset, Key: "Wed", Fingerprint: "f3",
				Related: []diag.Related{{Pack: "Example.Rival", Span: spanOf(rival, "1000 Beach 3 4"), Message: "[CP] Rival wins here"}},
			},
		},
		Unverified: []diag.Unverified{
			{Code: diag.AbsentMod, Pack: "Example.Wren", Span: spanOf(wren, "Spot"), Name: "Lighthouse", Reason: "it may come from Other.Mod", Remedy: "pass Other.Mod with --with"},
			{Code: diag.AbsentMod, Pack: "Example.Wren", Span: spanOf(wren, "Town"), Name: "Cliff", Reason: "it may come from Other.Mod", Remedy: "pass Other.Mod with --with"},
		},
		Accepted: 2,
		Coverage: result.Coverage{Stops: 12, Checked: 10},
		Rules: []result.Rule{
			{ID: "unknown-location", Severity: diag.Error, Summary: "A stop names no location.", Doc: "The NPC\nstays put.\n\nMore."},
			{ID: "missing-goto-target", Severity: diag.Error, Summary: "A GOTO names no key.", Doc: "The NPC follows `spring`."},
		},
	}
}

// hostileText tries to leave its place in every format.
const hostileText = "<img src=x onerror=alert(1)></script><!-- `a` ``` | \\| *b* _c_ [d](1) ![e](f) http://g.test www.h.test &amp; ~~i~~" +
	"\n::error::j\r\n# k ##[error]l \x1b[31m\u009b\u202e\x7f\xff"

// hostile has hostileText wherever a pack can put text.
func hostile() *result.Result {
	const h = hostileText
	file := &source.File{Path: h, Text: h}
	span := source.Span{File: file, End: len(h)}
	write := result.Write{Pack: h, Action: result.Edit, Span: span, When: h, Value: h, Survives: result.Always}
	return &result.Result{
		Tool:   "0.1.0",
		Game:   result.Game{Version: "1.6", Source: h, Notices: []string{h}},
		Packs:  []result.Pack{{ID: h, Name: h, Version: h, Path: h, Checked: true}, {ID: h + "2", Name: h + "2"}},
		Assets: []result.Asset{{Name: "Characters/schedules/" + h, NPC: h, Entries: []result.Entry{{Key: h, Writes: []result.Write{write}}}}},
		Findings: []diag.Finding{{
			Rule: "conflict-same-key", Severity: diag.Error, Message: h, Effect: h, Suggestion: h, Pack: h, Span: span,
			NPC: h, Asset: "Characters/schedules/" + h, Key: h, When: h, Witness: []diag.Setting{{Name: h, Value: h}},
			Related: []diag.Related{{Pack: h + "2", Span: spanOf(file, "\x1b"), Message: h}}, Fix: &diag.Fix{Span: span, Replacement: h},
		}},
		Unverified: []diag.Unverified{{Code: diag.AbsentMod, Pack: h, Span: span, Name: h, Reason: h, Remedy: h}},
	}
}
