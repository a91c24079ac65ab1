package gamequery

import (
	"slices"
	"testing"
)

func TestClausesAndTheirPlaces(t *testing.T) {
	const text = ` !player_hearts Host "Mr. Qi" 4,, ANY "YEAR 2, SESON fall" TRUE`
	query := Parse(text)
	if len(query) != 2 || !query[0].Negated || query[0].Keyword != "PLAYER_HEARTS" || !slices.Equal(query[0].Texts(0), []string{"Mr. Qi", "4"}) {
		t.Fatalf("read as %+v", query)
	}
	if low, high := query[0].Bounds(1); low != 4 || high < 1000 {
		t.Errorf("bounds %d to %d", low, high)
	}
	if _, asks := query.Asks("YEAR"); !asks || len(query[1].Alternatives) != 2 {
		t.Errorf("ANY is read as %+v", query[1])
	}
	if at := query.Faults()[0].Fault.At; text[at.Start:at.End] != "SESON" {
		t.Errorf("the fault is placed at %q", text[at.Start:at.End])
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]Fault{
		"PLAYER_HAS_SEEN_EVNT Any 1":       {Kind: MisspeltName, Meant: "PLAYER_HAS_SEEN_EVENT"},
		"!HasSeenEvent 1":                  {Kind: MisspeltName, Meant: "PLAYER_HAS_SEEN_EVENT", IsToken: true},
		"HAS_MAIL Any x":                   {Kind: MisspeltName, Meant: "PLAYER_HAS_MAIL"},
		"DaysPlayed 5":                     {Kind: MisspeltName, Meant: "DAYS_PLAYED"},
		"DAY 5":                            {Kind: MisspeltName, Meant: "DAY_OF_MONTH", IsToken: true},
		"Some.Mod_SEASON fall":             {Kind: UnknownName},
		"MOON_IS_FULL":                     {Kind: UnknownName},
		"PLAYER_HAS_MAIL ccVault":          {Kind: TooFewArguments, Needs: 2},
		"PLAYER_HAS_MAIL ccVault Received": {Kind: NoPlayer, Needs: 2},
		"YEAR two":                         {Kind: BadArgument, Wanted: number.wanted},
		"SEASON autumn":                    {Kind: BadArgument, Wanted: season.wanted},
		"PLAYER_NPC_RELATIONSHIP Current Sam Spouse": {Kind: BadArgument, Wanted: relationship.wanted},
	} {
		faulty := Parse(text).Faults()
		if len(faulty) != 1 {
			t.Errorf("%s: %d faults", text, len(faulty))
			continue
		}
		got := *faulty[0].Fault
		if got.At = (Word{}); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
	for _, text := range []string{
		"", " , ", "true", "DAY_OF_MONTH 1 even", "DAY_OF_WEEK Mon friday", "SEASON_DAY fall 3 winter 4", "PLAYER_BASE_LUCK_LEVEL 12345 1",
		`ANY "ANY \"YEAR 2\" \"SEASON fall\"" FALSE`,
	} {
		if faulty := Parse(text).Faults(); faulty != nil {
			t.Errorf("%s: %+v", text, faulty[0].Fault)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`"`, `!`, `ANY "\"`, `"" ""`, `ANY "ANY \"!\""`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range Parse(text).Faults() {
			if at := c.Fault.At; at.Start < 0 || at.Start > at.End || at.End > len(text) {
				t.Errorf("a fault at %d to %d", at.Start, at.End)
			}
		}
	})
}
