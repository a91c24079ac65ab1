package content_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestDialogue(t *testing.T) {
	lines := func(entries string, fields ...string) []string {
		return []string{packtest.Edit(ruletest.WrenLines, entries, fields...)}
	}
	translations := packtest.Pack{Files: map[string]string{"i18n/default.json": `{ "greeting": "Hi." }`}}
	ruletest.RunCases(t, []ruletest.Case{
		{Name: "present", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello": "Hi."`)},
		{Name: "asset in another case", Schedule: ruletest.Saying(`strings\\SCHEDULES\\wren:hello`), Changes: lines(`"hello": "Hi."`)},
		{Name: "key in another case", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"Hello": "Hi."`), Want: []string{"error missing-dialogue-key hello"}},
		{Name: "missing", Schedule: ruletest.Saying(ruletest.Hello), Want: []string{"error missing-dialogue-key hello"}, Says: []string{`Wren says the path "Strings\schedules\Wren:hello"`}},
		{Name: "a desktop form for each relationship", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello_Friendly.desktop": "a", "hello_Dating": "b", "hello_Engaged": "c"`)},
		{Name: "the line of a bed's animation wins", Schedule: `"spring": "2200 bed \"A:b\""`, Changes: ruletest.Animations(`"wren_sleep": "1/1/1/silent"`)},
		{
			Name: "and is looked up", Schedule: `"spring": "2200 bed"`, Changes: ruletest.Animations(`"wren_sleep": "1/1/1/` + ruletest.Hello + `"`),
			Want: []string{"error missing-dialogue-key hello"},
		},
		{
			Name: "no asset for a former spouse", Schedule: ruletest.Saying(`Strings\\Own:hello`),
			Changes: []string{
				packtest.Load("Strings/Own", "blank.json", packtest.When(`"Relationship:Wren |contains=Divorced": false`)),
				packtest.Edit("Strings/Own", `"hello": "Hi."`),
			},
		},
		{Name: "only a desktop form", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello.desktop": "Hi."`)},
		{Name: "only a desktop form in 1.5", Version: schedule.V15, Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello.desktop": "Hi."`), Want: []string{"error missing-dialogue-key hello"}},
		{Name: "a form for each relationship", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello_Friendly": "a", "hello_Dating": "b", "hello_Engaged": "c"`)},
		{Name: "changes with the clock", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello": "Hi."`, packtest.When(`"Time": "{{Range:900,1000}}"`), `"Update": "OnTimeChange"`)},
		{
			Name: "line for a spouse only", Schedule: ruletest.Saying(`Strings\\schedules\\Wren:marriage`) + `, "marriage_Mon": "GOTO spring"`,
			Changes: lines(`"marriage": "Hi."`, packtest.When(`"Spouse": "Wren"`)),
		},
		{Name: "words in place of a reference", Schedule: ruletest.Saying("Nice day!"), Want: []string{"error dialogue-format Nice day!"}},
		{Name: "no quotes", Schedule: `"spring": "900 Town 40 66 2 A:b"`, Want: []string{"error dialogue-format A:b"}},
		{Name: "slashes", Schedule: ruletest.Saying("Strings/schedules/Wren:hello"), Want: []string{`error script-syntax \"Strings/schedules/Wren:hello\"`}},
		{
			Name: "misspelt asset", Schedule: ruletest.Saying(`Strings\\schedule\\Wren:hello`), Changes: lines(`"hello": "Hi."`),
			Want: []string{`error missing-dialogue-asset Strings\\schedule\\Wren`}, Says: []string{`did you mean "Strings/schedules/Wren"?`},
		},
		{
			Name: "asset that is edited but not loaded", Schedule: ruletest.Saying(`Strings\\Own:hello`), Changes: []string{packtest.Edit("Strings/Own", `"hello": "Hi."`)},
			Want: []string{"error edit-without-load Strings/Own"},
		},
		{
			Name: "an unreadable file is the one cause", Schedule: ruletest.Saying(`Strings\\Own:hello`), Changes: []string{packtest.Load("Strings/Own", "own.json")},
			First: packtest.Pack{Files: map[string]string{"own.json": `{ "a": "b" "hello": "Hi." }`}}, Want: []string{`error invalid-file "`},
		},
		{
			Name: "a rejected patch is the one cause", Schedule: ruletest.Saying(ruletest.Hello), Changes: lines(`"hello": "Hi."`, packtest.When(`"Season": "autumn"`)),
			Want: []string{"error invalid-patch autumn"},
		},
		{Name: "translated", Schedule: ruletest.Saying(ruletest.Hello), First: translations, Changes: lines(`"hello": "{{i18n:greeting}}", "unused": "{{i18n:gone}}"`)},
		{
			Name: "untranslated", Schedule: ruletest.Saying(ruletest.Hello), First: translations, Changes: lines(`"hello": "{{i18n:greting}}"`),
			Want: []string{"error missing-translation {{i18n:greting}}"}, Says: []string{`did you mean "greeting"?`},
		},
	})
}
