package lint_test

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	"schedlint/internal/engine"
	"schedlint/internal/game"
	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
	"schedlint/internal/workspace/output"
	"schedlint/internal/workspace/settings"
	"schedlint/lint"
)

// The files in fixtures/released are those of version 0.1.0, and are never written again.

func TestReleasedFilesWorkTogether(t *testing.T) {
	t.Chdir(testenv.Fixture(t, "released"))
	report := check(t, lint.Options{Paths: []string{"Mod"}})
	if report.Accepted < 4 {
		t.Errorf("accepted %d findings, want the baseline's three and the ignored one", report.Accepted)
	}
	for _, f := range report.Findings {
		if f.Severity == lint.Error && f.Asset == "Characters/schedules/Juniper" {
			t.Errorf("no longer accepted: %s [%s]", f.Message, f.Rule)
		}
	}
}

func TestReleasedSettingsOpenWhole(t *testing.T) {
	t.Chdir(testenv.Fixture(t, "released"))
	got, err := settings.Read(input.Real{}, settings.FileName, engine.RuleNames())
	want := &settings.Settings{
		Path: settings.FileName, Version: 1, Game: "game.catalog", GameVersion: settings.Scalar{Text: "1.6"}, With: []string{}, Set: []string{"Year=1"},
		Format: "json", Report: []string{"report.md"}, FailOn: "warning", Baseline: "baseline.json", Rules: map[string]string{"unused-ignore": "note"},
		Supplied: settings.Supplied{
			Locations: []string{"Custom_Cave*"}, Animations: []string{"juniper_dig"}, Assets: []string{"Strings/schedules/Juniper"}, Keys: []string{"Sun"},
			Tokens: map[string][]string{"Example.Code/Mood": {"happy", "sad"}},
		},
		Pack: settings.Pack{Exclude: []string{"*.psd"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReleasedCatalogueOpensWhole(t *testing.T) {
	path := testenv.Fixture(t, "released/game.catalog")
	data, err := engine.OpenGame(path, "")
	if err != nil {
		t.Fatal(err)
	}
	var again bytes.Buffer
	if err := game.WriteCatalog(&again, data); err != nil { // which decodes every member
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || int64(again.Len()) < info.Size() || len(data.Notices()) > 0 {
		t.Errorf("only %d bytes of it were read: %v, %v", again.Len(), err, data.Notices())
	}
	if schedule, ok := data.Dictionary("Characters/schedules/Juniper"); !ok || len(schedule.Entries) != 3 {
		t.Errorf("Juniper's schedule is %+v", schedule)
	}
}

func TestReleasedOutputIsKnownAsOurs(t *testing.T) {
	files := os.DirFS(testenv.Fixture(t, "released"))
	for name, want := range map[string]bool{"report.md": true, "baseline.json": true, "game.catalog": true, "README.md": false, "Mod/content.json": false} {
		if output.IsOurs(files, name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
