package state

import (
	"strings"
	"testing"
)

func TestTiesRuleOutImpossibleStates(t *testing.T) {
	s := newSpace(t, false)
	_, statuses := s.Relationships("Sam")
	farm := Set{Token: "FarmType", Kind: Opaque, Single: true}
	for name, g := range map[string]Guard{
		"wind in winter":          s.Season.Is("winter").And(s.Weather.Is("Wind")),
		"rain on day 1":           s.Day.Between(1, 1).And(s.Raining()),
		"rain at a festival":      s.OnDate("spring", 13).And(s.Raining()),
		"sun on summer 13":        s.OnDate("summer", 13).And(s.Weather.Is("Sun")),
		"green rain on summer 8":  s.OnDate("summer", 8).And(s.Weather.Is("GreenRain")),
		"hearts with a stranger":  statuses[unmet].And(s.Hearts("sam").Between(1, 14)),
		"a roommate nobody asked": s.Married("Sam").Without(s.Spouse("Sam")),
		"Krobus as a spouse":      s.Spouse("Krobus"),
		"two farms":               s.Has(farm, "Forest").And(s.Has(farm, "Beach")),
		"reopened, not complete":  s.LocationOpen("CommunityCenter").Without(s.CommunityCenterComplete()),
	} {
		if g.Possible() {
			t.Errorf("%s should be impossible", name)
		}
	}
	for name, g := range map[string]Guard{
		"rain in winter":        s.Season.Is("winter").And(s.Raining()),
		"two spouses":           s.Spouse("Sam").And(s.Spouse("Penny")),
		"a roommate once asked": s.Roommate("Wren"),
	} {
		if !g.Possible() {
			t.Errorf("%s should be possible", name)
		}
	}
	if pinned := newSpace(t, false, "Weather=snow"); pinned.Season.Is("fall").Possible() {
		t.Error("pinned snow should leave only winter")
	}
}

func TestASunnyFestivalOverridesTheDate(t *testing.T) {
	s := newSpace(t, false)
	stormDay := s.OnDate("summer", 13)
	s.SetSunnyDays(stormDay)
	if !stormDay.Possible() || stormDay.Overlaps(s.Raining()) || s.OnDate("summer", 26).Overlaps(s.Weather.Is("Sun")) {
		t.Error("only the festival's day should have turned sunny")
	}
}

func TestSpouseHoldsFromTheProposal(t *testing.T) {
	s := newSpace(t, false)
	spouse := s.Spouse("Sam")
	if !s.Engaged("Sam").Implies(spouse.And(s.AnySpouse())) || s.Engaged("Sam").Overlaps(s.Married("Sam")) {
		t.Error("an engaged NPC is the Spouse, and is not married")
	}
	if words := s.Witness(spouse).Words; words != "married to Sam" {
		t.Errorf("the example of a spouse is %q", words)
	}
	if got := Judge(s.Married("Sam").Not(), spouse); got != Doubtful {
		t.Errorf("a fault that only an engagement shows has certainty %d", got)
	}
	if pinned := newSpace(t, false, "Spouse=Sam", "Relationship:Sam=Engaged"); pinned.Engaged("Sam") != Always || pinned.Spouse("Penny").Possible() {
		t.Error("both pins together should mean engaged, and to nobody else")
	}
}

func TestWordsNeverContradictEachOther(t *testing.T) {
	s := newSpace(t, false)
	g := s.Hearts("Sandy").At(5).Without(s.Spouse("Sandy")).Without(s.relationship("Sandy").At(dating))
	words, _ := s.Case(g, Always)
	for _, words := range []string{s.Witness(g).Words, words} {
		if !strings.Contains(words, "at 5 hearts with Sandy") || strings.Contains(words, "before meeting") || strings.Contains(words, "unmet") {
			t.Errorf("the words are %q", words)
		}
	}
}

func TestWitnessWordsAndSettings(t *testing.T) {
	for want, build := range map[string]func(*Space) Guard{
		"on Tuesdays in summer, married to Sophia|Season=summer Day=2 Relationship:Sophia=Married": func(s *Space) Guard {
			return s.Season.Is("summer").And(s.OnWeekday(1)).And(s.Married("Sophia"))
		},
		"in the rain, half of the time|Day=2 Weather=Rain Rain2=true": func(s *Space) Guard { return s.Raining().And(s.Rain2()) },
		"on fall 9, from year 2|Season=fall Day=9 Year=2":             func(s *Space) Guard { return s.OnDate("fall", 9).And(s.Year.Between(2, 100)) },
		"on day 6 of each season, before event 3|Day=6":               func(s *Space) Guard { return s.Day.Between(6, 6).Without(s.Fact("HasSeenEvent", "3")) },
		"on all days but Mondays|Day=2":                               func(s *Space) Guard { return s.OnWeekday(0).Not() },
		"at 6 to 14 hearts with Sam|Hearts:Sam=6":                     func(s *Space) Guard { return s.Hearts("Sam").Between(6, 14) },
		"with the flag a, with the flag b|HasFlag=a,b":                func(s *Space) Guard { return s.Fact("HasFlag", "a").And(s.Fact("HasFlag", "b")) },
		"without the mod Given.Mod|HasMod:Given.Mod=false":            func(s *Space) Guard { return s.HasMod("Given.Mod", true).Not() },
		`when the random pick on line 3 is "b", when the random pick on line 7 is "z"|Random:k=5`: func(s *Space) Guard {
			return s.Draw("k", []string{"a", "b"}, "line 3").At(1).And(s.Draw("k", []string{"x", "y", "z"}, "line 7").At(2))
		},
		`when one of the random picks on line 3 is "b", when one of the random picks on line 3 is "z"|Random:k=5`: func(s *Space) Guard {
			return s.Draw("k", []string{"a", "b"}, "line 3").At(1).And(s.Draw("k", []string{"x", "y", "z"}, "line 3").At(2))
		},
		"living with Krobus|Roommate=Krobus":                      func(s *Space) Guard { return s.Roommate("Krobus") },
		"when Query:{{A/b}} >= 2 is true|Query:{{A/b}} >= 2=true": func(s *Space) Guard { return s.Has(Set{Token: "Query:{{A/b}} >= 2", Kind: Uncomputable}, "true") },
	} {
		s := newSpace(t, false)
		witness := s.Witness(build(s))
		var settings []string
		for _, setting := range witness.Settings {
			settings = append(settings, setting.Name+"="+setting.Value)
		}
		if got := witness.Words + "|" + strings.Join(settings, " "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if build(newSpace(t, true, settings...)) != Always {
			t.Errorf("the settings of %q do not reproduce it", want)
		}
	}
}

func TestPins(t *testing.T) {
	s := newSpace(t, false, "season = FALL", "HasFlag=a", "hasflag=b", "HasFlag:c=false", "Spouse=Penny", "DayOfWeek=friday", "Typo=1")
	for name, holds := range map[string]bool{
		"the season is fixed":        s.Season.Is("fall") == Always,
		"listed flags add up":        s.Fact("HasFlag", "a").And(s.Fact("HasFlag", "b")) == Always,
		"one flag can be ruled out":  s.Fact("HasFlag", "c") == Never,
		"other flags stay open":      s.Fact("HasFlag", "d").Possible() && s.Fact("HasFlag", "d").Not().Possible(),
		"only the spouse is married": s.Married("Penny") == Always && !s.Married("Sam").Possible(),
		"a weekday leaves its dates": s.OnWeekday(4) == Always && s.Day.Between(12, 12).Possible(),
		"unknown names are listed":   strings.Join(s.UnusedPins(), ",") == "Typo",
	} {
		if !holds {
			t.Error(name)
		}
	}
	for weekday, fits := range map[string]bool{"Wednesday": true, "Friday": false} {
		if _, err := ParsePins([]string{"Day=10", "DayOfWeek=" + weekday}); (err == nil) != fits {
			t.Errorf("day 10 as a %s: error %v", weekday, err)
		}
	}
	for _, bad := range []string{"Season", "=x", "Season=autumn", "Day=29", "Hearts=3", "Hearts:Sam=15", "Relationship:Sam=Rival", "HasFlag:a=maybe"} {
		if _, err := ParsePins([]string{bad}); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%s: error %v, want one that names it", bad, err)
		}
	}
}
