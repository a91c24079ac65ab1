package lsp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"schedlint/internal/testing/lsptest"
	"schedlint/internal/testing/testenv"
)

func labels(items []protocol.CompletionItem) []string {
	var all []string
	for _, item := range items {
		all = append(all, item.Label)
	}
	return all
}

// typing opens a file in which "§" marks the cursor, and gives the completions there.
func typing(e *lsptest.Editor, name, text string) []protocol.CompletionItem {
	e.OpenAs(name, strings.Replace(text, "§", "", 1))
	return e.Complete(name, text)
}

func TestCompletionKnowsItsPlace(t *testing.T) {
	e := example(t, "fixed", nil)
	for _, c := range []struct{ text, has, lacks string }{
		{`{"Tue": "900 §"}`, "Beach", "wren_watch"},
		{`{"Tue": "900 Town 1 1/a1000 Be§"}`, "bed", "2"},
		{`{"Tue": "900 Town §"}`, "", "Beach"},
		{`{"Tue": "900 Town 4 §"}`, "", "2"},
		{`{"Tue": "900 Town 4 5 §"}`, "3", "Beach"},
		{`{"Tue": "900 4 5 §"}`, "3", "Beach"},
		{`{"Tue": "900 Town 4 5 2 §"}`, "wren_watch", "abigail_flute"},
		{`{"Tue": "2200 bed §"}`, "wren_watch", "2"},
		{`{"Tue": "900 Town 4 5 2 wren_watch §"}`, "square", "wren_watch"},
		{`{"Tue": "900 Town 4 5 2 \"Str§\""}`, "square", "wren_watch"},
		{`{"Tue": "GOTO §", "Sat": ""}`, "Sat", "Tue"},
		{`{"Tue": "MAIL a/GOTO §", "Sat": ""}`, "Sat", "Beach"},
		{`{"Tue": "900 Town 4 5/§"}`, "", "GOTO"},
		{`{"Tue": "NOT friendship §"}`, "Abigail", "Beach"},
		{`{"JojaMart_Replacement": "§"}`, "Beach", "bed"},
		{`{"Tue": "", "§": ""}`, "fall_Wed", "Tue"},
		{`{"§": ""}`, "marriage_Mon", "Wed_6"},
		{`{"Wed_§": ""}`, "Wed_6", "Thu_6"},
		{`{"Tue": "" /* § */}`, "", "Wed"},

		{`{"Tue": "900 §`, "Beach", "Wed"},
		{"{\"Tue\": \"900 §\n\"Wed\": \"GOTO Tue\"}", "Beach", "Wed"},
		{"{\"Tue\": \"GOTO §\n\"Wed\": \"GOTO Tue\"}", "Wed", "Beach"},
		{"{\"Mon\": \"GOTO Tue\"\n\"Tue\": \"900 §\"}", "Beach", "Wed"},
		{"{\"Mon\": \"900 To\n\"Tue\": \"900 §\"}", "Beach", "Wed"},
		{"{\"Tue\": \"900 Town 4 5 2 \\§\",\n\"Wed\": \"\"}", "square", "Beach"},
		{"{\"Mon\": \"900 Town 4 5/\n  1000 §\"}", "Beach", "Wed"},
		{"{\"Mon\": \"\",\n\"W§\n}", "Wed", "Mon"},
		{"{\"Mon\": \"\",\n§\n}", "Wed", "Mon"},
	} {
		got := labels(typing(e, schedules, c.text))
		if c.has != "" && !slices.Contains(got, c.has) || slices.Contains(got, c.lacks) {
			t.Errorf("%s: want %q and not %q in %.200q", c.text, c.has, c.lacks, fmt.Sprint(got))
		}
	}
}

// accept takes the completion that has a label.
func accept(t *testing.T, e *lsptest.Editor, name string, items []protocol.CompletionItem, label string) (detail string) {
	t.Helper()
	i := slices.Index(labels(items), label)
	if i < 0 {
		t.Fatalf("no %q among %q", label, labels(items))
	}
	e.Apply(name, *items[i].TextEdit.(*protocol.TextEdit))
	detail, _ = items[i].Detail.Get()
	return detail
}

func TestCompletionWritesValidJSON(t *testing.T) {
	e := example(t, "fixed", nil)
	for _, typed := range []string{`§`, `\§`, `\"Strings\\§`, `\"Strings\\schedules\\Wren:ra§in\"`} {
		items := typing(e, schedules, "{\"spring\": \"900 Town 40 66 2 "+typed+"\"\n}")
		wantAll(t, accept(t, e, schedules, items, "square"), "The sparrows come")
		wantList(t, []string{e.Text(schedules)}, `{"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:square\""`+"\n}")
	}
	wantAll(t, accept(t, e, schedules, typing(e, schedules, "{§}"), "fall_Wed"), "Wednesday", "fall")
	wantList(t, []string{e.Text(schedules)}, `{"fall_Wed"}`)
	accept(t, e, schedules, typing(e, schedules, "{\"S§\n\"Fri\": \"\"}"), "Sat")
	wantList(t, []string{e.Text(schedules)}, "{\"Sat\"\n\"Fri\": \"\"}")
}

const samsTuesday = `{"Format": "2.3.0", "Changes": [{"Action": "EditData", "Target": "Characters/schedules/Sam", "Entries": {"Tue": "%s"}}]}`

func TestCompletionInARandomChoice(t *testing.T) {
	e := example(t, "fixed", nil)
	for _, c := range []struct{ typed, label, want string }{
		{`900 {{Random:§`, "Beach", `900 {{Random:Beach`},
		{`900 {{Random: Town 1 1,B§x, Mine 1 1}}`, "Beach", `900 {{Random: Town 1 1,Beach, Mine 1 1}}`},
		{`{{random: 900 Town 1 1/1000 Town 1 1 §|key=a}}`, "2", `{{random: 900 Town 1 1/1000 Town 1 1 2|key=a}}`},
		{`900 {{Random: Town 1 1++B§++Mine 1 1 |InputSeparator=++}}`, "Beach", `900 {{Random: Town 1 1++Beach++Mine 1 1 |InputSeparator=++}}`},
		{`900 {{Random: Town 1 1, §}}/{{Random: a;b |inputSeparator=;}}`, "Beach", `900 {{Random: Town 1 1, Beach}}/{{Random: a;b |inputSeparator=;}}`},
		{`900 Town {{Random: 1, 2}} 1 2 {{Random: a, §}}`, "sam_guitar", `900 Town {{Random: 1, 2}} 1 2 {{Random: a, sam_guitar}}`},
		{`900 {{Random: Town |key=§}}`, "", ""},
		{`900 {{Random: {{Lowercase: §}}}}`, "", ""},
		{`900 {{Query: §}}`, "", ""},
	} {
		items := typing(e, content, fmt.Sprintf(samsTuesday, c.typed))
		if c.label == "" {
			wantList(t, labels(items))
			continue
		}
		accept(t, e, content, items, c.label)
		wantList(t, []string{e.Text(content)}, fmt.Sprintf(samsTuesday, c.want))
	}
}

func TestCompletionOffersTheNamesOfAnAbsentModButNoTypo(t *testing.T) {
	const addOn = "Add-on/content.json"
	e := example(t, "fixed", map[string]string{
		"Add-on/manifest.json": strings.Replace(testenv.Manifest("Test.AddOn"), "{", `{"Dependencies": [{"UniqueID": "Other.HillTown"}], `, 1),
		addOn:                  fmt.Sprintf(samsTuesday, "900 HillTown_Square 1 1 2 HillTown_wave/1200 beach 1 1"),
	})
	e.Open(addOn)
	locations := labels(e.Complete(addOn, "1200 |"))
	if !slices.Contains(locations, "HillTown_Square") || slices.Contains(locations, "beach") || slices.Contains(locations, "HillTown_wave") {
		t.Errorf("got %q", locations)
	}
	wantAll(t, fmt.Sprint(labels(e.Complete(addOn, "1 1 2 |"))), "HillTown_wave")
}

func TestCompletionInPatches(t *testing.T) {
	const start = `{"Format": "2.3.0", "DynamicTokens": [{"Name": "Own", "Value": "{{ModId}}_x"}], "Changes": [
		{"Action": "EditData", "Target": "Data/animationDescriptions", "Entries": {"{{ModId}}_hop": "1/2/3", "{{Own}}_nod": "1/2/3", "sam_hop": "1/2/3"}},
		{"Action": "EditData", `
	for _, c := range []struct{ patch, has, lacks string }{
		{`"Target": "characters\\Schedules\\Abigail", "Entries": {"Tue": "900 Town 1 1 2 §"}}]}`, "abigail_flute", "sam_hop"},
		{`"Target": "Characters/schedules/Abigail", "Entries": {"Tue": "900 Town 1 1 2 §`, "{{ModId}}_hop", "sam_guitar"},
		{`"Target": "Characters/schedules/Sam", "Entries": {"Tue": "900 Town 1 1 2 {{Own}}_§`, "{{Own}}_nod", "abigail_flute"},
		{`"Entries": {"Tue": "900 §"}, "Target": "Characters/schedules/Abigail"}]}`, "Beach", "2"},
		{`"Target": "Characters/schedules/{{ModId}}_Kit", "Entries": {"Tue": "{{Random: 900, 1000}} {{ModId}}_Den 1 1 §`, "2", "Beach"},
		{`"Target": "Characters/schedules/Sam", "Fields": {"Tue": {"0": "900 §"}}}]}`, "Beach", "2"},
		{`"Target": "Characters/schedules/Sam", "TextOperations": [{"Value": "900 §`, "Beach", "2"},
		{`"Target": "Characters/Dialogue/Sam", "Entries": {"Tue": "900 §"}}]}`, "", "Beach"},
		{`"Target": "Characters/schedules/Sam", "When": {"§": ""}}]}`, "", "Tue"},
	} {
		e := example(t, "fixed", nil)
		got := labels(typing(e, content, start+c.patch))
		if c.has != "" && !slices.Contains(got, c.has) || slices.Contains(got, c.lacks) {
			t.Errorf("%s: want %q and not %q in %.200q", c.patch, c.has, c.lacks, fmt.Sprint(got))
		}
	}
}

func TestHoverOnAKey(t *testing.T) {
	e := example(t, "fixed", nil)
	e.Open(schedules)
	wantAll(t, e.Hover(schedules, `"F|ri"`), "on Fridays in spring, fall and winter", `Overridden by "rain":** when it is raining`, "Replaced at content.json:40")
	wantAll(t, e.Hover(schedules, `"T|ue"`), "Can run:** on Tuesdays\n", `in place of:** "Wed"`, "not once Wren is married")
	wantAll(t, e.Hover(schedules, `"ra|in"`), "on any day; but not on spring 1, ")
	wantAll(t, e.Hover(schedules, `GOTO T|ue`), `Wren's "Tue" schedule`)
	e.Replace(schedules, `"Wed"`, `"9"`)
	e.Diagnostics(schedules)
	wantAll(t, e.Hover(schedules, `"|9"`), "on day 9 of each season")
	e.Replace(schedules, `"Fri"`, `"Friday"`)
	wantAll(t, e.Hover(schedules, `"Frid|ay"`), "on no day", "only a GOTO")
}

func TestHoverOnAStop(t *testing.T) {
	e := example(t, "fixed", nil)
	e.Open(schedules)
	e.Open(content)
	wantAll(t, e.Hover(schedules, "1000 Bea|ch"), "Town → Beach, 85 tiles", "sets off at 1000, arrives at about 1105",
		"Beach 36 14 is open dirt; facing down", "wren_watch", "That's a sandpiper!", "on Tuesdays")
	if got := e.Hover(content, "900 Bea|ch 36"); strings.Contains(got, "Abigail") {
		t.Errorf("Abigail stands two tiles away:\n%s", got)
	}
	e.Replace(content, "Beach 38 14", "Beach 36 14")
	e.Diagnostics(content)
	wantAll(t, e.Hover(content, "900 Bea|ch 36"), `Abigail from 900 to 1700 ("summer_Fri")`)
	if got := e.Hover(schedules, "1000 Bea|ch"); strings.Contains(got, "Abigail") {
		t.Errorf("Abigail comes on another day:\n%s", got)
	}

	// The file no longer parses, and the stop has moved.
	e.Replace(schedules, `"spring"`, "\"Mo\n\"spring\"")
	e.Diagnostics(schedules)
	wantAll(t, e.Hover(schedules, "1000 Bea|ch"), "arrives at about 1105")
}

func TestAPacksTextStaysTextInAHover(t *testing.T) {
	e := example(t, "fixed", map[string]string{"[CP] Wren/i18n/default.json": `{"schedule.beach": "![x](file:a.png) <b>\n# Big"}`})
	e.Open(schedules)
	wantAll(t, e.Hover(schedules, "1000 Bea|ch"), `!\[x\](file:a.png) &lt;b\>`, `\# Big`)
}

func TestHintsGiveArrivalTimes(t *testing.T) {
	e := example(t, "fixed", nil)
	e.OpenAs(schedules, `{"spring": "1000 Beach 36 14 2 \"Strings\\schedules\\Wren:beach\"/1010 Town 30 66/a1800 Beach 36 14", "Tue": "900 Moon 1 1"}`)
	var got []string
	for _, hint := range e.Hints(schedules) {
		before := e.Covered(schedules, protocol.Range{End: hint.Position})
		got = append(got, fmt.Sprint(before[len(before)-5:], " ", hint.Label))
	}
	wantList(t, got, `ach\" arrives 1105`, "30 66 leaves 1110, arrives 1215", "36 14 leaves 1700, arrives 1805")
}

func places(e *lsptest.Editor, method string, params any) []string {
	var found []string
	for _, at := range lsptest.Ask[[]protocol.Location](e, method, params) {
		name, _ := filepath.Rel(e.Folder, at.URI.FsPath())
		name = filepath.ToSlash(name)
		found = append(found, name+" "+strings.Trim(e.Covered(name, at.Range), `"`))
	}
	return found
}

func definitions(e *lsptest.Editor, name, around string) []string {
	return places(e, protocol.MethodTextDocumentDefinition, &protocol.DefinitionParams{TextDocumentPositionParams: e.At(name, around)})
}

func references(e *lsptest.Editor, name, around string) []string {
	return places(e, protocol.MethodTextDocumentReferences, &protocol.ReferenceParams{TextDocumentPositionParams: e.At(name, around)})
}

func TestDefinitionsAndReferences(t *testing.T) {
	e := example(t, "fixed", nil)
	e.Open(schedules)
	e.Open(content)
	e.Replace(content, `"Changes": [`, `"Changes": [{"Action": "EditData", "Target": "Data/Locations", "Entries": {"{{ModId}}_Hide": {"CreateOnLoad": {"MapPath": "Maps/Tent"}}}},`)
	e.Replace(content, "900 Beach 38", "900 {{ModId}}_Hide 38")
	e.Replace(content, "18/16", `18/16/Strings\\schedules\\Wren:rain`)
	e.Replace(schedules, "GOTO Tue", "GOTO fri")

	wantList(t, definitions(e, schedules, "GOTO f|ri"), schedules+" Fri", content+" Fri")
	wantList(t, definitions(e, schedules, "wren_|watch"), content+" wren_watch")
	wantList(t, definitions(e, schedules, "Wren:be|ach"), content+" beach")
	wantList(t, definitions(e, content, "_Hi|de 38"), content+" {{ModId}}_Hide")
	wantList(t, definitions(e, schedules, "900 To|wn"))

	wantList(t, references(e, content, `"F|ri"`), schedules+" fri")
	wantList(t, references(e, content, `"wren_|watch"`), schedules+" wren_watch", schedules+" wren_watch", content+" wren_watch")
	wantList(t, references(e, content, `"ra|in"`), schedules+` \"Strings\\schedules\\Wren:rain\`, content+` Strings\\schedules\\Wren:rain`)
	wantList(t, references(e, content, `_Hi|de"`), content+" {{ModId}}_Hide")
	wantList(t, references(e, schedules, "Sal|oon"), schedules+" Saloon", content+" Saloon")
}

func TestTheReportPageShowsUnsavedText(t *testing.T) {
	e := example(t, "fixed", nil)
	e.Open(schedules)
	e.Replace(schedules, "GOTO Tue", "GOTO Unsaved")
	wantAll(t, lsptest.Ask[string](e, reportMethod, aboutDocument{e.ID(schedules)}), "<html", "Unsaved")
	if lsptest.Ask[string](e, reportMethod, aboutDocument{e.ID("other.json")}) != "" {
		t.Error("a file of no pack has a report")
	}
}
