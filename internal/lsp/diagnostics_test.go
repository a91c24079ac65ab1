package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"schedlint/internal/engine"
	"schedlint/internal/testing/lsptest"
	"schedlint/internal/testing/testenv"
)

var faultsOfTheExample = []string{"missing-dialogue-key beach", "missing-goto-target Teu", "unknown-animation Wren_watch"}

// withoutWalks lets these tests stand whatever the rules on walks are called.
func withoutWalks(t *testing.T, e *lsptest.Editor) {
	t.Helper()
	testenv.WriteFile(t, e.Path(schedules), strings.Replace(e.Text(schedules), "Saloon 71", "Saloon 17", 1))
}

func TestFindingsAreThoseOfACheck(t *testing.T) {
	e := example(t, "broken", nil)
	job, err := engine.New(engine.Options{Paths: []string{e.Folder}, Game: "builtin"})
	if err != nil {
		t.Fatal(err)
	}
	checked, err := job.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, f := range checked.Findings {
		if strings.HasSuffix(f.Span.Path(), schedules) {
			want = append(want, fmt.Sprint(f.Rule, f.Span.Content(), f.Message, len(f.Related)))
		}
	}
	e.Open(schedules)
	for _, d := range e.Diagnostics(schedules) {
		first, _, _ := strings.Cut(fmt.Sprint(d.Message), "\n")
		got = append(got, fmt.Sprintf("%s%s%s%d", d.Code, e.Covered(schedules, d.Range), first, len(d.RelatedInformation)))
		if d.Code == protocol.String("missing-dialogue-key") {
			wantAll(t, fmt.Sprint(d.Message), "\neffect: ", "\nwhen: on Tuesdays in winter", "\nhelp: ")
			if at := d.RelatedInformation[0].Location; at.URI != e.ID(content).URI || !strings.Contains(e.Covered(content, at.Range), "beach") {
				t.Errorf("the related place is %v", at)
			}
		}
	}
	if wantList(t, got, want...); len(want) < 4 {
		t.Errorf("the example has only %q", want)
	}
}

func TestUnsavedTextChangesTheFindingsOfAnotherFile(t *testing.T) {
	e := example(t, "fixed", nil)
	e.Open(content)
	e.Replace(content, `"wren_watch":`, `"other":`)
	e.Await(schedules, func(list protocol.PublishDiagnosticsParams) bool {
		return strings.Contains(fmt.Sprint(list.Diagnostics), "wren_watch")
	})
	e.Close(content)
	awaitFaults(t, e, schedules)
}

func TestAFileThatWasNeverSavedIsRead(t *testing.T) {
	const added = "[CP] Wren/assets/new.json"
	e := example(t, "fixed", nil)
	e.Open(content)
	e.Replace(content, "assets/schedule.json", "assets/New.json")
	e.OpenAs(added, `{"spring": "GOTO Nowhere"}`)
	awaitFaults(t, e, added, "missing-goto-target Nowhere")
}

func TestANewerEditCancelsTheCheckAndQuestionsDoNotWaitForIt(t *testing.T) {
	began, goOn := make(chan struct{}), make(chan struct{})
	from, to, _ := serveWith(t, engine.Options{Game: "builtin", Progress: func(string) {
		select {
		case began <- struct{}{}:
			<-goOn
		case <-t.Context().Done():
		}
	}})
	t.Cleanup(func() { close(goOn) })
	e := lsptest.Connect(t, from, to, testenv.Fixture(t, "example/fixed"))
	e.Open(schedules)
	goOn <- <-began
	e.Diagnostics(schedules)

	e.Replace(schedules, "GOTO Tue", "GOTO older")
	<-began
	e.Replace(schedules, "older", "newest")
	wantAll(t, e.Hover(schedules, "17|00 Saloon"), "Town → Saloon")
	items := e.Complete(schedules, "GOTO |newest")
	wantAll(t, fmt.Sprint(labels(items)), "Tue")
	wantList(t, []string{e.Covered(schedules, items[0].TextEdit.(*protocol.TextEdit).Range)}, "newest")
	goOn <- struct{}{}
	<-began
	e.Hover(schedules, "17|00 Saloon") // whatever the older check sent has arrived before this answer
	wantList(t, faults(e, schedules, e.Await(schedules, func(protocol.PublishDiagnosticsParams) bool { return true })))
	goOn <- struct{}{}
	wantList(t, faults(e, schedules, e.Diagnostics(schedules)), "missing-goto-target newest")
}

func TestAPackForAnotherFrameworkGetsNoFindings(t *testing.T) {
	const other = "[FTM] Wren/content.json"
	e := example(t, "fixed", map[string]string{
		"[FTM] Wren/manifest.json": strings.Replace(testenv.Manifest("Test.Other"), "Pathoschild.ContentPatcher", "Some.Framework", 1),
		other:                      `{"Changes": 7`,
	})
	if e.Open(other); len(e.Diagnostics(other)) > 0 {
		t.Errorf("got %v", e.Diagnostics(other))
	}
}

func TestChangesOnDiskAreNoticed(t *testing.T) {
	e := example(t, "broken", nil)
	withoutWalks(t, e)
	e.Open(schedules)
	awaitFaults(t, e, schedules, faultsOfTheExample...)

	testenv.WriteFile(t, e.Path(content), strings.Replace(e.Text(content), "spring, summer, fall", "spring, summer, fall, winter", 1))
	awaitFaults(t, e, schedules, "missing-goto-target Teu", "unknown-animation Wren_watch")

	testenv.WriteFile(t, e.Path("schedlint.toml"), "[rules]\nunknown-animation = \"off\"\n")
	awaitFaults(t, e, schedules, "missing-goto-target Teu")

	testenv.WriteFile(t, e.Path("schedlint.toml"), "[rules\n")
	e.Await(schedules, func(list protocol.PublishDiagnosticsParams) bool {
		return len(list.Diagnostics) == 1 && strings.Contains(fmt.Sprint(list.Diagnostics[0].Message), "not checked: ")
	})

	if err := os.Remove(e.Path("schedlint.toml")); err != nil {
		t.Fatal(err)
	}
	awaitFaults(t, e, schedules, "missing-goto-target Teu", "unknown-animation Wren_watch")
}

func TestARequiredModInTheOpenedFolderIsMergedWith(t *testing.T) {
	const addOn = "Add-on/content.json"
	e := example(t, "fixed", map[string]string{
		"Add-on/manifest.json": strings.Replace(testenv.Manifest("Test.AddOn"), "{", `{"Dependencies": [{"UniqueID": "Example.Wren"}], `, 1),
		addOn: `{"Format": "2.3.0", "Changes": [
			{"Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": {"Sat": "900 Town 40 66 2 wren_watch"}}]}`,
	})
	e.Open(addOn)
	wantList(t, definitions(e, addOn, "wren_|watch"), content+` wren_watch`)
	e.Open(content)
	e.Replace(content, `"wren_watch":`, `"Wren_watch":`)
	awaitFaults(t, e, addOn, "unknown-animation wren_watch")
}

func TestPositionsInEveryWayOfSaving(t *testing.T) {
	const script = `"Wed": "GOTO Teu"`
	for name, text := range map[string]string{
		"a mark that the editor counts": "\uFEFF{" + script + "}",
		"CRLF":                          "{\r\n\r\n  " + script + "\r\n}\r\n",
		"two UTF-16 units":              "{ /* 🐦 é 鳥 */ " + script + "}",
		"escapes":                       `{"W\u0065d": "G\u004fTO\u0020Teu"}`,
	} {
		t.Run(name, func(t *testing.T) {
			e := example(t, "fixed", nil)
			e.OpenAs(schedules, text)
			wantList(t, faults(e, schedules, e.Diagnostics(schedules)), "missing-goto-target Teu")
			e.Replace(schedules, "Teu", "🐦x")
			wantList(t, faults(e, schedules, e.Diagnostics(schedules)), "missing-goto-target 🐦x")
			if edit := e.Complete(schedules, "🐦|x")[0].TextEdit.(*protocol.TextEdit); !strings.HasSuffix(e.Covered(schedules, edit.Range), "🐦x") {
				t.Errorf("completion replaces %q", e.Covered(schedules, edit.Range))
			}
		})
	}
}

func TestOtherJSONGetsNoAnswer(t *testing.T) {
	const web, loose = "web/content.json", "loose.json"
	text := `{"Changes": [{"Target": "Characters/schedules/Wren", "Entries": {"Wed": "GOTO Teu`
	e := example(t, "fixed", map[string]string{"web/manifest.json": `{"name": "A web page"}`, web: text, loose: text})
	for _, name := range []string{web, loose} {
		e.Open(name)
		if got := e.Complete(name, "GOTO T|eu"); len(got) > 0 || e.Hover(name, "W|ed") != "" || len(e.Hints(name)) > 0 {
			t.Errorf("%s got an answer", name)
		}
	}
	e.Open(schedules)
	if e.Diagnostics(schedules); e.HasHeardOf(web) || e.HasHeardOf(loose) {
		t.Error("JSON outside a pack got diagnostics")
	}
}

// quickFix makes the edit of the action whose title starts with some words.
func quickFix(t *testing.T, e *lsptest.Editor, name, around, title string) {
	t.Helper()
	at := e.At(name, around)
	actions := lsptest.Ask[[]protocol.CodeAction](e, protocol.MethodTextDocumentCodeAction,
		&protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}})
	var titles []string
	for _, action := range actions {
		if titles = append(titles, action.Title); strings.HasPrefix(action.Title, title) {
			e.Apply(name, action.Edit.Changes[at.TextDocument.URI][0])
			return
		}
	}
	t.Fatalf("no %q among %q", title, titles)
}

func TestQuickFixes(t *testing.T) {
	e := example(t, "broken", nil)
	withoutWalks(t, e)
	// No comment can stand inside a script of several lines.
	e.OpenAs(schedules, strings.ReplaceAll(strings.Replace(e.Text(schedules), "1000 Beach", "900 Town 40 66/\n1000 Beach", 1), "\n", "\r\n"))
	quickFix(t, e, schedules, "Wren_|watch", "Change 'Wren_watch' to 'wren_watch'")
	quickFix(t, e, schedules, "Wren:be|ach", "Ignore missing-dialogue-key")
	wantAll(t, e.Text(schedules), "\r\n  // schedlint-ignore missing-dialogue-key\r\n  \"Tue\"")
	quickFix(t, e, schedules, "GOTO T|eu", "Change 'Teu' to 'Tue'")
	wantList(t, faults(e, schedules, e.Diagnostics(schedules)))
}

func TestEachSuggestedNameIsAQuickFix(t *testing.T) {
	e := example(t, "fixed", nil)
	e.Open(content)
	sound := e.Text(content)
	for _, c := range []struct{ right, wrong string }{
		{"1700 Saloon", "1700 Sal|on"},
		{"2 wren_watch", "2 wren_w|ach"},
		{`"summer_Fri"`, `"sum|er_Fri"`},
		{`"When"`, `"Wh|ne"`},
		{"Characters/schedules/Abigail", "Characters/sched|ule/Abigail"},
	} {
		e.Replace(content, c.right, strings.Replace(c.wrong, "|", "", 1))
		if quickFix(t, e, content, c.wrong, "Change"); e.Text(content) != sound {
			t.Fatalf("the fix of %s gave\n%s", c.wrong, e.Text(content))
		}
	}
}
