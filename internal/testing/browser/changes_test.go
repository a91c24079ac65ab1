package browser

import (
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestChangesAreNamedAndCounted(t *testing.T) {
	b := openReport(t, "view=changes", mod("A",
		packtest.Edit("characters/schedules/abigail", `"fall_1": "900 Town 40 66", "fall_2": "900 Town 40 66", "Sun": "900 Town 41 66", "rain2": null`,
			`"TextOperations": [{"Operation": "Append", "Target": ["Entries", "Wed"], "Delimiter": "/", "Value": "2400 Town 42 66"}]`),
		packtest.Edit("Data/animationDescriptions", `"abigail_hop": "1/2/3"`)))
	b.expect(`texts(".glance th")`, "NPC,added,replaced,edited,removed")
	b.expect(`texts(".glance td")`, "Abigail,fall_1 fall_2,Sun,Wed,rain2")
	b.expect(`[texts("#tabs [aria-current] .size"), texts(".heading .size")]`, "6,5 keys,1 key")
	b.click(".glance a", "Abigail")
	b.expect(`texts(".asset summary .badge")`, "2 added,1 replaced,1 edited,1 removed")
	b.expect(`named(".entry", "2400").querySelector("li:last-child .verb").textContent`, "edits a part of it")
}

func TestChangesToLinesAloneAreShownAndWrap(t *testing.T) {
	b := openReport(t, "view=changes", mod("A", packtest.Edit("Strings/schedules/Abigail", `"Sun.000": "`+strings.Repeat("Ha", 600)+`"`)))
	b.expect(`[texts(".asset h3"), texts(".entry .key")]`, "Strings/schedules/Abigail,Sun.000")
	b.expect(`$(".value").scrollWidth <= $(".value").clientWidth && $(".value").offsetHeight > 50`, "true")
}

func TestNamesKeepTheirOwnCapitals(t *testing.T) {
	b := openReport(t, "view=findings&text=goto", mod("A", packtest.NPC("wren"), packtest.Edit("Characters/schedules/wren", `"spring": "900 Town 40 66", "Tue": "GOTO Teu"`)))
	b.expect(`$(".finding h2 span:last-child").textContent.split(" ")[0]`, "wren's")
	b.expect(`$(".finding dd").textContent.split(" ")[0]`, "The")
}
