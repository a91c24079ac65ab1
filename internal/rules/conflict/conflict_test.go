package conflict_test

import (
	"fmt"
	"slices"
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func mod(id string, changes ...string) packtest.Pack { return packtest.Pack{ID: id, Changes: changes} }

func needing(id string, required bool, pack packtest.Pack) packtest.Pack {
	pack.Manifest = fmt.Sprintf(`"Dependencies": [{ "UniqueID": %q, "IsRequired": %t }]`, id, required)
	return pack
}

// loader is a pack that loads a file with these entries.
func loader(id, target, entries string, fields ...string) packtest.Pack {
	pack := mod(id, packtest.Load(target, "file.json", fields...))
	pack.Files = map[string]string{"file.json": "{ " + entries + " }"}
	return pack
}

func dataPatch(target, body string) string {
	return fmt.Sprintf(`{ "Action": "EditData", "Target": %q, %s }`, target, body)
}

func appending(target, key, stop string) string {
	return dataPatch(target, fmt.Sprintf(`"TextOperations": [{ "Operation": "Append", "Target": ["Entries", %q], "Value": %s, "Delimiter": "/" }]`, key, stop))
}

func settingField(target, key, stop string, index int) string {
	return dataPatch(target, fmt.Sprintf(`"Fields": { %q: { "%d": %s } }`, key, index, stop))
}

func pair(a, b string) []packtest.Pack { return []packtest.Pack{mod("A", a), mod("B", b)} }

func isConflictOrError(f *diag.Finding) bool { return result.IsConflict(f) || f.Severity == diag.Error }

// runConflicts runs cases in a world that has Wren, and looks only at the conflicts and errors.
func runConflicts(t *testing.T, cases []ruletest.Case) {
	t.Helper()
	for i := range cases {
		if cases[i].Schedule == "" {
			cases[i].Schedule = ruletest.WrensDay
		}
		cases[i].First.ID, cases[i].Only = "0.Wren", isConflictOrError
	}
	ruletest.RunCases(t, cases)
}

func TestSameKey(t *testing.T) {
	beach, forest := `"fall_9": `+ruletest.OnBeach, `"fall_9": `+ruletest.InForest
	warning, note := []string{"warning conflict-same-key fall_9"}, []string{"note conflict-same-key fall_9"}
	when := packtest.When
	tokens := mod("B", ruletest.Wrens(`"fall_9": "900 {{Spot}} 2"`))
	tokens.Root = `"DynamicTokens": [{ "Name": "Spot", "Value": "Beach 36 14" }]`
	runConflicts(t, []ruletest.Case{
		{Name: "folder order", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(forest)), Want: warning,
			Says: []string{`B overwrites Wren's "fall_9" schedule from A`, "only by the order of the mods' folders", "always lost", "Windows and Linux", "on fall 9"}},
		{Name: "priority", Others: pair(ruletest.Wrens(beach, `"Priority": "Late"`), ruletest.Wrens(forest)), Want: warning, Says: []string{"A overwrites", "higher priority"}},
		{Name: "sometimes", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(forest, when(`"HasFlag": "x"`))), Want: warning, Says: []string{"sometimes lost"}},
		{Name: "on all of the key's days", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(forest, when(`"Season": "fall"`))), Want: warning, Says: []string{"always lost"}},
		{Name: "on none of the key's days", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(forest, when(`"Season": "winter"`))), Want: note, Says: []string{"none yet"}},
		{Name: "dependency", Others: []packtest.Pack{needing("B", false, mod("A", ruletest.Wrens(beach))), mod("B", ruletest.Wrens(forest))}, Want: note, Says: []string{"A overwrites", "a dependency"}},
		{Name: "the loser's dependency", Others: []packtest.Pack{mod("A", ruletest.Wrens(beach, `"Priority": "Late"`)), needing("A", true, mod("B", ruletest.Wrens(forest)))}, Want: warning},
		{Name: "named in HasMod", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(forest, when(`"HasMod": "a"`))), Want: note},
		{Name: "only the loser is checked", Others: []packtest.Pack{mod("A", ruletest.Wrens(beach))}, With: []packtest.Pack{mod("B", ruletest.Wrens(forest))}, Want: warning},
		{Name: "neither is checked", With: pair(ruletest.Wrens(beach), ruletest.Wrens(forest))},
		{Name: "removal", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(`"fall_9": null`)), Want: warning, Says: []string{"B removes"}},
		{Name: "a key that only code reads", Others: pair(ruletest.Wrens(`"GIRemainder": `+ruletest.OnBeach), ruletest.Wrens(`"GIRemainder": `+ruletest.InForest)), Want: []string{"warning conflict-same-key GIRemainder"}},
		{Name: "many keys, one finding", Others: pair(ruletest.Wrens(beach+`, "fall_10": `+ruletest.OnBeach), ruletest.Wrens(forest+`, "fall_10": `+ruletest.InForest)), Want: warning, Says: []string{`"fall_9" and "fall_10" schedules`}},

		{Name: "seasons", Others: pair(ruletest.Wrens(beach, when(`"Season": "fall"`)), ruletest.Wrens(forest, when(`"Season": "winter"`)))},
		{Name: "a day against a weekday", Others: pair(ruletest.Wrens(beach, when(`"Day": "9"`)), ruletest.Wrens(forest, when(`"DayOfWeek": "Monday"`)))},
		{Name: "heart ranges", Others: pair(ruletest.Wrens(beach, when(`"Hearts:Wren": "{{Range: 0, 5}}"`)), ruletest.Wrens(forest, when(`"Hearts:Wren": "{{Range: 6, 14}}"`)))},
		{Name: "HasMod guard", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(forest, when(`"HasMod |contains=A": false`)))},
		{Name: "equal after tokens", Others: []packtest.Pack{mod("A", ruletest.Wrens(beach)), tokens}},
		{Name: "equal but for spaces", Others: pair(ruletest.Wrens(beach), ruletest.Wrens(`"fall_9": " 900  Beach 36 14 2/"`))},
		{Name: "one pack overrides itself", Others: []packtest.Pack{mod("A", ruletest.Wrens(beach), ruletest.Wrens(forest))}},
		{Name: "the loser's last word is the same", Others: []packtest.Pack{mod("A", ruletest.Wrens(beach), ruletest.Wrens(forest)), mod("B", ruletest.Wrens(forest))}},
		{Name: "the base game", Others: []packtest.Pack{mod("A", packtest.Edit(ruletest.Abigails, `"Wed": `+ruletest.OnBeach))}},
	})
}

func TestSameKeyInPart(t *testing.T) {
	const day, late, later = `"fall_9": "900 Beach 36 14 2/1200 Town 40 66 2"`, `"1800 Town 30 66 2"`, `"1900 Town 40 66 2"`
	runConflicts(t, []ruletest.Case{
		{Name: "append", Others: pair(ruletest.Wrens(day), appending(ruletest.WrenSchedule, "fall_9", late))},
		{Name: "append, then overwrite", Others: pair(appending(ruletest.WrenSchedule, "spring", late), ruletest.Wrens(`"spring": `+ruletest.InTown, `"Priority": "Late"`)),
			Want: []string{"warning conflict-same-key spring"}},
		{Name: "overwritten with the stop in it", Others: pair(appending(ruletest.WrenSchedule, "fall_9", late), ruletest.Wrens(`"fall_9": "900 Beach 36 14 2/1800 Town 30 66 2/1900 Town 40 66 2"`))},
		{Name: "a field of another's script", Others: pair(ruletest.Wrens(day), settingField(ruletest.WrenSchedule, "fall_9", late, 1)), Want: []string{"warning conflict-same-key 1"}, Says: []string{"B changes part of"}},
		{Name: "a field set to what it is", Others: pair(ruletest.Wrens(day), settingField(ruletest.WrenSchedule, "fall_9", ruletest.OnBeach, 0))},
		{Name: "one field of the game's script", Others: pair(settingField(ruletest.Abigails, "Wed", late, 1), settingField(ruletest.Abigails, "Wed", later, 1)),
			Want: []string{"warning conflict-same-key 1", "unverified base-text Abigail Wed"}},
		{Name: "two fields of the game's script", Others: pair(settingField(ruletest.Abigails, "Wed", late, 1), settingField(ruletest.Abigails, "Wed", later, 2)), Want: []string{"unverified base-text Abigail Wed"}},
		{Name: "one field, one value", Others: pair(settingField(ruletest.Abigails, "Wed", late, 1), settingField(ruletest.Abigails, "Wed", late, 1)), Want: []string{"unverified base-text Abigail Wed"}},
	})
}

func TestSameLineOrAnimation(t *testing.T) {
	const animations, strings = "Data/animationDescriptions", "Strings/StringsFromCSFiles"
	line := func(text string) string { return packtest.Edit(ruletest.WrenLines, `"hello": "`+text+`"`) }
	translated := func(id, text string) packtest.Pack {
		pack := mod(id, line("{{i18n:hello}}"))
		pack.Files = map[string]string{"i18n/default.json": `{ "hello": "` + text + `" }`}
		return pack
	}
	elsewhere := pair(packtest.Edit(strings, `"wren": "Hi."`), packtest.Edit(strings, `"wren": "Bye."`))
	runConflicts(t, []ruletest.Case{
		{Name: "line", Others: pair(line("Hi."), line("Bye.")), Want: []string{"warning conflict-same-key hello"}, Says: []string{`Wren's line "hello"`}},
		{Name: "one token, two texts", Others: []packtest.Pack{translated("A", "Hi."), translated("B", "Bye.")}, Want: []string{"warning conflict-same-key hello"}},
		{Name: "a token and its text", Others: []packtest.Pack{translated("A", "Hi."), mod("B", line("Hi."))}},
		{Name: "a token that we cannot compute", Others: pair(line("Hi, Sam."), line("Hi, {{PlayerName}}.")), Want: []string{"unverified computed-value hello"}},
		{Name: "text that no stop uses", Others: elsewhere},
		{Name: "text that a stop uses", Schedule: `"spring": "900 Town 40 66 2 \"Strings\\StringsFromCSFiles:wren\""`, Others: elsewhere, Want: []string{"warning conflict-same-key wren"}},
		{Name: "animation", Schedule: `"spring": "900 Town 40 66 2 wren_read"`, Want: []string{"warning conflict-same-key wren_read"}, Says: []string{`Wren's animation "wren_read"`},
			Others: pair(packtest.Edit(animations, `"wren_read": "1/1/1"`), packtest.Edit(animations, `"wren_read": "2/2/2"`))},
	})
}

func TestHiddenKey(t *testing.T) {
	inFall := packtest.When(`"Season": "fall"`)
	preferred := ruletest.Wrens(`"fall_Wed": ` + ruletest.InForest)
	runConflicts(t, []ruletest.Case{
		{Name: "partly", Others: pair(ruletest.Wrens(`"Wed": `+ruletest.OnBeach), preferred), Schedule: `"winter_1": ` + ruletest.InTown, Want: []string{"note conflict-hidden-key Wed"},
			Says: []string{`loses some of its days, because B adds "fall_Wed"`, "Wednesdays in fall"}},
		{Name: "wholly", Others: pair(ruletest.Wrens(`"Wed": `+ruletest.OnBeach, inFall), preferred), Schedule: `"winter_1": ` + ruletest.InTown, Want: []string{"warning conflict-hidden-key Wed"}, Says: []string{"is never used"}},
		{Name: "on purpose", Others: []packtest.Pack{mod("A", ruletest.Wrens(`"Wed": `+ruletest.OnBeach, inFall)), needing("A", false, mod("B", preferred))}, Schedule: `"winter_1": ` + ruletest.InTown, Want: []string{"note conflict-hidden-key Wed"}},
		{Name: "only the preferred key is checked", Others: []packtest.Pack{mod("B", preferred)}, With: []packtest.Pack{mod("A", ruletest.Wrens(`"Wed": `+ruletest.OnBeach, inFall))}, Want: []string{"warning conflict-hidden-key fall_Wed"}},
		{Name: "spring as a fallback", Others: []packtest.Pack{mod("B", preferred)}},
		{Name: "spring in spring", Others: []packtest.Pack{mod("B", ruletest.Wrens(`"spring_9": `+ruletest.InForest))}, Want: []string{"note conflict-hidden-key spring"}},
		{Name: "other days", Others: pair(ruletest.Wrens(`"fall_Thu": `+ruletest.OnBeach), preferred)},
		{Name: "the preferred key leads back", Others: pair(ruletest.Wrens(`"Wed": `+ruletest.OnBeach, inFall), ruletest.Wrens(`"fall_Wed": "GOTO Wed"`))},
		{Name: "the game has that key too", Others: pair(packtest.Edit(ruletest.Abigails, `"Wed": `+ruletest.OnBeach), packtest.Edit(ruletest.Abigails, `"rain": `+ruletest.InForest))},
	})
}

func TestCompetingLoads(t *testing.T) {
	const sandys = "Characters/schedules/Sandy"
	load := func(id, entries, priority string) packtest.Pack {
		return loader(id, sandys, entries, `"Priority": "`+priority+`"`)
	}
	const one, other = `"fall_15": "900 Desert 20 40 2"`, `"fall_15": "900 Desert 21 40 2"`
	relying := load("A", `"market": "900 Desert 20 40 2"`, "Low")
	relying.Changes = append(relying.Changes, packtest.Edit(sandys, `"fall_15": "GOTO market"`))
	cancelled := load("A", `"market": "900 Desert 20 40 2"`, "Exclusive")
	cancelled.Changes = append(cancelled.Changes, relying.Changes[1])
	discarded := []string{"warning conflict-discarded-load " + sandys}
	runConflicts(t, []ruletest.Case{
		{Name: "exclusive", Others: []packtest.Pack{loader("A", sandys, one), loader("B", sandys, one)}, Want: []string{"error conflict-exclusive-load " + sandys}},
		{Name: "exclusive, and what follows from it", Others: []packtest.Pack{cancelled, loader("B", sandys, "")}, Want: []string{"error conflict-exclusive-load " + sandys}},
		{Name: "exclusive in two seasons", Others: []packtest.Pack{loader("A", sandys, one, packtest.When(`"Season": "fall"`)), loader("B", sandys, "", packtest.When(`"Season": "winter"`))}},
		{Name: "equal priority", Others: []packtest.Pack{load("A", one, "Low"), load("B", other, "Low")}, Want: discarded, Says: []string{"B loads", "folders", `A always loses Sandy's "fall_15" schedule`}},
		{Name: "higher priority", Others: []packtest.Pack{load("A", one, "High"), load("B", other, "Medium")}, Want: discarded, Says: []string{"A loads", "higher priority"}},
		{Name: "equal files", Others: []packtest.Pack{load("A", one, "Medium"), load("B", one, "Medium")}},
		{Name: "a blank file", Others: []packtest.Pack{load("A", "", "Medium"), load("B", one, "Medium")}},
		{Name: "Low gives way", Others: []packtest.Pack{load("A", one, "Low"), loader("B", sandys, other)}},
		{Name: "Low gives way, but is relied on", Others: []packtest.Pack{relying, loader("B", sandys, `"spring": "900 Desert 21 40 2"`)},
			Want: []string{"error conflict-in-combination market"}, Says: []string{`B loads a file without the key "market"`}},
		{Name: "a Load without what an edit needs", Others: []packtest.Pack{mod("A", settingField(ruletest.Abigails, "Wed", ruletest.OnBeach, 0)), loader("B", ruletest.Abigails, ruletest.WrensDay)},
			Want: []string{"error conflict-in-combination Wed"}, Says: []string{"which a patch in A needs"}},
		{Name: "a Load without what an edit adds to", Others: []packtest.Pack{mod("A", appending(ruletest.Abigails, "Wed", ruletest.OnBeach)), loader("B", ruletest.Abigails, ruletest.WrensDay)},
			Want: []string{"warning conflict-in-combination Wed", "note conflict-hidden-key spring"}, Says: []string{"becomes the whole of"}},
		{Name: "edits of an asset whose Loads cancel", Want: []string{"error conflict-exclusive-load " + ruletest.WrenSchedule},
			Others: []packtest.Pack{mod("A", packtest.Load(ruletest.WrenSchedule, "blank.json"), ruletest.Wrens(`"spring": `+ruletest.OnBeach))}},
		{Name: "an edit of a loaded key", Others: []packtest.Pack{mod("A", packtest.Edit(sandys, one)), loader("B", sandys, other)},
			Want: []string{"warning conflict-same-key fall_15"}, Says: []string{"edits apply after every Load"}},
	})
}

func TestFaultsInCombination(t *testing.T) {
	const animations = "Data/animationDescriptions"
	jumping := ruletest.WrensDay + `, "Mon": "GOTO market", "market": ` + ruletest.OnBeach
	user := mod("A", ruletest.Wrens(`"fall_9": "GOTO market", "market": `+ruletest.OnBeach))
	remover := mod("B", ruletest.Wrens(`"market": null`))
	runConflicts(t, []ruletest.Case{
		{Name: "GOTO target", Schedule: jumping, Others: []packtest.Pack{remover}, Want: []string{"error conflict-in-combination market"}, Says: []string{`B removes the key "market"`}},
		{Name: "only the remover is checked", Others: []packtest.Pack{remover}, With: []packtest.Pack{user}, Want: []string{"error conflict-in-combination market"}, Says: []string{"HasMod |contains=A"}},
		{Name: "neither is checked", With: []packtest.Pack{user, remover}},
		{Name: "line", Schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:hi\""`, Changes: []string{packtest.Edit(ruletest.WrenLines, `"hi": "Hi."`)},
			Others: []packtest.Pack{mod("B", packtest.Edit(ruletest.WrenLines, `"hi": null`))}, Want: []string{"error conflict-in-combination hi"}},
		{Name: "animation", Schedule: `"spring": "900 Town 40 66 2 wren_read"`, Changes: []string{packtest.Edit(animations, `"wren_read": "1/1/1"`)},
			Others: []packtest.Pack{mod("B", packtest.Edit(animations, `"wren_read": null`))}, Want: []string{"error conflict-in-combination wren_read"}},
		{Name: "colliding stops", Others: pair(appending(ruletest.WrenSchedule, "spring", `"1800 Town 30 66 2"`), appending(ruletest.WrenSchedule, "spring", `"1800 Town 41 66 2"`)),
			Want: []string{"error conflict-in-combination 1800"}, Says: []string{"with both B and A"}},
		{Name: "a removed NPC is a warning, as an unknown one is", Others: []packtest.Pack{mod("B", packtest.Edit(ruletest.NPCsAsset, `"Wren": null`))},
			Want: []string{"warning conflict-in-combination " + ruletest.WrenSchedule}},
	})
}

func TestSameNPC(t *testing.T) {
	const looks = `"TextureName": "Leah", `
	home := func(x int) string {
		return fmt.Sprintf(`"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": %d, "Y": 66 } }]`, x)
	}
	whole := func(npc, members string) string {
		return packtest.Edit(ruletest.NPCsAsset, `"`+npc+`": { `+members+` }`)
	}
	fields := func(npc, members string) string {
		return dataPatch(ruletest.NPCsAsset, `"Fields": { "`+npc+`": { `+members+` } }`)
	}
	only := func(change string) []packtest.Pack { return []packtest.Pack{mod("B", change)} }
	const abigailsHome = `"Home": [{ "Id": "Default", "Location": "SeedShop", "Tile": { "X": 1, "Y": 9 } }]`
	runConflicts(t, []ruletest.Case{
		{Name: "one name, two NPCs", Others: only(whole("Wren", looks+home(40))), Want: []string{"warning conflict-same-npc Wren"}, Says: []string{`B replaces the NPC "Wren"`, "rename yours"}},
		{Name: "the same NPC twice", Others: only(whole("Wren", looks+home(30)))},
		{Name: "a new home", Others: only(fields("Wren", home(40))), Want: []string{"warning conflict-same-npc Home"}, Says: []string{"overwrites the home"}},
		{Name: "a new home from an add-on", Others: []packtest.Pack{needing("0.Wren", true, mod("B", fields("Wren", home(40))))}, Want: []string{"note conflict-same-npc Home"}},
		{Name: "a new birthday", Others: only(fields("Wren", `"BirthDay": 9`))},
		{Name: "removed in winter", Others: only(packtest.Edit(ruletest.NPCsAsset, `"Wren": null`, packtest.When(`"Season": "winter"`))), Want: []string{"warning conflict-same-npc Wren"}, Says: []string{"sometimes lost"}},
		{Name: "two homes for the game's NPC", Others: pair(fields("Abigail", home(40)), fields("Abigail", home(41))), Want: []string{"warning conflict-same-npc Home"}},
		{Name: "the game's NPC rewritten, home and all", Others: pair(fields("Abigail", home(40)), whole("Abigail", abigailsHome)), Want: []string{"warning conflict-same-npc Abigail"}},
		{Name: "the game's home repeated, then moved", Others: pair(whole("Abigail", abigailsHome), fields("Abigail", home(40)))},
		{Name: "the game's NPC removed", Others: pair(packtest.Edit(ruletest.Abigails, `"Wed": `+ruletest.OnBeach), packtest.Edit(ruletest.NPCsAsset, `"Abigail": null`)),
			Want: []string{"warning conflict-same-npc Abigail"}, Says: []string{"to whom A gives a schedule"}},
	})
}

func TestRivalriesNameThePairsThatMeet(t *testing.T) {
	r := ruletest.Check(ruletest.Case{Schedule: ruletest.WrensDay, Others: []packtest.Pack{
		mod("U", ruletest.Wrens(`"fall_9": `+ruletest.OnBeach), packtest.Edit(ruletest.Abigails, `"fall_9": `+ruletest.OnBeach)),
		mod("V", ruletest.Wrens(`"fall_9": `+ruletest.InForest), packtest.Edit(ruletest.Abigails, `"fall_9": `+ruletest.InForest)),
		mod("W", ruletest.Wrens(`"fall_10": `+ruletest.InForest)),
	}}.Input(t))
	rivalries := r.Rivalries()
	if len(rivalries) != 1 || rivalries[0].First != "U" || rivalries[0].Second != "V" || !slices.Equal(rivalries[0].NPCs, []string{"Abigail", "Wren"}) {
		t.Errorf("got %+v, want U against V over Abigail and Wren", rivalries)
	}
}

func TestRefusedModsNameTheOtherParty(t *testing.T) {
	edit := packtest.Edit(ruletest.Abigails, `"Wed": `+ruletest.OnBeach)
	twin, demanding := mod("B", edit), mod("A", edit)
	twin.Files = map[string]string{"manifest.json": mod("A").AllFiles()["manifest.json"]}
	demanding.Manifest = `"Dependencies": [{ "UniqueID": "B", "MinimumVersion": "2.0.0" }]`
	for name, packs := range map[string][2]packtest.Pack{
		"duplicate": {mod("A", edit), twin},
		"too old":   {demanding, mod("B", edit)},
		"cycle":     {needing("B", false, mod("A", edit)), needing("A", false, mod("B", edit))},
	} {
		findings := ruletest.Check(ruletest.Case{First: packs[0], Others: packs[1:], Installed: true}.Input(t)).Findings
		if len(findings) == 0 || !result.IsConflict(&findings[0]) || len(findings[0].Related) != 1 || findings[0].Related[0].Span.File == findings[0].Span.File {
			t.Errorf("%s: want a conflict that names the other manifest, got %+v", name, findings)
		}
	}
}
