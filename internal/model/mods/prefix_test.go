package mods

import "testing"

func TestResembles(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"EastScarp_Village", "Author.EastScarpe.CP"}:       true,
		{"Custom_Millbrook_Inn", "Fernhill.Millbrook"}:      true,
		{"DaleyHouse", "Fernhill.NPCDaley"}:                 true,
		{"SVE_Cellar", "Author.StardewValleyExpandedCP"}:    true,
		{"Fernhill.Millbrook_Inn", "Fernhill.Millbrook.CP"}: true,
		{"Strings/schedules/Lunna", "Author.LunnaCP"}:       true,
		{"Fernhill.Other_Inn", "Fernhill.Millbrook"}:        false,
		{"Salon", "Author.SalonsAndShops"}:                  false,
		{"sam_juggle", "Author.SamsSounds"}:                 false,
		{"Custom_Inn", "Author.CustomFrames"}:               false,
		{"", "Author.Mod"}:                                  false,
	} {
		if got := Resembles(pair[0], pair[1]); got != want {
			t.Errorf("Resembles(%q, %q) = %v", pair[0], pair[1], got)
		}
	}
}
