package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

// saying is a spring schedule whose stop has this dialogue.
func saying(reference string) string {
	return `"spring": "900 Town 40 66 2 \"` + reference + `\"/1000 Town 41 66"`
}

const hello = `Strings\\schedules\\Wren:hello`

func TestDialogue(t *testing.T) {
	lines := func(entries string, fields ...string) []string {
		return []string{packtest.Edit(wrenLines, entries, fields...)}
	}
	translations := packtest.Pack{Files: map[string]string{"i18n/default.json": `{ "greeting": "Hi." }`}}
	runCases(t, []ruleCase{
		{name: "present", schedule: saying(hello), changes: lines(`"hello": "Hi."`)},
		{name: "asset in another case", schedule: saying(`strings\\SCHEDULES\\wren:hello`), changes: lines(`"hello": "Hi."`)},
		{name: "key in another case", schedule: saying(hello), changes: lines(`"Hello": "Hi."`), want: []string{"error missing-dialogue-key hello"}},
		{name: "missing", schedule: saying(hello), want: []string{"error missing-dialogue-key hello"}, says: []string{`Wren says the path "Strings\schedules\Wren:hello"`}},
		{name: "only a desktop form", schedule: saying(hello), changes: lines(`"hello.desktop": "Hi."`)},
		{name: "only a desktop form in 1.5", version: schedule.V15, schedule: saying(hello), changes: lines(`"hello.desktop": "Hi."`), want: []string{"error missing-dialogue-key hello"}},
		{name: "a form for each relationship", schedule: saying(hello), changes: lines(`"hello_Friendly": "a", "hello_Dating": "b", "hello_Engaged": "c"`)},
		{name: "changes with the clock", schedule: saying(hello), changes: lines(`"hello": "Hi."`, packtest.When(`"Time": "{{Range:900,1000}}"`), `"Update": "OnTimeChange"`)},
		{
			name: "line for a spouse only", schedule: saying(`Strings\\schedules\\Wren:marriage`) + `, "marriage_Mon": "GOTO spring"`,
			changes: lines(`"marriage": "Hi."`, packtest.When(`"Spouse": "Wren"`)),
		},
		{name: "words in place of a reference", schedule: saying("Nice day!"), want: []string{"error dialogue-format Nice day!"}},
		{name: "no quotes", schedule: `"spring": "900 Town 40 66 2 A:b"`, want: []string{"error dialogue-format A:b"}},
		{name: "slashes", schedule: saying("Strings/schedules/Wren:hello"), want: []string{`error script-syntax \"Strings/schedules/Wren:hello\"`}},
		{
			name: "misspelt asset", schedule: saying(`Strings\\schedule\\Wren:hello`), changes: lines(`"hello": "Hi."`),
			want: []string{`error missing-dialogue-asset Strings\\schedule\\Wren`}, says: []string{`did you mean "Strings/schedules/Wren"?`},
		},
		{
			name: "asset that is edited but not loaded", schedule: saying(`Strings\\Own:hello`), changes: []string{packtest.Edit("Strings/Own", `"hello": "Hi."`)},
			want: []string{"error edit-without-load Strings/Own"},
		},
		{
			name: "an unreadable file is the one cause", schedule: saying(`Strings\\Own:hello`), changes: []string{packtest.Load("Strings/Own", "own.json")},
			first: packtest.Pack{Files: map[string]string{"own.json": `{ "a": "b" "hello": "Hi." }`}}, want: []string{`error invalid-file "`},
		},
		{
			name: "a rejected patch is the one cause", schedule: saying(hello), changes: lines(`"hello": "Hi."`, packtest.When(`"Season": "autumn"`)),
			want: []string{"error invalid-patch autumn"},
		},
		{name: "translated", schedule: saying(hello), first: translations, changes: lines(`"hello": "{{i18n:greeting}}", "unused": "{{i18n:gone}}"`)},
		{
			name: "untranslated", schedule: saying(hello), first: translations, changes: lines(`"hello": "{{i18n:greting}}"`),
			want: []string{"error missing-translation {{i18n:greting}}"}, says: []string{`did you mean "greeting"?`},
		},
	})
}
