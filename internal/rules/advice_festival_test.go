package rules_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestFollowingFestivalAdvice(t *testing.T) {
	const setUp, even = packtest.SetUpList, packtest.EvenList
	eggs := func(key, entries string) string { return packtest.List("spring13", key, entries) }
	wren := func(changes ...string) ruletest.Case {
		return ruletest.Case{Schedule: ruletest.WrensDay, Changes: changes}
	}
	beside := func(c ruletest.Case, changes ...string) ruletest.Case {
		c.Others = []packtest.Pack{{ID: "Test.Zed", Changes: changes}}
		return c
	}
	odd, evenYears := eggs(setUp, "Wren 27 63 up"), eggs(even, "Wren 27 63 up")
	followAdvice(t, []advice{
		{"malformed-festival-entry", `"Wren 27 63 down"`, wren(eggs(setUp, "Wren 27 63«¦ down»"))},
		{"unknown-festival-npc", `write "Wren"`, wren(eggs(setUp, "«wren¦Wren» 27 63 up"))},
		{"misspelt-festival-key", `write "` + setUp + `"`, wren(eggs("Set-«u¦U»p_additionalCharacters", "Wren 27 63 up"))},
		{"joined-festival-entries", `"Delimiter": "/"`, wren(packtest.Operate("spring13",
			`"Operation": "Append", "Target": ["Entries", "`+setUp+`"], "Value": "Wren 27 63 up"«¦, "Delimiter": "/"»`))},
		{"festival-year-gap", `"` + even + `" too`, beside(wren(odd, "«¦"+evenYears+"»"), eggs(even, "Emily 1 1 up"))},
		{"replaced-festival-list", `"Append"`, beside(wren(odd),
			"«"+packtest.Edit("Data/Festivals/spring13", `"`+setUp+`": "Emily 1 1 up"`)+"¦"+eggs(setUp, "Emily 1 1 up")+"»")},
		{"festival-overlap", "move Wren to 26 65,", wren(eggs(setUp, "Wren «27¦26» 65 up"), evenYears)},
		{"dropped-festival-index", `add "FestivalVanillaActorIndex": 7`, wren(packtest.Edit("Data/Characters",
			`"Evelyn": { "Home": [{ "Id": "Default", "Location": "JoshHouse", "Tile": { "X": 2, "Y": 17 } }]«¦, "FestivalVanillaActorIndex": 7» }`))},
		{"no-festival-line", `add the key "Wren"`, wren(odd, "«¦"+packtest.Edit("Data/Festivals/spring13", `"Wren": "Hello."`)+"»")},
	})
}
