package check

import (
	"fmt"
	"slices"
	"testing"

	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
)

const (
	inTown    = `"900 Town 40 66 2"`
	onBeach   = `"900 Beach 36 14 2"`
	inForest  = `"900 Forest 80 20 3"`
	wrensDay  = `"spring": ` + inTown
	abigails  = "Characters/schedules/Abigail"
	npcsAsset = "Data/Characters"
)

func mod(id string, changes ...string) packtest.Pack { return packtest.Pack{ID: id, Changes: changes} }

func needing(id string, required bool, pack packtest.Pack) packtest.Pack {
	pack.Manifest = fmt.Sprintf(`"Dependencies": [{ "UniqueID": %q, "IsRequired": %t }]`, id, required)
	return pack
}

func wrens(entries string, fields ...string) string {
	return packtest.Edit(wrenSchedule, entries, fields...)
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
func runConflicts(t *testing.T, cases []ruleCase) {
	t.Helper()
	for i := range cases {
		if cases[i].schedule == "" {
			cases[i].schedule = wrensDay
		}
		cases[i].first.ID, cases[i].only = "0.Wren", isConflictOrError
	}
	runCases(t, cases)
}

func TestSameKey(t *testing.T) {
	beach, forest := `"fall_9": `+onBeach, `"fall_9": `+inForest
	warning, note := []string{"warning conflict-same-key fall_9"}, []string{"note conflict-same-key fall_9"}
	when := packtest.When
	tokens := mod("B", wrens(`"fall_9": "900 {{Spot}} 2"`))
	tokens.Root = `"DynamicTokens": [{ "Name": "Spot", "Value": "Beach 36 14" }]`
	runConflicts(t, []ruleCase{
		{name: "folder order", others: pair(wrens(beach), wrens(forest)), want: warning,
			says: []string{`B overwrites Wren's "fall_9" schedule from A`, "only by the order of the mods' folders", "always lost", "Windows and Linux", "on fall 9"}},
		{name: "priority", others: pair(wrens(beach, `"Priority": "Late"`), wrens(forest)), want: warning, says: []string{"A overwrites", "higher priority"}},
		{name: "sometimes", others: pair(wrens(beach), wrens(forest, when(`"HasFlag": "x"`))), want: warning, says: []string{"sometimes lost"}},
		{name: "on all of the key's days", others: pair(wrens(beach), wrens(forest, when(`"Season": "fall"`))), want: warning, says: []string{"always lost"}},
		{name: "on none of the key's days", others: pair(wrens(beach), wrens(forest, when(`"Season": "winter"`))), want: note, says: []string{"none yet"}},
		{name: "dependency", others: []packtest.Pack{needing("B", false, mod("A", wrens(beach))), mod("B", wrens(forest))}, want: note, says: []string{"A overwrites", "a dependency"}},
		{name: "the loser's dependency", others: []packtest.Pack{mod("A", wrens(beach, `"Priority": "Late"`)), needing("A", true, mod("B", wrens(forest)))}, want: warning},
		{name: "named in HasMod", others: pair(wrens(beach), wrens(forest, when(`"HasMod": "a"`))), want: note},
		{name: "only the loser is checked", others: []packtest.Pack{mod("A", wrens(beach))}, with: []packtest.Pack{mod("B", wrens(forest))}, want: warning},
		{name: "neither is checked", with: pair(wrens(beach), wrens(forest))},
		{name: "removal", others: pair(wrens(beach), wrens(`"fall_9": null`)), want: warning, says: []string{"B removes"}},
		{name: "a key that only code reads", others: pair(wrens(`"GIRemainder": `+onBeach), wrens(`"GIRemainder": `+inForest)), want: []string{"warning conflict-same-key GIRemainder"}},
		{name: "many keys, one finding", others: pair(wrens(beach+`, "fall_10": `+onBeach), wrens(forest+`, "fall_10": `+inForest)), want: warning, says: []string{`"fall_9" and "fall_10" schedules`}},

		{name: "seasons", others: pair(wrens(beach, when(`"Season": "fall"`)), wrens(forest, when(`"Season": "winter"`)))},
		{name: "a day against a weekday", others: pair(wrens(beach, when(`"Day": "9"`)), wrens(forest, when(`"DayOfWeek": "Monday"`)))},
		{name: "heart ranges", others: pair(wrens(beach, when(`"Hearts:Wren": "{{Range: 0, 5}}"`)), wrens(forest, when(`"Hearts:Wren": "{{Range: 6, 14}}"`)))},
		{name: "HasMod guard", others: pair(wrens(beach), wrens(forest, when(`"HasMod |contains=A": false`)))},
		{name: "equal after tokens", others: []packtest.Pack{mod("A", wrens(beach)), tokens}},
		{name: "equal but for spaces", others: pair(wrens(beach), wrens(`"fall_9": " 900  Beach 36 14 2/"`))},
		{name: "one pack overrides itself", others: []packtest.Pack{mod("A", wrens(beach), wrens(forest))}},
		{name: "the loser's last word is the same", others: []packtest.Pack{mod("A", wrens(beach), wrens(forest)), mod("B", wrens(forest))}},
		{name: "the base game", others: []packtest.Pack{mod("A", packtest.Edit(abigails, `"Wed": `+onBeach))}},
	})
}

func TestSameKeyInPart(t *testing.T) {
	const day, late, later = `"fall_9": "900 Beach 36 14 2/1200 Town 40 66 2"`, `"1800 Town 30 66 2"`, `"1900 Town 40 66 2"`
	runConflicts(t, []ruleCase{
		{name: "append", others: pair(wrens(day), appending(wrenSchedule, "fall_9", late))},
		{name: "append, then overwrite", others: pair(appending(wrenSchedule, "spring", late), wrens(`"spring": `+inTown, `"Priority": "Late"`)),
			want: []string{"warning conflict-same-key spring"}},
		{name: "overwritten with the stop in it", others: pair(appending(wrenSchedule, "fall_9", late), wrens(`"fall_9": "900 Beach 36 14 2/1800 Town 30 66 2/1900 Town 40 66 2"`))},
		{name: "a field of another's script", others: pair(wrens(day), settingField(wrenSchedule, "fall_9", late, 1)), want: []string{"warning conflict-same-key 1"}, says: []string{"B changes part of"}},
		{name: "a field set to what it is", others: pair(wrens(day), settingField(wrenSchedule, "fall_9", onBeach, 0))},
		{name: "one field of the game's script", others: pair(settingField(abigails, "Wed", late, 1), settingField(abigails, "Wed", later, 1)),
			want: []string{"warning conflict-same-key 1", "unverified base-text Abigail Wed"}},
		{name: "two fields of the game's script", others: pair(settingField(abigails, "Wed", late, 1), settingField(abigails, "Wed", later, 2)), want: []string{"unverified base-text Abigail Wed"}},
		{name: "one field, one value", others: pair(settingField(abigails, "Wed", late, 1), settingField(abigails, "Wed", late, 1)), want: []string{"unverified base-text Abigail Wed"}},
	})
}

func TestSameLineOrAnimation(t *testing.T) {
	const animations, strings = "Data/animationDescriptions", "Strings/StringsFromCSFiles"
	line := func(text string) string { return packtest.Edit(wrenLines, `"hello": "`+text+`"`) }
	translated := func(id, text string) packtest.Pack {
		pack := mod(id, line("{{i18n:hello}}"))
		pack.Files = map[string]string{"i18n/default.json": `{ "hello": "` + text + `" }`}
		return pack
	}
	elsewhere := pair(packtest.Edit(strings, `"wren": "Hi."`), packtest.Edit(strings, `"wren": "Bye."`))
	runConflicts(t, []ruleCase{
		{name: "line", others: pair(line("Hi."), line("Bye.")), want: []string{"warning conflict-same-key hello"}, says: []string{`Wren's line "hello"`}},
		{name: "one token, two texts", others: []packtest.Pack{translated("A", "Hi."), translated("B", "Bye.")}, want: []string{"warning conflict-same-key hello"}},
		{name: "a token and its text", others: []packtest.Pack{translated("A", "Hi."), mod("B", line("Hi."))}},
		{name: "a token that we cannot compute", others: pair(line("Hi, Sam."), line("Hi, {{PlayerName}}.")), want: []string{"unverified computed-value hello"}},
		{name: "text that no stop uses", others: elsewhere},
		{name: "text that a stop uses", schedule: `"spring": "900 Town 40 66 2 \"Strings\\StringsFromCSFiles:wren\""`, others: elsewhere, want: []string{"warning conflict-same-key wren"}},
		{name: "animation", schedule: `"spring": "900 Town 40 66 2 wren_read"`, want: []string{"warning conflict-same-key wren_read"}, says: []string{`Wren's animation "wren_read"`},
			others: pair(packtest.Edit(animations, `"wren_read": "1/1/1"`), packtest.Edit(animations, `"wren_read": "2/2/2"`))},
	})
}

func TestHiddenKey(t *testing.T) {
	inFall := packtest.When(`"Season": "fall"`)
	preferred := wrens(`"fall_Wed": ` + inForest)
	runConflicts(t, []ruleCase{
		{name: "partly", others: pair(wrens(`"Wed": `+onBeach), preferred), schedule: `"winter_1": ` + inTown, want: []string{"note conflict-hidden-key Wed"},
			says: []string{`loses some of its days, because B adds "fall_Wed"`, "Wednesdays in fall"}},
		{name: "wholly", others: pair(wrens(`"Wed": `+onBeach, inFall), preferred), schedule: `"winter_1": ` + inTown, want: []string{"warning conflict-hidden-key Wed"}, says: []string{"is never used"}},
		{name: "on purpose", others: []packtest.Pack{mod("A", wrens(`"Wed": `+onBeach, inFall)), needing("A", false, mod("B", preferred))}, schedule: `"winter_1": ` + inTown, want: []string{"note conflict-hidden-key Wed"}},
		{name: "only the preferred key is checked", others: []packtest.Pack{mod("B", preferred)}, with: []packtest.Pack{mod("A", wrens(`"Wed": `+onBeach, inFall))}, want: []string{"warning conflict-hidden-key fall_Wed"}},
		{name: "spring as a fallback", others: []packtest.Pack{mod("B", preferred)}},
		{name: "spring in spring", others: []packtest.Pack{mod("B", wrens(`"spring_9": `+inForest))}, want: []string{"note conflict-hidden-key spring"}},
		{name: "other days", others: pair(wrens(`"fall_Thu": `+onBeach), preferred)},
		{name: "the preferred key leads back", others: pair(wrens(`"Wed": `+onBeach, inFall), wrens(`"fall_Wed": "GOTO Wed"`))},
		{name: "the game has that key too", others: pair(packtest.Edit(abigails, `"Wed": `+onBeach), packtest.Edit(abigails, `"rain": `+inForest))},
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
	runConflicts(t, []ruleCase{
		{name: "exclusive", others: []packtest.Pack{loader("A", sandys, one), loader("B", sandys, one)}, want: []string{"error conflict-exclusive-load " + sandys}},
		{name: "exclusive, and what follows from it", others: []packtest.Pack{cancelled, loader("B", sandys, "")}, want: []string{"error conflict-exclusive-load " + sandys}},
		{name: "exclusive in two seasons", others: []packtest.Pack{loader("A", sandys, one, packtest.When(`"Season": "fall"`)), loader("B", sandys, "", packtest.When(`"Season": "winter"`))}},
		{name: "equal priority", others: []packtest.Pack{load("A", one, "Low"), load("B", other, "Low")}, want: discarded, says: []string{"B loads", "folders", `A always loses Sandy's "fall_15" schedule`}},
		{name: "higher priority", others: []packtest.Pack{load("A", one, "High"), load("B", other, "Medium")}, want: discarded, says: []string{"A loads", "higher priority"}},
		{name: "equal files", others: []packtest.Pack{load("A", one, "Medium"), load("B", one, "Medium")}},
		{name: "a blank file", others: []packtest.Pack{load("A", "", "Medium"), load("B", one, "Medium")}},
		{name: "Low gives way", others: []packtest.Pack{load("A", one, "Low"), loader("B", sandys, other)}},
		{name: "Low gives way, but is relied on", others: []packtest.Pack{relying, loader("B", sandys, `"spring": "900 Desert 21 40 2"`)},
			want: []string{"error conflict-in-combination market"}, says: []string{`B loads a file without the key "market"`}},
		{name: "a Load without what an edit needs", others: []packtest.Pack{mod("A", settingField(abigails, "Wed", onBeach, 0)), loader("B", abigails, wrensDay)},
			want: []string{"error conflict-in-combination Wed"}, says: []string{"which a patch in A needs"}},
		{name: "a Load without what an edit adds to", others: []packtest.Pack{mod("A", appending(abigails, "Wed", onBeach)), loader("B", abigails, wrensDay)},
			want: []string{"warning conflict-in-combination Wed", "note conflict-hidden-key spring"}, says: []string{"becomes the whole of"}},
		{name: "edits of an asset whose Loads cancel", want: []string{"error conflict-exclusive-load " + wrenSchedule},
			others: []packtest.Pack{mod("A", packtest.Load(wrenSchedule, "blank.json"), wrens(`"spring": `+onBeach))}},
		{name: "an edit of a loaded key", others: []packtest.Pack{mod("A", packtest.Edit(sandys, one)), loader("B", sandys, other)},
			want: []string{"warning conflict-same-key fall_15"}, says: []string{"edits apply after every Load"}},
	})
}

func TestFaultsInCombination(t *testing.T) {
	const animations = "Data/animationDescriptions"
	jumping := wrensDay + `, "Mon": "GOTO market", "market": ` + onBeach
	user := mod("A", wrens(`"fall_9": "GOTO market", "market": `+onBeach))
	remover := mod("B", wrens(`"market": null`))
	runConflicts(t, []ruleCase{
		{name: "GOTO target", schedule: jumping, others: []packtest.Pack{remover}, want: []string{"error conflict-in-combination market"}, says: []string{`B removes the key "market"`}},
		{name: "only the remover is checked", others: []packtest.Pack{remover}, with: []packtest.Pack{user}, want: []string{"error conflict-in-combination market"}, says: []string{"HasMod |contains=A"}},
		{name: "neither is checked", with: []packtest.Pack{user, remover}},
		{name: "line", schedule: `"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:hi\""`, changes: []string{packtest.Edit(wrenLines, `"hi": "Hi."`)},
			others: []packtest.Pack{mod("B", packtest.Edit(wrenLines, `"hi": null`))}, want: []string{"error conflict-in-combination hi"}},
		{name: "animation", schedule: `"spring": "900 Town 40 66 2 wren_read"`, changes: []string{packtest.Edit(animations, `"wren_read": "1/1/1"`)},
			others: []packtest.Pack{mod("B", packtest.Edit(animations, `"wren_read": null`))}, want: []string{"error conflict-in-combination wren_read"}},
		{name: "colliding stops", others: pair(appending(wrenSchedule, "spring", `"1800 Town 30 66 2"`), appending(wrenSchedule, "spring", `"1800 Town 41 66 2"`)),
			want: []string{"error conflict-in-combination 1800"}, says: []string{"with both B and A"}},
		{name: "a removed NPC is a warning, as an unknown one is", others: []packtest.Pack{mod("B", packtest.Edit(npcsAsset, `"Wren": null`))},
			want: []string{"warning conflict-in-combination " + wrenSchedule}},
	})
}

func TestSameNPC(t *testing.T) {
	home := func(x int) string {
		return fmt.Sprintf(`"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": %d, "Y": 66 } }]`, x)
	}
	whole := func(npc, members string) string { return packtest.Edit(npcsAsset, `"`+npc+`": { `+members+` }`) }
	fields := func(npc, members string) string {
		return dataPatch(npcsAsset, `"Fields": { "`+npc+`": { `+members+` } }`)
	}
	only := func(change string) []packtest.Pack { return []packtest.Pack{mod("B", change)} }
	const abigailsHome = `"Home": [{ "Id": "Default", "Location": "SeedShop", "Tile": { "X": 1, "Y": 9 } }]`
	runConflicts(t, []ruleCase{
		{name: "one name, two NPCs", others: only(whole("Wren", home(40))), want: []string{"warning conflict-same-npc Wren"}, says: []string{`B replaces the NPC "Wren"`, "rename yours"}},
		{name: "the same NPC twice", others: only(whole("Wren", home(30)))},
		{name: "a new home", others: only(fields("Wren", home(40))), want: []string{"warning conflict-same-npc Home"}, says: []string{"overwrites the home"}},
		{name: "a new home from an add-on", others: []packtest.Pack{needing("0.Wren", true, mod("B", fields("Wren", home(40))))}, want: []string{"note conflict-same-npc Home"}},
		{name: "a new birthday", others: only(fields("Wren", `"BirthDay": 9`))},
		{name: "removed in winter", others: only(packtest.Edit(npcsAsset, `"Wren": null`, packtest.When(`"Season": "winter"`))), want: []string{"warning conflict-same-npc Wren"}, says: []string{"sometimes lost"}},
		{name: "two homes for the game's NPC", others: pair(fields("Abigail", home(40)), fields("Abigail", home(41))), want: []string{"warning conflict-same-npc Home"}},
		{name: "the game's NPC rewritten, home and all", others: pair(fields("Abigail", home(40)), whole("Abigail", abigailsHome)), want: []string{"warning conflict-same-npc Abigail"}},
		{name: "the game's home repeated, then moved", others: pair(whole("Abigail", abigailsHome), fields("Abigail", home(40)))},
		{name: "the game's NPC removed", others: pair(packtest.Edit(abigails, `"Wed": `+onBeach), packtest.Edit(npcsAsset, `"Abigail": null`)),
			want: []string{"warning conflict-same-npc Abigail"}, says: []string{"to whom A gives a schedule"}},
	})
}

func TestRivalriesNameThePairsThatMeet(t *testing.T) {
	r := Run(ruleCase{schedule: wrensDay, others: []packtest.Pack{
		mod("U", wrens(`"fall_9": `+onBeach), packtest.Edit(abigails, `"fall_9": `+onBeach)),
		mod("V", wrens(`"fall_9": `+inForest), packtest.Edit(abigails, `"fall_9": `+inForest)),
		mod("W", wrens(`"fall_10": `+inForest)),
	}}.input(t))
	rivalries := r.Rivalries()
	if len(rivalries) != 1 || rivalries[0].First != "U" || rivalries[0].Second != "V" || !slices.Equal(rivalries[0].NPCs, []string{"Abigail", "Wren"}) {
		t.Errorf("got %+v, want U against V over Abigail and Wren", rivalries)
	}
}

func TestRefusedModsNameTheOtherParty(t *testing.T) {
	edit := packtest.Edit(abigails, `"Wed": `+onBeach)
	twin, demanding := mod("B", edit), mod("A", edit)
	twin.Files = map[string]string{"manifest.json": mod("A").AllFiles()["manifest.json"]}
	demanding.Manifest = `"Dependencies": [{ "UniqueID": "B", "MinimumVersion": "2.0.0" }]`
	for name, packs := range map[string][2]packtest.Pack{
		"duplicate": {mod("A", edit), twin},
		"too old":   {demanding, mod("B", edit)},
		"cycle":     {needing("B", false, mod("A", edit)), needing("A", false, mod("B", edit))},
	} {
		findings := Run(ruleCase{first: packs[0], others: packs[1:], installed: true}.input(t)).Findings
		if len(findings) == 0 || !result.IsConflict(&findings[0]) || len(findings[0].Related) != 1 || findings[0].Related[0].Span.File == findings[0].Span.File {
			t.Errorf("%s: want a conflict that names the other manifest, got %+v", name, findings)
		}
	}
}
