package typo

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	names := []string{
		"Town", "Saloon", "Tue", "Mon", "Sun", "fall_Wed", "Custom_SusanHouse", "Author.Mod_Hut", "haley_sleep",
		"scarlett_farm1", "summer_4", "Maps/Custom_Barn", "Beach", "Bench", "ScienceHouse",
	}
	for word, want := range map[string]string{
		"town":             "Town",
		"Haley_Sleep":      "haley_sleep",
		"SusanHouse":       "Custom_SusanHouse",
		"Custom_Saloon":    "Saloon",
		"Hut":              "Author.Mod_Hut",
		"Salon":            "Saloon",
		"Tonw":             "Town",
		"Teu":              "Tue",
		"sumer_4":          "summer_4",
		"SceinceHose":      "ScienceHouse",
		"Town":             "",
		"":                 "",
		"Son":              "",
		"Wed":              "",
		"Betch":            "",
		"summer_5":         "",
		"scarlett_farm2":   "",
		"haley_sweat":      "",
		"Maps/Custom_Yard": "",
		"Author.Mod_Hat":   "",
	} {
		for range 2 {
			if got, ok := Nearest(word, names); got != want || ok != (want != "") {
				t.Errorf("Nearest(%q) = %q, %v, want %q", word, got, ok, want)
			}
			slices.Reverse(names)
		}
	}
}

func TestClosest(t *testing.T) {
	names := []string{"Sebastian", "Sam", "Pam", "Abigail", "Sam"}
	if got, want := Closest("xam", names, 2), []string{"Pam", "Sam"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Closest("abigial", names, 9); len(got) != 4 || got[0] != "Abigail" {
		t.Errorf("got %q, want all four with Abigail first", got)
	}
}
