package villager_test

import (
	"slices"
	"strings"
	"testing"

	"schedlint/internal/model/mods"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

const (
	characters = "Data/Characters"
	home       = `"Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }]`
	pointer    = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"
)

// wren is a working villager with more keys, and more patches.
func wren(keys string, changes ...string) ruletest.Case {
	return ruletest.Case{Schedule: strings.TrimSuffix(`"spring": `+ruletest.AboutTown+", "+keys, ", "), Changes: changes}
}

// set changes members of Wren's entry.
func set(members string, fields ...string) string {
	return packtest.Edit(characters, members, append(fields, `"TargetField": ["Wren"]`)...)
}

// ivo is a villager with only these members.
func ivo(members string, changes ...string) ruletest.Case {
	return ruletest.Case{Changes: append([]string{packtest.Edit(characters, `"Ivo": { `+members+` }`)}, changes...)}
}

func gives(name string, c ruletest.Case, want ...string) ruletest.Case {
	c.Name, c.Want = name, want
	return c
}

func saying(c ruletest.Case, phrases ...string) ruletest.Case {
	c.Says = phrases
	return c
}

func with(c ruletest.Case, change func(*ruletest.Case)) ruletest.Case {
	change(&c)
	return c
}

func withFiles(c ruletest.Case, files map[string]string) ruletest.Case {
	c.First.Files = files
	return c
}

func requiring(c ruletest.Case, id string) ruletest.Case {
	c.First.Manifest = `"Dependencies": [{ "UniqueID": "` + id + `" }]`
	return c
}

func TestImages(t *testing.T) {
	art := map[string]string{"face.png": "image", "body.png": "image"}
	own := func(changes ...string) ruletest.Case {
		return withFiles(wren("", append([]string{set(`"TextureName": "Bird"`)}, changes...)...), art)
	}
	face, body := packtest.Load("Portraits/Bird", "face.png"), packtest.Load("Characters/Bird", "body.png")
	ruletest.RunCases(t, []ruletest.Case{
		gives("both", own(face, body)),
		saying(gives("no portrait", own(body), "error missing-portrait Bird"), "never appears", `"Portraits/Bird"`),
		gives("no sprite", own(face), "error missing-sprite Bird"),
		gives("no TextureName", ivo(home+`, "CanSocialize": "FALSE"`), "error missing-portrait Ivo"),
		gives("a target with tokens, in another case", own(body, packtest.Load(`portraits\{{Lowercase: BIRD}}`, "face.png"))),
		gives("loaded in some states", own(body, packtest.Load("Portraits/Bird", "face.png", packtest.When(`"Season": "spring"`)))),
		gives("a file for only one value of a token", withFiles(own(body, packtest.Load("Portraits/Bird", "{{Random: face, hat}}.png")), art),
			"warning missing-portrait {{Random: face, hat}}.png"),
		gives("only edited", own(body, `{ "Action": "EditImage", "Target": "Portraits/Bird", "FromFile": "face.png" }`), "error missing-portrait Bird"),
		saying(gives("a missing file", own(body, packtest.Load("Portraits/Bird", "fase.png")), "error missing-portrait fase.png"), `did you mean "face.png"`),
		gives("two loads cancel each other", own(body, face, face), "error duplicate-load Portraits/Bird"),
		gives("a rejected load", own(body, packtest.Load("Portraits/Bird", "face.png", packtest.When(`"Seson": "fall"`))), "error invalid-patch Seson"),
		saying(gives("without its prefix", own(body, packtest.Load("Portraits/{{ModId}}_Bird", "face.png")), "error missing-portrait Bird"), `"Test.Wren_Bird"`),
		saying(gives("a misspelt folder", own(body, packtest.Load("Portrait/Bird", "face.png")), "error missing-portrait Bird"), `write "Portraits/"`),
		gives("a sprite in Appearance", own(face, set(`"Appearance": [{ "Id": "a", "Sprite": "Characters/Coat" }]`), packtest.Load("Characters/Coat", "body.png"))),
		gives("a sprite in Appearance that nothing loads", own(face, set(`"Appearance": [{ "Id": "a", "Sprite": "Characters/Coat" }]`)), "error missing-sprite Bird"),
		gives("not meant to spawn", own(set(`"SpawnIfMissing": false`))),
		gives("an absent library", requiring(own(body), "spacechase0.SpaceCore"), "unverified absent-mod Portraits/Bird"),
		gives("an absent library has none of our files", requiring(own(body, packtest.Load("Portraits/Bird", "x.png")), "spacechase0.SpaceCore"), "error missing-portrait x.png"),
		gives("declared", with(own(body), func(c *ruletest.Case) { c.Supplied = mods.Supplied{Assets: []string{"Portraits/*"}} })),
		gives("another pack loads it", with(own(body), func(c *ruletest.Case) {
			c.With = []packtest.Pack{{ID: "Other.Art", Files: art, Changes: []string{face}}}
		})),
		gives("all art left out", withFiles(own(face, body), nil), "warning art-left-out face.png"),
		gives("one name for both", withFiles(own(packtest.Load("Portraits/Bird, Characters/Bird", "{{TargetPathOnly}}.png")), nil),
			"warning art-left-out {{TargetPathOnly}}.png"),
		saying(gives("pointers", withFiles(own(face, body), map[string]string{"face.png": pointer, "body.png": pointer}), "warning art-left-out face.png"), "git lfs pull"),
		gives("one pointer among images", withFiles(own(face, body), map[string]string{"face.png": pointer, "body.png": "image"}), "warning art-left-out face.png"),
		gives("no art, and no Load either", withFiles(own(body, packtest.Load("Portraits/Other", "face.png")), nil),
			"warning art-left-out body.png", "error missing-portrait Bird"),
	})
}

func TestAReleaseNeedsItsArt(t *testing.T) {
	in := wren("", set(`"TextureName": "Bird"`), packtest.Load("Portraits/Bird", "face.png"), packtest.Load("Characters/Bird", "body.png"))
	input := withFiles(in, map[string]string{"face.png": pointer}).Input(t)
	input.Release = true
	if got, want := ruletest.Summarise(ruletest.Check(input)), []string{"error missing-portrait face.png", "error missing-sprite body.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestHomes(t *testing.T) {
	const quiet = `"TextureName": "Leah", "CanSocialize": "FALSE"`
	item := func(id, condition string) string {
		return `{ "Id": "` + id + `", "Condition": "` + condition + `", "Location": "Town", "Tile": { "X": 3` + string('0'+rune(len(id))) + `, "Y": 66 } }`
	}
	homes := func(items ...string) string { return set(`"Home": [` + strings.Join(items, ", ") + `]`) }
	add := func(item string, fields ...string) string {
		return packtest.Edit(characters, `"bb": `+item, append(fields, `"TargetField": ["Wren", "Home"]`)...)
	}
	const moved, toTop = "PLAYER_HAS_MAIL Any moved", `"MoveEntries": [{ "ID": "bb", "ToPosition": "Top" }]`
	ruletest.RunCases(t, []ruletest.Case{
		gives("none", ivo(quiet), "warning missing-home Ivo"),
		gives("none, but always placed", ruletest.Case{Schedule: `"spring": "0 Town 30 66 2/900 Town 40 66 2"`, Changes: []string{set(`"Home": null`)}}),
		gives("none at first", wren("", homes(item("a", moved))), "warning missing-home Wren"),
		gives("none before the NPC arrives", wren("", homes(item("a", moved)), set(`"UnlockConditions": "`+moved+`"`))),
		gives("no location", ivo(quiet+`, "Home": [{ "Id": "a", "Tile": { "X": 3, "Y": 3 } }]`), "error missing-home Ivo"),
		saying(gives("unknown, with no schedule", ivo(quiet+`, "Home": [{ "Id": "a", "Location": "Museum" }]`), "error unknown-location Museum"), "never appears"),
		gives("another case, with no schedule", ivo(quiet+`, "Home": [{ "Id": "a", "Location": "town", "Tile": { "X": 30, "Y": 66 } }]`)),
		gives("the default comes first", wren("", homes(item("a", ""), item("bb", moved))), "warning home-never-chosen "+moved),
		gives("a home that is switched off", wren("", homes(item("a", ""), item("bb", "false")))),
		gives("TRUE comes first", wren("", homes(item("a", "TRUE"), item("bb", moved))), "warning home-never-chosen "+moved),
		gives("the default comes last", wren("", homes(item("bb", moved), item("a", "")))),
		saying(gives("added at the end", wren("", add(item("bb", moved))), "warning home-never-chosen "+moved), "MoveEntries"),
		gives("added at the top", wren("", add(item("bb", moved), toTop))),
		gives("hidden on purpose", wren("", homes(item("ccc", moved), item("a", "")), add(item("bb", ""), toTop))),
		gives("by weekday", wren("", homes(item("bb", "DAY_OF_WEEK Sun"), item("a", ""))), "warning home-by-date DAY_OF_WEEK Sun"),
		gives("by year", wren("", homes(item("bb", "YEAR 2"), item("a", "")))),
		gives("by season, in a pack that changes the asset then",
			wren("", homes(item("bb", "SEASON winter"), item("a", "")), set(`"DisplayName": "Cold Wren"`, packtest.When(`"Season": "winter"`)))),
	})
}

func TestQueries(t *testing.T) {
	unlock := func(query string, changes ...string) ruletest.Case {
		return wren("", append([]string{set(`"UnlockConditions": "` + query + `"`)}, changes...)...)
	}
	ruletest.RunCases(t, []ruletest.Case{
		saying(gives("misspelt", unlock("YEAR 2, !SESON fall"), "error invalid-query SESON"), "never appears", "did you mean SEASON"),
		saying(gives("a token", unlock("HasSeenEvent 5"), "error invalid-query HasSeenEvent"), "Content Patcher token", "PLAYER_HAS_SEEN_EVENT, with a player"),
		saying(gives("swapped", unlock("PLAYER_HEARTS Sam Current 4"), "error invalid-query Sam"), "write Current before Sam"),
		gives("no number", unlock("YEAR two"), "error invalid-query two"),
		gives("negated, so it holds", unlock("!PLAYER_HAS_MAIL ccVault"), "warning invalid-query PLAYER_HAS_MAIL"),
		gives("another way in", unlock(`ANY \"YEAR 2\" \"SEASON autumn\"`), "warning invalid-query autumn"),
		gives("a weekday by its number", unlock("DAY_OF_WEEK 3")),
		gives("cleared later", unlock("SESON fall", set(`"UnlockConditions": null`))),
		gives("finished by a later patch", unlock("PLAYER_HAS_MAIL", `{ "Action": "EditData", "Target": "Data/Characters", "TextOperations": [
			{ "Operation": "Append", "Target": ["Fields", "Wren", "UnlockConditions"], "Value": "Any ccVault", "Delimiter": " " }] }`)),
		gives("a mod's query", unlock("Some.Mod_RANK 2")),
		gives("written again later", unlock("SESON fall", set(`"UnlockConditions": "SEASON fall"`))),
		gives("through a token", with(unlock("{{Ask}} 2"), func(c *ruletest.Case) { c.First.Root = `"DynamicTokens": [{ "Name": "Ask", "Value": "YAER" }]` }),
			"error invalid-query {{Ask}}"),
		gives("it hides no other fault", ruletest.Case{Schedule: `"spring": "900 Twon 40 66 2"`, Changes: []string{set(`"UnlockConditions": "YAER 2"`)}},
			"error invalid-query YAER", "error unknown-location Twon"),
		gives("in an outfit", wren("", set(`"Appearance": [{ "Id": "a", "Condition": "WEATHER Rain" }]`)), "warning invalid-query WEATHER"),
		gives("in a festival", wren("", packtest.Edit("Data/PassiveFestivals", `"Condition": "YAER 2"`, `"TargetField": ["SquidFest"]`)), "warning invalid-query YAER"),
	})
}

func TestDays(t *testing.T) {
	const looks, ivos = `"TextureName": "Leah", ` + home, "Characters/schedules/Ivo"
	only := func(keys string, changes ...string) ruletest.Case {
		return ruletest.Case{Schedule: keys, Changes: changes}
	}
	day := map[string]string{"day.json": `{ "spring": ` + ruletest.AboutTown + ` }`}
	after := packtest.When(`"HasSeenEvent": "5"`)
	shop := packtest.Edit("Data/Shops", `"DesertFestival_Ivo": { "Owners": [{ "Id": "Ivo", "Name": "Ivo" }] }`)
	hut := func(fields ...string) ruletest.Case {
		return withFiles(wren("", packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut" } }`, fields...), packtest.Load("Maps/Hut", "hut.tmx"),
			ruletest.Wrens(`"Mon": "0 Hut 1 1 2/900 Hut 2 1 2"`, after)), map[string]string{"hut.tmx": packtest.Map(".... .... ...."), "sheet.png": "image"})
	}
	ruletest.RunCases(t, []ruletest.Case{
		gives("no schedule", ivo(looks), "note no-schedule Ivo"),
		gives("no schedule, and not social", ivo(looks+`, "CanSocialize": false`)),
		saying(gives("only Mondays", only(`"Mon": `+ruletest.AboutTown), "warning days-without-key Wren"), "on 89 of the year's 112 days"),
		gives("parked off the map", only(`"Mon": "0 Town 30 66 2"`, set(`"Home": [{ "Id": "a", "Location": "Town", "Tile": { "X": 900, "Y": 900 } }]`))),
		gives("only a date", only(`"fall_3": `+ruletest.AboutTown)),
		gives("at home on purpose", only(`"Mon": `+ruletest.AboutTown+`, "spring": "0 Town 30 66 2"`)),
		gives("a misspelt key is the cause", only(`"Mon": `+ruletest.AboutTown+`, "sprng": `+ruletest.AboutTown), "warning misspelt-key sprng"),
		gives("not social until the key is there", only(`"Mon": `+ruletest.AboutTown, ruletest.Wrens(ruletest.WrensDay, after), set(`"CanSocialize": "PLAYER_HAS_SEEN_EVENT Any 5"`))),
		gives("game 1.5", with(only(`"Mon": `+ruletest.AboutTown), func(c *ruletest.Case) { c.Version = schedule.V15 })),
		gives("a shop", ivo(looks+`, "CanSocialize": false`, shop), "error festival-shop-without-schedule DesertFestival_Ivo"),
		gives("a shop and a blank schedule", ivo(looks, shop, packtest.Load(ivos, "blank.json"))),
		gives("loaded after an event", withFiles(ivo(looks, packtest.Load(ivos, "day.json", after)), day), "warning schedule-loaded-in-play "+ivos),
		gives("loaded until an event", withFiles(ivo(looks, packtest.Load(ivos, "day.json", packtest.When(`"HasSeenEvent |contains=5": false`))), day)),
		gives("loaded with a mod", withFiles(ivo(looks, packtest.Load(ivos, "day.json", packtest.When(`"HasMod": "A.B"`))), day)),
		gives("loaded a year before the NPC comes",
			withFiles(ivo(looks+`, "UnlockConditions": "YEAR 3"`, packtest.Load(ivos, "day.json", packtest.When(`"Year |contains=1": false`))), day)),
		gives("a location after an event", hut(after), "warning location-added-in-play Hut"),
		gives("a location from the start", hut()),
	})
}

func TestBedAndStops(t *testing.T) {
	const toBed = `"Mon": "900 Town 40 66 2/2200 bed"`
	sleep := func(key, frames string) string { return ruletest.Animations(`"` + key + `": "` + frames + `"`)[0] }
	mail := func(flag string, changes ...string) ruletest.Case {
		return wren(`"Sun": "MAIL `+flag+`/GOTO spring/900 Town 40 66 2"`, changes...)
	}
	event := func(commands string) string {
		return packtest.Edit("Data/Events/Town", `"{{ModId}}_Met/t 600 900": "`+commands+`"`)
	}
	const gossip = ` \"Strings\\schedules\\Wren:marriage_gossip\"`
	gossipLine := packtest.Edit(ruletest.WrenLines, `"marriage_gossip": "Hm."`)
	ruletest.RunCases(t, []ruletest.Case{
		gives("sleep in capitals", wren(toBed, sleep("Wren_Sleep", "1/1/1")), "warning sleep-animation-name Wren_Sleep"),
		gives("sleep with a prefix", wren(toBed, sleep("{{ModId}}_wren_sleep", "1/1/1")), "warning sleep-animation-name {{ModId}}_wren_sleep"),
		gives("sleep of someone else", wren(toBed, sleep("wrenna_sleep", "1/1/1"))),
		gives("an intro", wren("", sleep("wren_sleep", "1 2/1/1"), set(`"CanBeRomanced": true`)), "warning sleep-intro-frames 1 2"),
		gives("an intro of a friend", wren("", sleep("wren_sleep", "1 2/1/1"))),
		gives("bed in the saloon", ruletest.Case{Schedule: toBed + `, "spring": "900 Saloon 17 21 0"`}, "warning bed-away-from-home 900 Saloon 17 21 0"),
		gives("bed where the day starts", ruletest.Case{Schedule: toBed + `, "spring": "0 Saloon 17 21 0/900 Saloon 17 20 0"`}),
		gives("an animation at time 0", wren(`"Mon": "0 Town 30 66 2 square_3_3/900 Town 40 66 2"`), "warning dropped-at-time-zero square_3_3"),
		gives("repeated at 610", wren(`"Mon": "0 Town 30 66 2 square_3_3/610 Town 30 66 2 square_3_3"`)),
		gives("MAIL with a token", mail("HasFlag"), "warning mail-is-no-flag HasFlag"),
		gives("MAIL with the game's event", mail("191393"), "warning mail-is-no-flag 191393"),
		gives("MAIL with the pack's event", mail("{{ModId}}_Met", event("end")), "warning mail-is-no-flag {{ModId}}_Met"),
		gives("the event sets the flag", mail("{{ModId}}_Met", event("addMailReceived {{ModId}}_Met/end"))),
		gives("an action sets the flag", mail("{{ModId}}_Met", event("action AddMail Current {{ModId}}_Met received/end"))),
		gives("MAIL with a flag", mail("ccVault")),
		gives("marriage in a line", wren(`"Fri": "900 Town 40 66 2`+gossip+`"`, gossipLine), "warning line-only-for-spouse"+gossip),
		gives("marriage in a spouse's line", wren(`"marriage_fall_3": "900 Town 40 66 2`+gossip+`/1500 bed"`, gossipLine)),
	})
}

func TestMarriage(t *testing.T) {
	const lines, own = `"funLeave_Wren": "Bye.", "funReturn_Wren": "Hello."`, "Characters/Dialogue/MarriageDialogueWren"
	spouse := func(keys string, changes ...string) ruletest.Case {
		return wren(keys, append(changes, set(`"CanBeRomanced": true`))...)
	}
	const out = `"900 Town 40 66 2/1500 bed"`
	room := func(name string, changes ...string) ruletest.Case {
		return withFiles(spouse("", append(changes, set(`"SpouseRoom": { "MapAsset": "`+name+`" }`))...), map[string]string{"room.tmx": packtest.Map(".."), "sheet.png": "image"})
	}
	loaded := packtest.Load("Maps/Nest", "room.tmx")
	ruletest.RunCases(t, []ruletest.Case{
		saying(gives("no lines", spouse(`"marriage_Mon": `+out), "warning missing-spouse-line marriage_Mon"), `"funLeave_Wren" and "funReturn_Wren"`),
		gives("lines of her own", spouse(`"marriage_Mon": `+out, packtest.Load(own, "blank.json"), packtest.Edit(own, lines))),
		saying(gives("lines that nothing loads", spouse(`"marriage_Mon": `+out, packtest.Edit(own, lines)), "warning missing-spouse-line marriage_Mon"), "add a Load"),
		gives("home before one", spouse(`"marriage_Mon": "900 Town 40 66 2/1100 bed"`, packtest.Edit("Characters/Dialogue/MarriageDialogue", `"funLeave_Wren": "Bye."`))),
		gives("a line removed at the proposal", spouse(`"Fri": "900 Town 40 66 2 \"`+ruletest.Hello+`\""`, packtest.Edit(ruletest.WrenLines, `"hello": "Hi."`),
			packtest.Edit(ruletest.WrenLines, `"hello": null`, packtest.When(`"Spouse": "Wren"`))), "warning missing-dialogue-key hello"),
		gives("stays out", spouse(`"marriage_fall_3": "900 Town 40 66 2"`), "note spouse-stays-out 900 Town 40 66 2"),
		gives("stops short", spouse(`"marriage_fall_3": "900 Town 40 66 2/1500 BusStop 10 23 3"`), "warning spouse-stays-out 1500 BusStop 10 23 3"),
		gives("takes the warp", spouse(`"marriage_fall_3": "900 Town 40 66 2/1500 BusStop 9 23 3"`)),
		gives("a closed hall", spouse(`"marriage_fall_3": "900 CommunityCenter 32 14 2/1500 bed"`), "warning spouse-script-dropped CommunityCenter"),
		gives("a shop that closes", spouse(`"marriage_fall_3": "900 JojaMart 13 26 2/1500 bed"`), "warning spouse-script-dropped JojaMart"),
		gives("an open hall", spouse("", ruletest.Wrens(`"marriage_fall_3": "900 CommunityCenter 32 14 2/1500 bed"`, packtest.When(`"HasSeenEvent": "191393"`)))),
		gives("one festival of two", spouse(`"marriage_NightMarket": `+out+`, "SquidFest_2": `+ruletest.AboutTown), "note festival-key-without-twin SquidFest_2"),
		gives("a twin by date", spouse(`"marriage_NightMarket": `+out+`, "marriage_winter_12": `+out+`, "SquidFest": `+ruletest.AboutTown)),
		gives("no festival at all", spouse(`"SquidFest": `+ruletest.AboutTown)),
		gives("a room", room("Nest", loaded)),
		gives("the game's rooms", room("spouseRooms")),
		gives("no room", room("Nest"), "error missing-spouse-map Nest"),
		saying(gives("Maps twice", room("Maps/Nest", loaded), "error missing-spouse-map Maps/Nest"), `write "Nest"`),
		gives("the room's file is missing", room("Nest", packtest.Load("Maps/Nest", "nest.tmx")), "error missing-spouse-map nest.tmx"),
		gives("a room that is replaced", room("Nest", loaded, set(`"SpouseRoom": { "MapAsset": "Old" }`))),
		saying(gives("a condition without the prefix", wren("", packtest.NPC("Birds_Finch"), ruletest.Wrens(`"Mon": `+ruletest.InTown, packtest.When(`"Hearts:Finch": "4"`))),
			"warning misspelt-condition Finch"), `"Birds_Finch"`),
		gives("the same in a Query", wren("", packtest.NPC("Birds_Finch"), ruletest.Wrens(`"Mon": `+ruletest.InTown, packtest.When(`"Query: {{Hearts:Finch}} > 4": true`))),
			"warning misspelt-condition Finch"),
		gives("the same behind a token", with(wren("", packtest.NPC("Birds_Finch"), ruletest.Wrens(`"Mon": `+ruletest.InTown, packtest.When(`"Wed": true`))),
			func(c *ruletest.Case) {
				c.First.Root = `"DynamicTokens": [{ "Name": "Wed", "Value": false }, { "Name": "Wed", "Value": true, "When": { "Spouse": "Finch" } }]`
			}), "warning misspelt-condition Finch"),
	})
}
