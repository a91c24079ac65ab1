package lint_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"schedlint/internal/testing/packtest"
	"schedlint/lint"
)

const (
	wrenSchedule = "Characters/schedules/Wren"
	wrenLines    = "Strings/schedules/Wren"
)

func wren(changes ...string) packtest.Pack {
	return packtest.Pack{ID: "Test.Wren", Changes: append([]string{packtest.NPC("Wren")}, changes...)}
}

func keys(entries string, fields ...string) string {
	return packtest.Edit(wrenSchedule, entries, fields...)
}

func with(pack packtest.Pack, root string, files map[string]string) packtest.Pack {
	pack.Root, pack.Files = root, files
	return pack
}

func addPack(files fstest.MapFS, folder string, pack packtest.Pack) {
	for name, text := range pack.AllFiles() {
		files[folder+"/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
}

func twoVersions(old, new packtest.Pack) lint.DiffOptions {
	files := fstest.MapFS{}
	addPack(files, "old", old)
	addPack(files, "new", new)
	return lint.DiffOptions{Options: lint.Options{FS: files, Paths: []string{"new"}}, Old: []string{"old"}}
}

// spell gives a line for each change, finding and thing not compared.
func spell(t *testing.T, options lint.DiffOptions) (lines []string, changes *lint.Changes) {
	t.Helper()
	changes, err := lint.Diff(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range changes.Changes {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", c.Kind, c.NPC, c.Summary, c.When)))
	}
	for _, f := range changes.NewFindings {
		lines = append(lines, "new: "+f.Rule)
	}
	for _, f := range changes.FixedFindings {
		lines = append(lines, "fixed: "+f.Rule)
	}
	for _, u := range changes.NotCompared {
		lines = append(lines, "not compared: "+u.Code+" "+u.Name)
	}
	return lines, changes
}

const (
	town    = `"900 Town 40 66 2/1200 Town 44 66 2"`
	beach   = `"900 Beach 36 14 2"`
	faulty  = `"900 Town 40 66 2 no_such"`
	sayingA = `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:a\""`
	option  = `"ConfigSchema": { "Mood": { "AllowValues": "%s", "Default": "%s" } }`
)

func TestDiffFindsNoChangeInTidying(t *testing.T) {
	random := `"spring": "900 Town {{Random:40,41}} 66", "Tue": "900 Town {{Random:42,43}} 66"`
	for name, versions := range map[string][2]packtest.Pack{
		"a renamed key":             {wren(keys(`"Tue": "GOTO a", "a": ` + faulty)), wren(keys(`"Tue": "GOTO b", "b": ` + faulty))},
		"a GOTO in place of a copy": {wren(keys(`"Tue": ` + town + `, "Wed": ` + town)), wren(keys(`"Tue": ` + town + `, "Wed": "GOTO Tue"`))},
		"a key in place of a condition": {
			wren(keys(`"spring": `+town), keys(`"spring": `+beach, packtest.When(`"Season": "fall"`))), wren(keys(`"spring": ` + town + `, "fall": ` + beach)),
		},
		"an Include": {
			wren(keys(`"spring": ` + faulty)),
			with(wren(`{ "Action": "Include", "FromFile": "part.json" }`), "", map[string]string{"part.json": `{ "Changes": [` + keys(`"spring": `+faulty) + `] }`}),
		},
		"a token": {
			wren(keys(`"spring": ` + faulty)),
			with(wren(keys(`"spring": "{{Walk}}"`)), `"DynamicTokens": [{ "Name": "Walk", "Value": `+faulty+` }]`, nil),
		},
		"another spelling": {wren(keys(`"spring": ` + town)), wren(keys(`"spring": "0900 40 66 / 1200  Town 44 66"`))},
		"a renamed line, and a translation file": {
			wren(keys(sayingA), packtest.Edit(wrenLines, `"a": "Hi."`)),
			with(wren(keys(strings.Replace(sayingA, ":a", ":b", 1)), packtest.Edit(wrenLines, `"b": "{{i18n:hi}}"`)), "", map[string]string{"i18n/default.json": `{ "hi": "Hi." }`}),
		},
		"random picks that move": {wren(keys(random)), wren(packtest.Edit(wrenLines, `"unused": "x"`), keys(strings.Replace(random, `, "`, ",\n\"", 1)))},
		"conditions in another order": {
			wren(keys(`"spring": `+town, packtest.When(`"HasFlag": "a", "HasSeenEvent": "1"`))), wren(keys(`"spring": `+town, packtest.When(`"HasSeenEvent": "1", "HasFlag": "a"`))),
		},
	} {
		if got, _ := spell(t, twoVersions(versions[0], versions[1])); got != nil {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestDiffNamesEachChangeOnce(t *testing.T) {
	lines := func(text string) string { return packtest.Edit(wrenLines, `"a": "`+text+`"`) }
	wall := `{ "Action": "EditMap", "Target": "Maps/Town", "When": { "Season": "winter" }, "MapTiles": [%s] }`
	blocked := func(x, y int) string {
		return fmt.Sprintf(`{ "Position": { "X": %d, "Y": %d }, "Layer": "Back", "SetProperties": { "NoPath": "T" } }`, x, y)
	}
	var tiles, fence []string
	for _, at := range [][2]int{{42, 66}, {46, 66}, {44, 64}, {44, 68}, {43, 65}, {45, 65}, {43, 67}, {45, 67}} {
		tiles = append(tiles, blocked(at[0], at[1]))
	}
	for y := 63; y <= 69; y++ {
		fence = append(fence, blocked(42, y))
	}
	spot := func(where string) string {
		operation := `{ "Operation": "Append", "Target": ["Entries", "Set-Up_additionalCharacters"], "Value": "Wren ` + where + `", "Delimiter": "/" }`
		return `{ "Action": "EditData", "Target": "Data/Festivals/spring13", "TextOperations": [` + operation + `] }`
	}
	const part = `"Characters/schedules/Finch", "Fields": { "Mon": { "0": "%s Town 40 66" } }`
	const home = `"Data/Characters", "Fields": { "Finch": { "Home": [{ "Id": "Default", "Location": "%s" }] } }`
	addOn := func(edit, value string) packtest.Pack {
		pack := wren(`{ "Action": "EditData", "Target": ` + fmt.Sprintf(edit, value) + ` }`)
		pack.Manifest = `"Dependencies": [{ "UniqueID": "Some.Finch" }]`
		return pack
	}
	abigail := func(asset, entries string) packtest.Pack {
		return wren(packtest.Edit(asset+"/schedules/Abigail", entries))
	}
	moody := func(allowed, initial, when string) packtest.Pack {
		return with(wren(keys(`"spring": `+town), keys(`"spring": `+beach, packtest.When(when))), fmt.Sprintf(option, allowed, initial), nil)
	}
	for _, c := range []struct {
		name     string
		old, new packtest.Pack
		want     []string
		// at is the version and line of the first change.
		at string
	}{
		{
			"one stop, on the days of two keys", wren(keys(`"Tue": ` + town + `, "Wed": "GOTO Tue"`)), wren(keys(`"Wed": "GOTO Tue",` + "\n" + `"Tue": "900 Town 40 66 2/1200 Town 45 66 2"`)),
			[]string{"day: Wren changes 1 stop on Tuesdays and Wednesdays"}, "new:7",
		},
		{
			"a lost day comes first", wren(keys(`"spring": ` + town + `, "fall_3": ` + beach)), wren(keys(`"spring": "900 Town 40 66 2",` + "\n" + `"fall_3": "9:00 Beach 36 14"`)),
			[]string{"day: Wren loses the day on fall 3", "day: Wren drops 1 stop on most days", "new: script-syntax"}, "new:7",
		},
		{"a removed key", wren(keys(`"spring": `+town), keys(`"Tue": `+faulty)), wren(keys(`"spring": ` + town)), []string{"day: Wren has another day on Tuesdays", "fixed: unknown-animation"}, "old:7"},
		{"a line in all its forms", wren(keys(sayingA), lines("It is {{Season}}.")), wren(keys(sayingA), lines("It was {{Season}}.")), []string{"line: Wren says another line in Town"}, "new:7"},
		{"a line that is lost", wren(keys(sayingA), lines("Hi.")), wren(keys(sayingA)), []string{"line: Wren loses a line in Town", "new: missing-dialogue-key"}, "new:6"},
		{
			"a wall", wren(keys(`"spring": ` + town)), wren(keys(`"spring": `+town), fmt.Sprintf(wall, strings.Join(tiles, ","))),
			[]string{"day: Wren no longer gets to Town 44 66 every day in winter", "new: unreachable-tile", "not compared: base-text Town"}, "new:6",
		},
		{
			"an animation that is gone", wren(keys(`"spring": `+faulty), packtest.Edit("Data/animationDescriptions", `"no_such": "1/1/1"`)), wren(keys(`"spring": ` + faulty)),
			[]string{"day: Wren no longer plays no_such", "new: unknown-animation"}, "old:7",
		},
		{
			"a schedule that is no longer loaded", wren(keys(`"spring": ` + town)),
			packtest.Pack{ID: "Test.Wren", Changes: []string{strings.SplitN(packtest.NPC("Wren"), ",\n", 2)[0], keys(`"spring": ` + town)}},
			[]string{"day: Wren now stays at home", "new: edit-without-load"}, "new:4",
		},
		{
			"a festival spot", wren(spot("21 60 down")), wren(spot("21 60 up")),
			[]string{"festival: Wren has another spot at the Egg Festival (set-up) on spring 13"}, "new:6",
		},
		{
			"a bed that every day ends in", wren(keys(`"default": "2200 Town 30 66 2"`), keys(`"Tue": "900 Town 40 66/2200 bed", "Wed": "900 Town 41 66/2200 bed"`)),
			wren(keys(`"default": "2200 Town 31 66 2"`), keys(`"Tue": "900 Town 40 66/2200 bed", "Wed": "900 Town 41 66/2200 bed"`)),
			[]string{"day: Wren goes to bed at Town 31 66 on Tuesdays and Wednesdays"}, "new:6",
		},
		{
			"a stop that goes wrong comes before a more common change", wren(keys(`"spring": ` + town + `, "Tue": ` + beach)), wren(keys(`"spring": ` + beach + `, "Tue": "905 Beach 36 14"`)),
			[]string{"day: Wren changes 1 stop, and a stop goes wrong on Tuesdays", "day: Wren has another day on all days but Tuesdays", "new: time-never-reached"}, "new:6",
		},
		{
			"a longer walk to an arrival", wren(keys(`"spring": "900 Town 40 66/a1200 Town 44 66"`)), wren(keys(`"spring": "900 Town 40 66/a1200 Town 44 66"`), fmt.Sprintf(strings.Replace(wall, "winter", "spring", 1), strings.Join(fence, ","))),
			[]string{"day: Wren sets off at another time, since a walk has another length every day in spring", "not compared: base-text Town"}, "new:6",
		},
		{"the bed of the game's own days", wren(), wren(packtest.Edit("Characters/schedules/Willy", `"default": "2200 Town 31 66 2"`)), []string{"not compared: base-text Willy"}, ""},
		{"a part of another mod's key", addOn(part, "900"), addOn(part, "930"), []string{"not compared: absent-mod Characters/schedules/Finch"}, ""},
		{"the home of another mod's NPC", addOn(home, "Town"), addOn(home, "Beach"), []string{"not compared: absent-mod Data/Characters:Finch"}, ""},
		{"a new NPC", wren(), wren(packtest.NPC("Finch"), packtest.Edit("Characters/schedules/Finch", `"spring": `+town)), []string{"added: Finch is added to the game"}, "new:6"},
		{"an NPC who is gone", wren(packtest.NPC("Finch")), wren(), []string{"removed: Finch is removed from the game"}, "old:6"},
		{
			"a new value of an option", moody("a, b", "a", `"Mood": "b"`), moody("a, b, c", "a", `"Mood": "b, c"`),
			[]string{"day: Wren has another day when Test.Wren/Mood is c"}, "new:8",
		},
		{"another default", moody("a, b", "a", `"Mood": "b"`), moody("a, b", "b", `"Mood": "b"`), []string{"not compared: computed-value Test.Wren/Mood"}, ""},
		{
			"one of the game's own lines", wren(), abigail("Strings", `"Sun.000": "Hi."`), []string{"line: Abigail says another line, Sun.000 every day"}, "new:6",
		},
		{
			"one of the game's own days", wren(), abigail("Characters", `"fall_3": `+town),
			[]string{"day: Abigail follows another script on fall 3", "not compared: base-text Abigail"}, "new:6",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, changes := spell(t, twoVersions(c.old, c.new))
			if !slices.Equal(got, c.want) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
			if c.at != "" {
				if first := changes.Changes[0]; fmt.Sprint(first.File[:3], ":", first.Line) != c.at {
					t.Errorf("the change is at %s:%d, want %s", first.File, first.Line, c.at)
				}
			}
		})
	}
}

func TestAWitnessNamesWhatTheVersionsSpellDifferently(t *testing.T) {
	version := func(initial, above, tile string) packtest.Pack {
		return with(wren(above, keys(`"spring": "900 Town {{Random:40,`+tile+`}} 66"`, packtest.When(`"Mood": "a"`))), fmt.Sprintf(option, "a, b", initial), nil)
	}
	options := twoVersions(version("b", keys(""), "41"), version("a", "\n"+keys(""), "42"))
	got, changes := spell(t, options)
	if len(changes.Changes) != 1 {
		t.Fatalf("got %q", got)
	}
	for path, want := range map[string]string{"old": "ok/900 {Town 41 66} 2", "new": "ok/900 {Town 42 66} 2"} {
		if got := dayIn(t, options.Options, path, changes.Changes[0].Witness).stops; got != want {
			t.Errorf("%v gives %q in %s, want %q", changes.Changes[0].Witness, got, path, want)
		}
	}
}

func TestTheOldVersionsFolderDoesNotChangeTheLoadOrder(t *testing.T) {
	pack := wren(keys(`"spring": ` + town))
	options := twoVersions(pack, pack)
	addPack(options.FS.(fstest.MapFS), "next", packtest.Pack{ID: "Test.Other", Changes: []string{keys(`"spring": ` + beach)}})
	options.With = []string{"next"}
	if got, _ := spell(t, options); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestDiffPageKeepsTextAsText(t *testing.T) {
	lines := func(text string) packtest.Pack {
		return wren(keys(sayingA), packtest.Edit(wrenLines, `"a": "`+text+`"`))
	}
	_, changes := spell(t, twoVersions(lines("Hi."), lines("<script>%s</script>")))
	var page strings.Builder
	if err := changes.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if html := page.String(); strings.Contains(html, "<script") || !strings.Contains(html, "&lt;script&gt;%s&lt;/script&gt;") {
		t.Error(html)
	}
}

func TestDiffRefusesWhatItCannotDo(t *testing.T) {
	options := twoVersions(wren(), wren())
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lint.Diff(cancelled, options); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	for want, wrong := range map[string]lint.DiffOptions{
		"either Old or Since":  {Options: options.Options},
		"no git revisions":     {Options: options.Options, Since: "HEAD"},
		"absent: no such file": {Options: options.Options, Old: []string{"absent"}},
	} {
		if _, err := lint.Diff(t.Context(), wrong); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
