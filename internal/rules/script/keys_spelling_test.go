package script

import (
	"strings"
	"testing"

	"schedlint/internal/check"
	"schedlint/internal/game"
	"schedlint/internal/model/merge"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

func TestAdviseOnKey(t *testing.T) {
	mods := packtest.Mods(t, packtest.Pack{ID: "Test.Wren", Changes: []string{packtest.NPC("Wren")}})
	p := check.Run(check.Input{Input: merge.Input{Mods: mods, Game: game.Builtin(schedule.V16)}}, nil)
	wren := p.Cast.NPC("Wren")
	for key, meant := range map[string]string{
		"Tuesday": "Tue", "Thurs": "Thu", "Teu": "Tue", "Wen": "Wed", "Wednsday": "Wed", "sumer_4": "summer_4", "autumn": "fall",
		"summer 4": "summer_4", "summer4": "summer_4", "summer_04": "summer_4", "Mon_winter": "winter_Mon", "Fri6": "Fri_6", "winterSat": "winter_Sat",
		"marriag_Sun": "marriage_Sun", "married_fall_3": "marriage_fall_3", "spring ": "spring", "rainy": "rain", "rian": "rain", "rain_2": "rain2",
		"Green_Rain": "GreenRain", "defaul": "default", "JojaMart_Replacment": "JojaMart_Replacement",
		"DessertFestival_2": "DesertFestival_2", "marriage_DesertFestival2": "marriage_DesertFestival_2", "EggFestival": "spring_13",
	} {
		if got := adviseOnKey(p, wren, key); got.meant != meant {
			t.Errorf("%q: got %+v, want %q", key, got, meant)
		}
	}
	for key, help := range map[string]string{
		"spring_1_2": `write "1_2"`, "marriage_summer": "married NPC", "marriage": "married NPC", "marriage_rain": "married NPC", "rain_6": "only keys for rain",
		"summer_29": "1 to 28", "Mon_Wed": "one weekday", "NightMarket_15": "from 1 to 3", "marriageJob": "Penny", "Mon_15": "1 to 14", "fall_spring_6": "one season",
	} {
		if got := adviseOnKey(p, wren, key); got.meant != "" || !strings.Contains(got.help, help) {
			t.Errorf("%q: got %+v, want help with %q", key, got, help)
		}
	}
	for _, key := range []string{"", "_", "market", "Sun_normal", "Remainder_Fri", "EOF", "Other.Mod_Fair_1", "bed", "é"} {
		if got := adviseOnKey(p, wren, key); got != (keyAdvice{}) {
			t.Errorf("%q: got %+v, want no advice", key, got)
		}
	}
}
