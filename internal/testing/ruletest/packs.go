package ruletest

import (
	"schedlint/internal/testing/packtest"
)

// Playing is a spring schedule whose stop has this animation.
func Playing(animation string) string { return `"spring": "900 Town 40 66 2 ` + animation + `"` }

// Animations is a patch that adds animations.
func Animations(entries string, fields ...string) []string {
	return []string{packtest.Edit("Data/animationDescriptions", entries, fields...)}
}

const (
	InTown    = `"900 Town 40 66 2"`
	OnBeach   = `"900 Beach 36 14 2"`
	InForest  = `"900 Forest 80 20 3"`
	WrensDay  = `"spring": ` + InTown
	Abigails  = "Characters/schedules/Abigail"
	NPCsAsset = "Data/Characters"
)

// Wrens is a patch to Wren's schedule.
func Wrens(entries string, fields ...string) string {
	return packtest.Edit(WrenSchedule, entries, fields...)
}

// Saying is a spring schedule whose stop has this dialogue.
func Saying(reference string) string {
	return `"spring": "900 Town 40 66 2 \"` + reference + `\"/1000 Town 41 66"`
}

// Hello refers to one of Wren's lines.
const Hello = `Strings\\schedules\\Wren:hello`

// AboutTown and AtSaloon are scripts that no rule of either game objects to.
const AboutTown, AtSaloon = `"900 Town 40 66 2/1800 Town 30 66 2"`, `"1600 Saloon 17 21 0/2200 Town 30 66 2"`

// WrenWith is a spring schedule, and another script under each of some keys.
func WrenWith(keys ...string) string {
	entries := `"spring": ` + AboutTown
	for _, key := range keys {
		entries += `, "` + key + `": ` + AtSaloon
	}
	return entries
}

// LoadedWren adds Wren with a schedule that comes from a file, and any further patches.
func LoadedWren(file string, changes ...string) Case {
	return Case{
		First: packtest.Pack{Files: map[string]string{"wren.json": file}},
		Changes: append([]string{
			packtest.Edit("Data/Characters", `"Wren": { "TextureName": "Leah", "Home": [{ "Id": "Default", "Location": "Town", "Tile": { "X": 30, "Y": 66 } }] }`),
			packtest.Load(WrenSchedule, "wren.json"),
		}, changes...),
	}
}

// IncludeMore is a patch that includes more.json.
func IncludeMore(fields string) string {
	return `{ "Action": "Include", "FromFile": "more.json", ` + fields + ` }`
}

// AStop is a script of one stop.
const AStop = `"900 Town 40 66 2"`
