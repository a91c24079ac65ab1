package schedule_test

import (
	"slices"
	"testing"

	"schedlint/schedule"
)

type cause struct {
	kind schedule.FaultKind
	word string
}

var faultCases = []struct {
	version schedule.Version
	text    string
	want    []cause
}{
	{schedule.V16, `900 Town 1 2 2 "Strings\a:b"/ 1000 bed //`, nil},
	{schedule.V16, `GOTO`, nil},
	{schedule.V16, `900 Bed 1 2`, nil},
	{schedule.V16, ` / `, []cause{{schedule.EmptyScript, ` / `}}},
	{schedule.V16, `9:00 Town 1 2/noon Town 1 2/A900 1 2/a 900 Town 1 2`, []cause{
		{schedule.BadTime, "9:00"}, {schedule.BadTime, "noon"}, {schedule.BadTime, "A900"}, {schedule.BadTime, "a"},
	}},
	{schedule.V16, `AnimalShop 1 2 0/bed`, []cause{{schedule.MissingTime, "AnimalShop"}, {schedule.MissingTime, "bed"}}},
	{schedule.V16, `900 Town 1,2/1000 Town 1 y`, []cause{{schedule.BadTile, "1,2"}, {schedule.BadTile, "y"}}},
	{schedule.V16, `900 Town/1000 Town 7/1100`, []cause{
		{schedule.TooFewFields, "Town"}, {schedule.TooFewFields, "7"}, {schedule.TooFewFields, "1100"},
	}},
	{schedule.V16, `2200 Bed/2300 BED wren_sleep`, []cause{{schedule.MiscasedBed, "Bed"}, {schedule.MiscasedBed, "BED"}}},
	{schedule.V16, `goto spring`, []cause{{schedule.MiscasedCommand, "goto"}}},
	{schedule.V16, `mail x/GOTO a/GOTO b`, []cause{{schedule.MiscasedCommand, "mail"}}},
	{schedule.V16, `MAIL x/goto a/GOTO b`, []cause{{schedule.MiscasedCommand, "goto"}}},
	{schedule.V16, `MAIL x/900 Town 1 2/GOTO b`, []cause{{schedule.MisplacedCommand, "GOTO"}}},
	{schedule.V16, `MAIL NOTE/GOTO a/GOTO b`, []cause{{schedule.NotInFlag, "NOTE"}}},
	{schedule.V16, `MAIL x`, []cause{{schedule.NothingToResume, "MAIL"}}},
	{schedule.V16, `MAIL x/GOTO a`, []cause{{schedule.NothingToResume, "MAIL"}}},
	{schedule.V16, `MAIL`, []cause{{schedule.MissingArgument, "MAIL"}}},
	{schedule.V16, `MAIL x/GOTO/GOTO a`, []cause{{schedule.MissingArgument, "GOTO"}}},
	{schedule.V16, `NOT friendship Sam/900 Town 1 2`, []cause{{schedule.MissingArgument, "Sam"}}},
	{schedule.V16, `NOT MAIL x/GOTO a`, []cause{{schedule.BadNot, "MAIL"}}},
	{schedule.V16, `900 Town 1 2 "Strings/schedules/Wren:a"/9:30 bed`, []cause{
		{schedule.SlashInDialogue, `"Strings/schedules/Wren:a"`}, {schedule.BadTime, "9:30"},
	}},
	{schedule.V16, `900 Town 1 2 "a/b:c"/1000 3 4 "d/mail:f"`, []cause{
		{schedule.SlashInDialogue, `"a/b:c"`}, {schedule.SlashInDialogue, `"d/mail:f"`},
	}},
	{schedule.V16, `900 Town 1 2 "tea and/or 2 cakes"`, []cause{{schedule.SlashInDialogue, `"tea and/or 2 cakes"`}}},
	{schedule.V16, `900 Town 1 2 Strings/a:b/1000 bed`, []cause{{schedule.SlashInDialogue, `Strings/a:b`}}},
	{schedule.V16, `900 Town 1 2 "a/b:c/1000 bed`, []cause{{schedule.SlashInDialogue, `"a/b:c`}}},
	{schedule.V16, `900 Town 1 2 "a:b/Saloon 3 4`, []cause{{schedule.MissingTime, "Saloon"}}},
	{schedule.V16, `900 Town 1 2 "a:b/2200 Bed`, []cause{{schedule.MiscasedBed, "Bed"}}},
	{schedule.V15, ``, nil},
	{schedule.V15, `9:00 Town`, nil},
	{schedule.V15, `NOT`, []cause{{schedule.BadNot, "NOT"}}},
	{schedule.V15, `GOTO`, []cause{{schedule.MissingArgument, "GOTO"}}},
	{schedule.V15, `/900 Town 1 2/`, []cause{{schedule.EmptyPart, "/"}, {schedule.EmptyPart, "/"}}},
	{schedule.V15, `900 Town  1 2/ 1000 bed`, []cause{{schedule.StraySpace, " "}, {schedule.StraySpace, " "}}},
	{schedule.V15, `NOT friendship Sam 6 /900 bed`, []cause{{schedule.StraySpace, " "}}},
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range faultCases {
		var got []cause
		for _, fault := range schedule.Parse(c.version, c.text).Faults {
			got = append(got, cause{fault.Kind, excerpt(c.text, fault.At)})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%v %q:\n got %v\nwant %v", c.version, c.text, got, c.want)
		}
	}
}

func TestCutReferenceLeavesNoStump(t *testing.T) {
	for _, text := range []string{`900 Town 1 2 "Strings/a:b"`, `900 Town 1 2 Strings/a:b`, `900 Town 1 2 2 read Strings/a:b`} {
		stop := schedule.Parse(schedule.V16, text).Stops[0]
		if stop.HasDialogue || stop.Animation.Text == "Strings" || len(stop.Ignored) > 0 {
			t.Errorf("%q: the stop keeps part of the reference: %+v", text, stop)
		}
	}
}

func TestPartsThatAreRead(t *testing.T) {
	for _, c := range []struct {
		version schedule.Version
		text    string
		want    []string
	}{
		{schedule.V16, "GOTO a/junk", []string{"jump a", "unread junk"}},
		{schedule.V16, "MAIL x/GOTO a/GOTO b/900 bed", []string{"jump a", "jump b", "unread 900 bed"}},
		{schedule.V16, "MAIL x/GOTO a/900 bed", []string{"jump a", "stop 900 bed"}},
		{schedule.V16, "MAIL x/800 1 2/900 bed", []string{"stop 800 1 2", "stop 900 bed"}},
		{schedule.V16, "NOT friendship Sam 0/junk", []string{"unread junk"}},
		{schedule.V16, "900 MAILROOM 1 2/1000 bed", []string{"accidental MAIL", "stop 1000 bed"}},
		{schedule.V16, "900 Town 1 2 2 1000 Saloon 3", []string{"stop 900 Town 1 2 2 1000 Saloon 3", "ignored Saloon", "ignored 3"}},
		{schedule.V15, "900 bed", []string{"unread 900 bed"}},
	} {
		script := schedule.Parse(c.version, c.text)
		var got []string
		if script.Command.Accidental {
			got = append(got, "accidental "+excerpt(c.text, script.Command.At))
		}
		for _, jump := range script.Jumps {
			got = append(got, "jump "+excerpt(c.text, jump.At))
		}
		for _, stop := range script.Stops {
			got = append(got, "stop "+excerpt(c.text, stop.At))
			for _, word := range stop.Ignored {
				got = append(got, "ignored "+excerpt(c.text, word.At))
			}
		}
		for _, part := range script.Unread {
			got = append(got, "unread "+excerpt(c.text, part))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestParseReplacement(t *testing.T) {
	const text = " Town  1 2 3 extra"
	place, at, ok := schedule.ParseReplacement(schedule.V16, text)
	if !ok || place != (schedule.Place{Location: "Town", X: 1, Y: 2}) || excerpt(text, at) != "Town" {
		t.Errorf("got %v, %v, %v", place, at, ok)
	}
	for _, bad := range []string{text, "", "Town 1 2", "900 Town 1 2 3"} {
		if _, _, ok := schedule.ParseReplacement(schedule.V15, bad); ok {
			t.Errorf("1.5 accepts %q", bad)
		}
	}
}

func FuzzScript(f *testing.F) {
	for _, c := range faultCases {
		f.Add(c.text)
	}
	f.Add("0 Railroad 1 2/a900 3 4 1 read/2200 bed")
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range []schedule.Version{schedule.V16, schedule.V15} {
			script := schedule.Parse(v, text)
			for _, fault := range script.Faults {
				if excerpt(text, fault.At) == "" && text != "" {
					t.Errorf("%v: %+v points at nothing", v, fault)
				}
			}
			for _, stop := range script.Stops {
				for _, word := range append([]schedule.Word{stop.TimeWord, stop.Location, stop.XWord, stop.YWord, stop.FacingWord, stop.Animation}, stop.Ignored...) {
					if excerpt(text, word.At) != word.Text {
						t.Errorf("%v: %+v is not at its place", v, word)
					}
				}
			}
			w := newWorld(v, map[string]string{"Wed": text, "spring": text})
			for _, w.Mail = range [][]string{nil, {script.Command.Flag}} {
				day := w.follow("Wed")
				if failed := day.Outcome == schedule.DayLost || day.Outcome == schedule.Crash; failed != (day.Failure != nil) {
					t.Fatalf("%v: outcome %v with failure %v", v, day.Outcome, day.Failure)
				}
				if day.Failure != nil && day.Failure.Kind == schedule.Syntax && !slices.Contains(script.Faults, *day.Failure.Fault) {
					t.Errorf("%v: Follow met %+v, which Parse does not list", v, day.Failure.Fault)
				}
			}
		}
	})
}
