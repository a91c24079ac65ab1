package rules_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/result/diag"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

// An advice is a pack with one fault, and the edit that its finding asks for. The pack's text has each edit as «before¦after».
type advice struct {
	rule string
	// help is the part of the finding's help that names the edit.
	help string
	pack ruletest.Case
}

var edits = regexp.MustCompile(`(?s)«(.*?)¦(.*?)»`)

// version gives the pack before or after its edits, for "$1" or "$2".
func (a advice) version(side string) ruletest.Case {
	pickAll := func(texts []string) []string {
		texts = slices.Clone(texts)
		for i := range texts {
			texts[i] = edits.ReplaceAllString(texts[i], side)
		}
		return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	}
	pickPack := func(pack packtest.Pack) packtest.Pack {
		for _, field := range []*string{&pack.ID, &pack.Format, &pack.Manifest, &pack.Root} {
			*field = edits.ReplaceAllString(*field, side)
		}
		files := map[string]string{}
		for name, text := range pack.Files {
			files[name] = edits.ReplaceAllString(text, side)
		}
		pack.Changes, pack.Files = pickAll(pack.Changes), files
		return pack
	}
	c := a.pack
	c.Schedule, c.Changes, c.First, c.Others = edits.ReplaceAllString(c.Schedule, side), pickAll(c.Changes), pickPack(c.First), nil
	for _, other := range a.pack.Others {
		c.Others = append(c.Others, pickPack(other))
	}
	return c
}

func followAdvice(t *testing.T, all []advice) {
	t.Helper()
	for _, a := range all {
		t.Run(a.rule, func(t *testing.T) {
			before := ruletest.Check(a.version("$1").Input(t)).Findings
			own := slices.IndexFunc(before, func(f diag.Finding) bool { return f.Rule == a.rule && strings.Contains(f.Suggestion, a.help) })
			if own < 0 {
				t.Errorf("no finding has the help %q", a.help)
			}
			for i, f := range before {
				if i != own && (own < 0 || f.Severity > diag.Note) {
					t.Errorf("the one fault also gives %s: %s; %s [%s]", f.Severity, f.Message, f.Suggestion, f.Rule)
				}
			}
			for _, f := range ruletest.Check(a.version("$2").Input(t)).Findings {
				if f.Rule == a.rule || f.Severity > diag.Note {
					t.Errorf("after %q: %s: %s [%s]", a.help, f.Severity, f.Message, f.Rule)
				}
			}
		})
	}
}

// wren is the NPC with some keys, and spring with a spring key alone.
func wren(entries string, changes ...string) ruletest.Case {
	return ruletest.Case{Schedule: entries, Changes: changes}
}

func spring(script string, changes ...string) ruletest.Case {
	return wren(`"spring": "`+script+`"`, changes...)
}

// withKey is the NPC with a working spring key, and more.
func withKey(entries string, changes ...string) ruletest.Case {
	return wren(ruletest.WrensDay+", "+entries, changes...)
}

func withPack(c ruletest.Case, pack packtest.Pack) ruletest.Case {
	c.First = pack
	return c
}

func withFile(c ruletest.Case, name, text string) ruletest.Case {
	if c.First.Files == nil {
		c.First.Files = map[string]string{}
	}
	c.First.Files[name] = text
	return c
}

func in15(c ruletest.Case) ruletest.Case {
	c.Version = schedule.V15
	return c
}

func animation(entries string, fields ...string) string {
	return ruletest.Animations(entries, fields...)[0]
}

func lines(entries string) string { return packtest.Edit(ruletest.WrenLines, entries) }

const sayHello = `\"Strings\\schedules\\Wren:hello\"`

var helloLine = lines(`"hello": "Hi."`)

func TestAdviceOnScripts(t *testing.T) {
	const pam = "Characters/schedules/Pam"
	followAdvice(t, []advice{
		{"script-syntax", "plain numbers", spring("«9:00¦900» Town 40 66 2")},
		{"script-syntax", "write bed", withKey(`"Mon": "900 Town 41 66 2/2200 «Bed¦bed»"`)},
		{"script-syntax", "start the stop with its time", spring("900 Town 40 66 2/«¦1200 »Town 41 66 2")},
		{"accidental-command", "not in capitals", spring("900 Town 40 66 2 «MAIL¦mail»_read/1200 Town 41 66", animation(`"«MAIL¦mail»_read": "0/1/0"`))},
		{"unread-stops", "remove the GOTO", withKey(`"Mon": "«GOTO spring/¦»900 Town 41 66 2"`)},
		{"unread-stops", "add a second stop", in15(spring("900 Town 40 66 2«¦/2200 Town 30 66 2»"))},
		{"unknown-friend", `write "Sam"`, withKey(`"Mon": "NOT friendship «sam¦Sam» 6/900 Town 41 66 2"`)},
		{"swallowed-stop", "put a / before 1300", spring("900 Town 40 66 2« ¦/»1300 Beach 36 14 2")},
		{"misplaced-field", "put Saloon directly after the time", spring("900 Town 40 66 2/1600 «20 18 2 Saloon¦Saloon 20 18 2»")},
		{"misplaced-field", "write 3", spring("900 Town 40 66 «left¦3»")},
		{"misplaced-field", "put a space", spring("900 Town 40 66 2«¦ »"+sayHello, helloLine)},
		{"misplaced-field", "write square_5_1_0", spring("900 Town 40 66 2 square« 5 1 0¦_5_1_0» "+sayHello, helloLine)},
		{"odd-facing", "3 for left", spring("900 Town 40 66 «4¦3»")},
		{"time-never-reached", "write 1330", spring("900 Town 40 66/«130¦1330» Town 41 66")},
		{"time-never-reached", "write 2530", spring("2300 Town 40 66/«130¦2530» Town 41 66")},
		{"time-never-reached", "write 2430", spring("2300 Town 40 66/«0030¦2430» Town 41 66")},
		{"time-never-reached", "write 610", spring("«600¦610» Town 40 66")},
		{"duplicate-time", "a time of its own", spring("900 Town 40 66/«900¦1000» Town 41 66")},
		{"time-order", "in the order of the clock", spring("«1700 Town 40 66/1400 Town 41 66¦1400 Town 41 66/1700 Town 40 66»")},
		{"missing-goto-target", `did you mean "Tue"`, withKey(`"Tue": "900 Town 41 66", "Wed": "GOTO «Teu¦Tue»"`)},
		{"missing-goto-target", "MAIL none/GOTO NO_SCHEDULE/GOTO NO_SCHEDULE", withKey(`"Wed": "«¦MAIL none/GOTO NO_SCHEDULE/»GOTO NO_SCHEDULE"`)},
		{"goto-loop", "end in stops", withKey(`"Mon": "GOTO Fri", "Fri": "«GOTO Mon¦900 Town 41 66»"`)},
		{"goto-loop", `add a "default" key`, wren(`"spring": "900 Railroad 30 50"«¦, "default": "900 Town 40 66"»`)},
		{"missing-spring", `add a "spring" key`, wren(`"Mon": "NOT friendship Sam 6/900 Town 41 66"«¦, ` + ruletest.WrensDay + `»`)},
		{"missing-required-key", `keep the key "bus"`, in15(wren("", packtest.Edit(pam, `"bus": «null¦"GOTO spring"»`)))},
		{"invalid-replacement", "with no time", withKey(`"Tue": "900 JojaMart 10 26", "JojaMart_Replacement": "«900 ¦»Saloon 20 18 2"`)},
		{"closed-location", `"Railroad_Replacement"`, withKey(`"Tue": "900 Railroad 30 50"«¦, "Railroad_Replacement": "Saloon 20 18 2"»`)},
		{"key-case-clash", `spell both keys "spring"`, wren("", packtest.Edit(ruletest.Abigails, `"«Spring¦spring»": `+ruletest.InTown))},
		{"misspelt-key", `did you mean "Tue"`, withKey(`"«Tuesday¦Tue»": "900 Town 41 66"`)},
		{"unfamiliar-key", "remove the key", wren(ruletest.WrensDay + `«, "market": "900 Town 41 66"¦»`)},
		{"unreachable-key", "so that they can meet", spring("900 Town 40 66", ruletest.Wrens(`"«summer¦winter»_Mon": "900 Town 41 66"`, packtest.When(`"Season": "winter"`)))},
		{"heart-key-gap", `add "Wed_7": "GOTO Wed_6"`, withKey(`"Wed_6": "900 Town 41 66"«¦, "Wed_7": "GOTO Wed_6"»`)},
	})
}

func TestAdviceOnNames(t *testing.T) {
	const gus, bar = "Characters/schedules/Gus", `"900 Saloon 17 21 0"`
	saying := func(asset string, changes ...string) ruletest.Case {
		return spring(`900 Town 40 66 2 \"`+asset+`:hello\"`, changes...)
	}
	followAdvice(t, []advice{
		{"unknown-location", `write "SeedShop"`, spring("900 «Seedshop¦SeedShop» 7 26")},
		{"unknown-location", `"ArchaeologyHouse"`, spring("900 «Museum¦ArchaeologyHouse» 16 9")},
		{"unknown-location", `"ScienceHouse"`, spring("900 «RobinsHouse¦ScienceHouse» 6 21")},
		{"unknown-location", `"IslandSouth"`, spring("0 «Island_S¦IslandSouth» 17 40")},
		{"unknown-location", `"Town"`, spring(`900 «Maps\\Town¦Town» 40 66`)},
		{"dialogue-format", "put the words in Strings/schedules/Wren", spring(`900 Town 40 66 2 «\"Hi.\"¦`+sayHello+`»`, helloLine)},
		{"missing-dialogue-asset", `add a Load patch with the Target "Mods/Wren"`,
			withFile(saying(`Mods\\Wren`, "«¦"+packtest.Load("Mods/Wren", "lines.json")+"»"), "lines.json", `{ "hello": "Hi." }`)},
		{"missing-dialogue-asset", `write Mods\\Wren`,
			withFile(saying(`«assets\\Lines¦Mods\\Wren»`, packtest.Load("Mods/Wren", "assets/lines.json")), "assets/lines.json", `{ "hello": "Hi." }`)},
		{"missing-dialogue-asset", `write Strings\\schedules\\Wren`, saying(`Strings\\schedules\\Wren«.json¦»`, helloLine)},
		{"missing-dialogue-asset", `write Strings\\schedules\\Wren`,
			withFile(saying(`«i18n\\default.json¦Strings\\schedules\\Wren»`, "«¦"+helloLine+"»"), "i18n/default.json", `{ "hello": "Hi." }`)},
		{"missing-dialogue-asset", `write Strings\\schedules\\Wren`, saying(`Strings\\schedules\\«Birdwatcher¦Wren»`, helloLine)},
		{"missing-dialogue-key", "add the key to Strings/schedules/Wren", spring("900 Town 40 66 2 "+sayHello, "«¦"+helloLine+"»")},
		{"missing-translation", "add the key to i18n/default.json",
			withFile(spring("900 Town 40 66 2 "+sayHello, lines(`"hello": "{{i18n:hi}}"`)), "i18n/default.json", `{ «¦"hi": "Hi."» }`)},
		{"unknown-animation", "add it to Data/animationDescriptions", spring("900 Town 40 66 2 wren_dig", "«¦"+animation(`"wren_dig": "0/1/0"`)+"»")},
		{"unknown-animation", "the same conditions as this patch, or none", spring("900 Town 40 66 2 wren_dig", animation(`"wren_dig": "0/1/0"`, packtest.When(`«"Season": "fall"¦»`)))},
		{"malformed-animation", "one space between", spring("900 Town 40 66 2 wren_dig", animation(`"wren_dig": "0/1« ¦» 2/0"`))},
		{"malformed-square", "square_WIDTH_HEIGHT", spring("900 Town 40 66 2 square_3«¦_3»")},
		{"frame-off-sheet", "correct the number", wren("", packtest.Edit(gus, `"Mon": "900 Saloon 17 21 0 gus_dig"`), animation(`"gus_dig": "0/«170¦1»/0"`))},
		{"edit-without-load", "add a Load patch", wren("", "«¦"+packtest.Load("Characters/schedules/Bear", "blank.json")+"»", packtest.Edit("Characters/schedules/Bear", ruletest.WrensDay))},
		{"unknown-npc", `did you mean "Abigail"`, wren("", packtest.Edit("Characters/schedules/«Abigial¦Abigail»", `"Mon": `+ruletest.InTown))},
		{"token-in-loaded-file", "write the value itself", ruletest.LoadedWren(`{ "spring": "900 Town 40 66 2 «{{ModId}}¦Test.Wren»_dig" }`, animation(`"{{ModId}}_dig": "0/1/0"`))},
		{"load-drops-keys", "add those keys to the file",
			withFile(wren("", packtest.Load(gus, "gus.json")), "gus.json", `{ "spring": `+bar+`«¦, "GreenRain": `+bar+`, "DesertFestival_1": `+bar+`» }`)},
		{"load-drops-keys", "use EditData in place of Load",
			withFile(wren("", "«"+packtest.Load(gus, "gus.json")+"¦"+packtest.Edit(gus, `"Mon": `+bar)+"»"), "gus.json", `{ "Mon": `+bar+` }`)},
	})
}

func TestAdviceOnPatches(t *testing.T) {
	const monday, tuesday = `"Mon": ` + ruletest.InTown, `"Mon": ` + ruletest.OnBeach
	abigail := func(fields ...string) ruletest.Case {
		return wren("", packtest.Edit(ruletest.Abigails, monday, fields...))
	}
	include := func(file string) ruletest.Case { return wren("", `{ "Action": "Include", "FromFile": "`+file+`" }`) }
	more := func(root string) string {
		return `{ ` + root + ` "Changes": [` + packtest.Edit(ruletest.Abigails, monday) + `] }`
	}
	special, general := ruletest.Wrens(tuesday, packtest.When(`"Season": "fall"`)), ruletest.Wrens(monday)
	option := packtest.Pack{Root: `"ConfigSchema": { "Early": { "AllowValues": "true, false", "Default": "true" } }`}
	const row, home = `"adult/neutral/neutral/neutral/female/not-datable/null/Town/fall 3//Town 30 66/Wren"`,
		`{ "DisplayName": "Wren", "TextureName": "Leah", "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }] }`
	needing := func(dependency string) packtest.Pack {
		return packtest.Pack{ID: "Test.Finch", Manifest: `"Dependencies": [` + dependency + `]`, Changes: []string{packtest.Edit("Data/Mail", `"a": "b"`)}}
	}
	followAdvice(t, []advice{
		{"patch-never-applies", "correct this condition", abigail(packtest.When(`"Day": "1", "DayOfWeek": "«Tuesday¦Monday»"`))},
		{"overwritten-patch", "move it after the later patch", spring("900 Town 41 66", "«"+special+"¦»", general, "«¦"+special+"»")},
		{"overwritten-patch", "give that one a When", withFile(wren("", packtest.Load("Strings/schedules/Bear", "a.json", `"Priority": "Low"`),
			packtest.Load("Strings/schedules/Bear", "blank.json", packtest.When(`«¦"Year": 2»`))), "a.json", "{}")},
		{"duplicate-key", "give it another key", withKey(monday + `, "«Mon¦Tue»": ` + ruletest.OnBeach)},
		{"duplicate-key", "|contains=", abigail(packtest.When(`«"HasSeenEvent": "1"¦"HasSeenEvent |contains=1": true», «"HasSeenEvent": "2"¦"HasSeenEvent |contains=2": true»`))},
		{"misspelt-target", `did you mean "Characters/schedules/Abigail"`, wren("", packtest.Edit("Characters/schedule«¦s»/Abigail", monday))},
		{"misspelt-target", `did you mean "Data/animationDescriptions"`, spring("900 Town 40 66 2 Test.Wren_dig", packtest.Edit("Data/animationDescription«¦s»", `"{{ModId}}_dig": "0/1/0"`))},
		{"misspelt-target", "change the Target to Data/Characters", wren("", packtest.Edit("Data/«NPCDispositions¦Characters»", `"Wren": «`+row+`¦`+home+`»`),
			packtest.Load(ruletest.WrenSchedule, "blank.json"), ruletest.Wrens(ruletest.WrensDay))},
		{"ignored-field", `did you mean "When"`, abigail(`"«Wen¦When»": { "Season": "spring" }`)},
		{"ignored-field", `move it into "When"`, abigail(`«¦"When": { »"HasMod": "A.B"«¦ }»`)},
		{"ignored-field", `move it into "When"`, withPack(abigail(`«¦"When": { »"Early": true«¦ }»`), option)},
		{"ignored-field", `move it into "When"`, spring("900 Town 40 66", packtest.EditMap("Maps/Town", `"AddWarps": ["1 1 Beach 38 2"], «¦"When": { »"HasMod": "A.B"«¦ }»`))},
		{"ignored-field", `move it into "When"`, withPack(abigail(packtest.When(`"Late": true`)), packtest.Pack{Root: `"DynamicTokens": [{ "Name": "Late", "Value": "true", «¦"When": { »"HasMod": "A.B"«¦ }» }]`})},
		{"ignored-field", `move it into "When"`, wren("", packtest.Edit(ruletest.Abigails, monday+`«, "Season": "spring"¦»`, packtest.When(`«¦"Season": "spring"»`)))},
		{"ignored-field", `move it into "When"`, wren("", animation(`"dig": "0/1/0"«, "HasMod": "A.B"¦»`, packtest.When(`«¦"HasMod": "A.B"»`)))},
		{"ignored-field", "of an Include", withFile(wren("", ruletest.IncludeMore(packtest.When(`«¦"HasMod": "A.B"»`))), "more.json", more(`«"When": { "HasMod": "A.B" },¦»`))},
		{"skipped-edit", "out of Entries", wren("", `{ "Action": "EditData", "Target": "`+ruletest.Abigails+`", "Entries": { `+monday+`«¦ }», "When": { "Season": "spring" }« }¦» }`)},
		{"misspelt-condition", `did you mean "Sun"`, abigail(packtest.When(`"Weather": "«Sunny¦Sun»"`))},
		{"mid-day-swap", `remove "Update"`, abigail(packtest.When(`"HasSeenEvent": "34"`) + `«, "Update": "OnLocationChange"¦»`)},
		{"invalid-manifest", "letters", withPack(abigail(), packtest.Pack{ID: "Test« ¦.»Wren"})},
		{"invalid-file", "comma", withFile(include("more.json"), "more.json", more(`"$schema": "x"«¦,»`))},
		{"invalid-file", "keep Format in content.json only", withFile(include("more.json"), "more.json", more(`«"Format": "2.0.0",¦»`))},
		{"missing-file", `"more.json"`, withFile(include("«mroe¦more».json"), "more.json", more(""))},
		{"invalid-pack", "2.0", withPack(abigail(`"Priority": "Late"`), packtest.Pack{Format: "«1.30.0¦2.0.0»"})},
		{"newer-format", "a version of Content Patcher", withPack(abigail(), packtest.Pack{Format: "«3.1.0¦2.3.0»"})},
		{"invalid-definition", "Default", withPack(abigail(), packtest.Pack{Root: `"ConfigSchema": { "Early": { "AllowValues": "a, b"«¦, "Default": "a"» } }`})},
		{"invalid-patch", `"fall"`, abigail(packtest.When(`"Season": "spring, «autumn¦fall»"`))},
		{"skipped-edit", `did you mean "Abigail"`, wren("", packtest.Edit("Data/Characters", `"Location": "SeedShop"`, `"TargetField": ["«Abigial¦Abigail»", "Home", "Default"]`))},
		{"duplicate-load", `"Priority": "Low" to the one with the wider conditions`, wren("", packtest.Load("Strings/schedules/Bear", "blank.json", `"LogName": "usual"«¦, "Priority": "Low"»`),
			packtest.Load("Strings/schedules/Bear", "blank.json", packtest.When(`"Season": "fall"`)))},
		{"conflict-dependency", "update", ruletest.Case{Installed: true, Schedule: ruletest.WrensDay, Others: []packtest.Pack{needing(`{ "UniqueID": "Test.Wren", "MinimumVersion": "«2.0.0¦1.0.0»" }`)}}},
	})
}

// inHut adds a hut whose door is at 2 4, with a sealed room on its right.
func inHut(c ruletest.Case, properties ...string) ruletest.Case {
	c.Changes = append(c.Changes, packtest.Location("Hut", "hut.tmx"))
	return withFile(c, "hut.tmx", packtest.Map("######### #...##..# #...##..# #...##..# ##.######", properties...))
}

func toHut(warp string, fields ...string) string {
	return packtest.EditMap("Maps/Town", append(fields, `"AddWarps": ["`+warp+`"]`)...)
}

const wayIn, wayOut, visit = "45 66 Hut 2 4", "Warp=2 5 Town 40 66", "900 Hut 2 2/1200 Town 40 66"

func TestAdviceOnWalks(t *testing.T) {
	home := func(x string) string {
		return packtest.Edit("Data/Characters", `"Location": "Hut", "Tile": { "X": `+x+`, "Y": 2 }`, `"TargetField": ["Wren", "Home", "Default"]`)
	}
	finch := packtest.Pack{ID: "Test.Finch", Changes: []string{packtest.NPC("Finch"), packtest.Edit("Characters/schedules/Finch", `"spring": "900 Town «40¦41» 66"`)}}
	wall := packtest.Pack{ID: "Test.Wall", Files: map[string]string{"wall.tmx": packtest.Map("###")},
		Changes: []string{packtest.EditMap("Maps/Hut", `"FromFile": "wall.tmx", "ToArea": { "X": «1¦5», "Y": 3, "Width": 3, "Height": 1 }`)}}
	blocked := inHut(spring("900 Hut 2 1", toHut(wayIn)), wayOut)
	blocked.Others = []packtest.Pack{wall}
	pond := withFile(spring("900 Hut «2 1¦2 3»", toHut(wayIn), packtest.Location("Hut", "hut.tmx")), "hut.tmx", packtest.Map("... ... ~~~ ... ...", wayOut))
	followAdvice(t, []advice{
		{"start-at-origin", "any other tile", spring("0 Town «0 0¦30 66»/900 Town 40 66")},
		{"no-route", "add a Warp", inHut(spring(visit, "«¦"+toHut(wayIn)+"»"), wayOut)},
		{"no-route", "with a stop at time 0", spring("«900¦0» Woods 40 15")},
		{"no-route", `write "1700 bed"`, withKey(`"marriage_Mon": "900 Town 41 66/1700 «FarmHouse 5 6¦bed»"`)},
		{"no-route", "choose another location", spring("900 «Greenhouse 10 20¦Town 40 66»")},
		{"no-route", `write "Desert"`, withKey(`"DesertFestival": "900 Desert«Festival¦» 20 40"`)},
		{"no-route", `write "Trailer"`, spring("900 Trailer«_Big¦» 12 7")},
		{"no-route", "the same conditions", inHut(spring("900 Town 40 66", toHut(wayIn, packtest.When(`"Season": "fall"`)),
			ruletest.Wrens(`"Mon": "`+visit+`"`, packtest.When(`«¦"Season": "fall"»`))), wayOut)},
		{"no-route", "make this a stop at time 0", inHut(spring("«610¦0» Hut 2 2"))},
		{"no-route", `"Maps/CommunityCenter_Refurbished, Maps/CommunityCenter_Joja, Maps/CommunityCenter_Ruins"`, inHut(spring("900 Hut 2 2",
			packtest.EditMap("Maps/CommunityCenter_Refurbished«¦, Maps/CommunityCenter_Joja, Maps/CommunityCenter_Ruins»", `"AddWarps": ["32 21 Hut 2 4"]`)), wayOut)},
		{"missing-warp", `write "Hut"`, inHut(spring(visit, toHut("45 66 «hut¦Hut» 2 4")), wayOut)},
		{"missing-map", "add a Load patch", withFile(spring("900 Hut 1 1", toHut(wayIn), packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Hut" } }`),
			"«¦"+packtest.Load("Maps/Hut", "hut.tmx")+"»"), "hut.tmx", packtest.Map("... ... ... ... ...", wayOut))},
		{"no-route", "its Target and the location's MapPath the same", withFile(spring("0 Hut 1 1/900 Town 40 66", packtest.Load("Maps/Chalet«s¦»", "hut.tmx"),
			packtest.Edit("Data/Locations", `"Hut": { "CreateOnLoad": { "MapPath": "Maps/Chalet" } }`)), "hut.tmx", packtest.Map("... ... ... ... ...", wayOut))},
		{"unknown-location", `add "CreateOnLoad": { "MapPath": "Maps/Hut" }`, withFile(spring("900 Hut 1 1", toHut(wayIn), packtest.Load("Maps/Hut", "hut.tmx"),
			packtest.Edit("Data/Locations", `"Hut": { «¦"CreateOnLoad": { "MapPath": "Maps/Hut" }» }`)), "hut.tmx", packtest.Map("... ... ... ... ...", wayOut))},
		{"unreachable-tile", "can reach is 3 2", inHut(spring("900 Hut «7¦3» 2", toHut(wayIn)), wayOut)},
		{"unreachable-tile", "write 9 23", withKey(`"marriage_Mon": "900 Town 41 66/1800 BusStop «-1¦9» 23 3"`)},
		{"unreachable-tile", `write "1800 bed"`, withKey(`"marriage_Mon": "900 Town 41 66/1800 «BusStop -1 23 3¦bed»"`)},
		{"unreachable-tile", "did you mean 12 22", spring("0 BusStop «2¦12» 22/900 Town 40 66")},
		{"unreachable-tile", "the walk works is 3 2", inHut(withKey(`"Mon": "900 Hut 1 1"`, toHut(wayIn), home("«13¦3»")), wayOut)},
		{"unreachable-tile", "the walk works is 3 2", inHut(withKey(`"Mon": "900 Hut 1 1"`, toHut(wayIn), home("«7¦3»")), wayOut)},
		{"unreachable-tile", "make this a stop at time 0", spring("«900¦0» Town -100 -100")},
		{"unreachable-tile", "the opposite When", wren(`"default": "0 Town 40 66"`, ruletest.Wrens(ruletest.WrensDay, packtest.When(`«¦"HasSeenEvent": "1"»`)),
			packtest.Edit("Data/Characters", `"Tile": { "X": 900, "Y": 900 }`, `"TargetField": ["Wren", "Home", "Default"]`, packtest.When(`"HasSeenEvent |contains=1": false`)))},
		{"blocked-route", "ahead of this one", inHut(spring(visit, toHut(wayIn), packtest.EditMap("Maps/Hut", `"AddWarps": ["7 1 Town 40 66"«¦, "2 5 Town 40 66"»]`)))},
		{"early-arrival", "arrive later", spring("900 Town 40 66/a«930¦1300» Beach 36 14")},
		{"late-stop", "make this stop later", spring("900 Beach 36 14/«930¦1100» Beach 37 14")},
		{"stop-leaves-map", "a tile beside the exit", inHut(spring("900 Hut 2 «5¦4»/1200 Hut 2 2", toHut(wayIn)), wayOut)},
		{"walk-through-water", "move the stop", pond},
		{"shared-tile", "by a tile", ruletest.Case{Schedule: ruletest.WrensDay, Others: []packtest.Pack{finch}}},
		{"conflict-map-edit", "keep that walk open", blocked},
	})
}

func TestAdviceOnDoors(t *testing.T) {
	// Town has a Buildings tile at 24 61, and none at 24 59.
	door := func(layer, y, fields string) ruletest.Case {
		item := `{ "Layer": "` + layer + `", "Position": { "X": 24, "Y": ` + y + ` }, ` + fields + ` }`
		return inHut(spring(visit, packtest.EditMap("Maps/Town", `"MapTiles": [`+item+`]`)), wayOut)
	}
	const action = `"SetProperties": { "Action": "Warp 2 4 Hut" }`
	entered := func(changes ...string) ruletest.Case { return inHut(spring(visit, changes...), wayOut) }
	pasted := func(fields, porch string) ruletest.Case {
		return withFile(entered(packtest.EditMap("Maps/Town", `"ToArea": { "X": 41, "Y": 66, "Width": 1, "Height": 1 }`, fields)), "porch.tmx", porch)
	}
	const doorTile = `<objectgroup name="Buildings"><object name="TileData" x="0" y="0" width="16" height="16">` +
		`<properties><property name="Action" value="Warp 2 4 Hut"/></properties></object></objectgroup>`
	porch := func(objects string) string { return strings.Replace(packtest.Map("#"), "</map>", objects+"</map>", 1) }
	opened := withFile(inHut(spring("900 Hut 7 2", toHut(wayIn),
		packtest.EditMap("Maps/Hut", `"FromFile": "«hole¦gap».tmx", "ToArea": { "X": 4, "Y": 2, "Width": 2, "Height": 1 }`)), wayOut), "gap.tmx", packtest.Map(".."))
	followAdvice(t, []advice{
		{"no-route", `did you mean "Hut"`, entered(toHut("45 66 «Htu¦Hut» 2 4"))},
		{"no-route", `did you mean "Hut"`, entered(toHut("41 66 «Cottage¦Hut» 2 4"))},
		{"no-route", `did you mean "Town"`, inHut(spring(visit, toHut(wayIn)), "Warp=2 5 «Twon¦Town» 40 66")},
		{"no-route", "five words", inHut(spring(visit, toHut(wayIn)), "Warp=2 5 «40 66 Town¦Town 40 66»")},
		{"no-route", `write "Warp X Y Hut"`, door("Buildings", "61", `"SetProperties": { "Action": "Warp «Hut 2 4¦2 4 Hut»" }`)},
		{"no-route", `write "Warp X Y Hut"`, door("Buildings", "61", `"SetProperties": { "Action": "«warp¦Warp» 2 4 Hut" }`)},
		{"no-route", `make it the "Action" of a Buildings tile`, door("«Back¦Buildings»", "61", `"SetProperties": { «"TouchAction": "Warp Hut 2 4"¦"Action": "Warp 2 4 Hut"» }`)},
		{"no-route", `write "Buildings"`, door("«Back¦Buildings»", "61", action)},
		{"no-route", "correct its Position", door("Buildings", "«610¦61»", action)},
		{"no-route", "SetTilesheet and SetIndex", door("Buildings", "59", action+`«¦, "SetTilesheet": "Town", "SetIndex": 1»`)},
		{"no-route", "the name that the tilesheet has", door("Buildings", "59", action+`, "SetTilesheet": "«spring_town¦Town»", "SetIndex": 1`)},
		{"no-route", `write "Maps/Town"`, entered(packtest.EditMap("«Town¦Maps/Town»", `"AddWarps": ["`+wayIn+`"]`))},
		{"no-route", `"AddWarps"`, entered(packtest.EditMap("Maps/Town", `«"MapProperties": { "Warps": "`+wayIn+`" }¦"AddWarps": ["`+wayIn+`"]»`))},
		{"no-route", `"AddWarps"`, pasted(`"FromFile": "porch.tmx"«¦, "AddWarps": ["`+wayIn+`"]»`, packtest.Map(".", "Warp=0 1 Hut 2 4"))},
		{"no-route", `write it as "AddWarps"`, pasted(`"FromFile": "porch.tmx", "AddWarp«¦s»": ["`+wayIn+`"]`, packtest.Map("."))},
		{"no-route", "in place of MapProperties", entered(toHut(wayIn), packtest.EditMap("Maps/Town", `«"MapProperties": { "Warp": "1 1 Beach 38 2" }¦"AddWarps": ["1 1 Beach 38 2"]»`))},
		{"skipped-edit", "fromX fromY Location toX toY", entered(toHut("45 66 «2 4 Hut¦Hut 2 4»"))},
		{"invalid-patch", `"fall"`, entered(toHut(wayIn, packtest.When(`"Season": "spring, summer, «autumn¦fall», winter"`)))},
		{"missing-file", "correct the path", pasted(`"FromFile": "«door¦porch».tmx"`, porch(doorTile))},
		{"missing-file", "correct the path", opened},
		{"invalid-file", "comma", withFile(inHut(spring("900 Hut 2 2", packtest.Location("Yard", "hut.tmx"), ruletest.IncludeMore(`"LogName": "x"`))), "more.json",
			`{ "$schema": "x"«¦,» "Changes": [`+toHut("45 66 Yard 2 3")+`, `+packtest.EditMap("Maps/Yard", `"AddWarps": ["2 1 Hut 2 4"]`)+`] }`)},
		{"grouped-layers", "out of the group", pasted(`"FromFile": "porch.tmx"`, porch(`«<group name="Doors"><group>¦»`+doorTile+`«</group></group>¦»`))},
		{"invalid-file", "comma", withFile(entered(ruletest.IncludeMore(`"LogName": "x"`)), "more.json", `{ "$schema": "x"«¦,» "Changes": [`+toHut(wayIn)+`] }`)},
	})
}
