package rules_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestAdviceOnVillagers(t *testing.T) {
	set := func(members string) string {
		return packtest.Edit("Data/Characters", members, `"TargetField": ["Wren"]`)
	}
	added := func(patch string) string { return "«¦" + patch + "»" }
	with := func(changes ...string) ruletest.Case {
		return withFile(spring("900 Town 40 66 2/1800 Town 30 66 2", changes...), "art.png", "image")
	}
	spouse := func(key string, changes ...string) ruletest.Case {
		return withKey(key, append(changes, set(`"CanBeRomanced": true`))...)
	}
	const (
		inTown  = `"Location": "Town", "Tile": { "X": 30, "Y": 66 }`
		plain   = `{ "Id": "a", ` + inTown + ` }`
		moved   = `{ "Id": "b", "Condition": "YEAR 2", "Location": "Town", "Tile": { "X": 31, "Y": 66 } }`
		ivo     = "Characters/schedules/Ivo"
		after   = `"When": { "HasSeenEvent": "191393" }`
		untilIf = `«` + after + `¦"LogName": "always"»`
	)
	bird, addIvo := set(`"TextureName": "Bird"`), packtest.Edit("Data/Characters", `"Ivo": { "TextureName": "Leah", "Home": [`+plain+`] }`)
	day := func(c ruletest.Case) ruletest.Case { return withFile(c, "day.json", `{ `+ruletest.WrensDay+` }`) }
	followAdvice(t, []advice{
		{"missing-portrait", `the Target "Portraits/Bird"`, with(bird, packtest.Load("Characters/Bird", "art.png"), added(packtest.Load("Portraits/Bird", "art.png")))},
		{"missing-portrait", `did you mean "Test.Wren_Bird"`, with(set(`"TextureName": "«¦Test.Wren_»Bird"`), packtest.Load("Characters/{{ModId}}_Bird, Portraits/{{ModId}}_Bird", "art.png"))},
		{"missing-sprite", `the Target "Characters/Bird"`, with(bird, packtest.Load("Portraits/Bird", "art.png"), added(packtest.Load("Characters/Bird", "art.png")))},
		{"art-left-out", "git lfs pull", withFile(with(bird, packtest.Load("Portraits/Bird, Characters/Bird", "art.png")), "art.png", "«version https://git-lfs¦image»")},
		{"missing-home", `add "Location"`, with(set(`"Home": [{ "Id": "a", «¦"Location": "Town", »"Tile": { "X": 30, "Y": 66 } }]`))},
		{"missing-home", "add one to the entry", with(set(`"Home": [«¦` + plain + `»]`))},
		{"missing-home", "add a last home", with(set(`"Home": [` + moved + `«¦, ` + plain + `»]`))},
		{"home-never-chosen", "last", with(set(`"Home": [«` + plain + `, ` + moved + `¦` + moved + `, ` + plain + `»]`))},
		{"home-never-chosen", "MoveEntries", with(packtest.Edit("Data/Characters", `"b": `+moved,
			`"TargetField": ["Wren", "Home"]«¦, "MoveEntries": [{ "ID": "b", "ToPosition": "Top" }]»`))},
		{"home-by-date", `"0 Town 31 66"`, withKey(`"winter": "«¦0 Town 31 66/»900 Town 40 66 2"`,
			set(`"Home": [«{ "Id": "b", "Condition": "SEASON winter", "Location": "Town", "Tile": { "X": 31, "Y": 66 } }, ¦»`+plain+`]`))},
		{"invalid-query", "did you mean SEASON", with(set(`"UnlockConditions": "«SESON¦SEASON» fall"`))},
		{"invalid-query", "PLAYER_HAS_MAIL Any", with(set(`"UnlockConditions": "PLAYER_HAS_MAIL «¦Any »ccVault"`))},
		{"invalid-query", "with a player", with(set(`"UnlockConditions": "«HasFlag¦PLAYER_HAS_MAIL Any» ccVault"`))},
		{"invalid-query", "write Host before Sam", with(set(`"CanSocialize": "PLAYER_HEARTS «Sam Host¦Host Sam» 4"`))},
		{"no-schedule", "add a Load patch", day(with(addIvo, added(packtest.Load(ivo, "day.json"))))},
		{"days-without-key", `add a "spring" key`, wren(`"Mon": ` + ruletest.InTown + `«¦, "spring": "0 Town 30 66 2"»`)},
		{"days-without-key", "with no When", wren(`"rain": `+ruletest.InTown+`«¦, `+ruletest.WrensDay+`»`,
			ruletest.Wrens(`"spring": `+ruletest.OnBeach, packtest.When(`"Season": "summer"`)))},
		{"festival-shop-without-schedule", "holds just {}", with(addIvo, added(packtest.Load(ivo, "blank.json")),
			packtest.Edit("Data/Shops", `"DesertFestival_Ivo": { "Owners": [{ "Id": "Ivo", "Name": "Ivo" }] }`))},
		{"schedule-loaded-in-play", "remove this patch's When", day(with(addIvo, packtest.Load(ivo, "day.json", untilIf)))},
		{"location-added-in-play", "remove the When", withFile(withFile(with(
			packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut" } }`, untilIf), packtest.Load("Maps/Hut", "hut.tmx"),
			ruletest.Wrens(`"Mon": "0 Hut 1 1 2/900 Hut 2 1 2"`, after)), "hut.tmx", packtest.Map(".... .... ....")), "sheet.png", "image")},
		{"sleep-animation-name", `to "wren_sleep"`, ruletest.Case{
			Schedule: `"spring": ` + ruletest.AboutTown + `, "Mon": "900 Town 40 66 2/2200 bed"`, Changes: ruletest.Animations(`"«Wren¦wren»_sleep": "1/1/1"`),
		}},
		{"sleep-intro-frames", "keep one frame", with(set(`"CanBeRomanced": true`), animation(`"wren_sleep": "«1 2¦1»/1/1"`))},
		{"bed-away-from-home", `end "spring" with a stop`, wren(`"Mon": "900 Town 40 66 2/2200 bed", "spring": "900 Saloon 17 21 0«¦/2200 Town 30 66 2»"`)},
		{"dropped-at-time-zero", "a stop at 610", spring("0 Town 30 66 2«¦/610 Town 30 66 2» square_3_3/900 Town 40 66 2")},
		{"mail-is-no-flag", "use a mail flag", withKey(`"Sun": "MAIL «IsCommunityCenterComplete¦ccIsComplete»/GOTO spring/900 Town 41 66 2"`)},
		{"mail-is-no-flag", "mailReceived 77", withKey(`"Sun": "MAIL 77/GOTO spring/900 Town 41 66 2"`,
			packtest.Edit("Data/Events/Town", `"77/t 600 900": "«¦mailReceived 77/»end"`))},
		{"line-only-for-spouse", "without the word", spring(`900 Town 40 66 2 \"Strings\\schedules\\Wren:«marriage¦wedding»\"`, lines(`"«marriage¦wedding»": "Hm."`))},
		{"missing-spouse-line", "to Characters/Dialogue/MarriageDialogue", spouse(`"marriage_Mon": "900 Town 40 66 2/1500 bed"`,
			added(packtest.Edit("Characters/Dialogue/MarriageDialogue", `"funLeave_Wren": "Bye.", "funReturn_Wren": "Hello."`)))},
		{"missing-dialogue-key", `"Relationship:Wren": "Married"`, spouse(`"Fri": "900 Town 40 66 2 `+sayHello+`"`, helloLine,
			packtest.Edit(ruletest.WrenLines, `"hello": null`, packtest.When(`«"Spouse": "Wren"¦"Relationship:Wren": "Married"»`)))},
		{"spouse-stays-out", `"1500 bed"`, spouse(`"marriage_fall_3": "900 Town 40 66 2/1500 «BusStop 10 23 3¦bed»"`)},
		{"spouse-stays-out", `"2200 bed"`, spouse(`"marriage_fall_3": "900 Town 40 66 2«¦/2200 bed»"`)},
		{"spouse-script-dropped", "191393", spouse(`"Mon": `+ruletest.OnBeach,
			ruletest.Wrens(`"marriage_fall_3": "900 CommunityCenter 32 14 2/1500 bed"`, `«"LogName": "always"¦`+after+`»`))},
		{"spouse-script-dropped", "JojaMart_Replacement", spouse(`"marriage_fall_3": "900 JojaMart 13 26 2/1500 bed"«¦, "JojaMart_Replacement": "Town 40 66 2"»`)},
		{"festival-key-without-twin", `"marriage_SquidFest"`, spouse(`"marriage_NightMarket": "900 Town 40 66 2/1500 bed", "SquidFest": ` + ruletest.OnBeach +
			`«¦, "marriage_SquidFest": "900 Beach 36 14 2/1500 bed"»`)},
		{"missing-spouse-map", `write "Maps/Nest" there`, withFile(withFile(with(set(`"CanBeRomanced": true, "SpousePatio": { "MapAsset": "Nest" }`),
			packtest.Load("«¦Maps/»Nest", "nest.tmx")), "nest.tmx", packtest.Map("..")), "sheet.png", "image")},
	})
}
