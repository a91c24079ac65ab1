package bench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/testenv"
)

// modsFolder writes a number of generated packs, and any others.
func modsFolder(b *testing.B, count int, generate func(i int) packtest.Pack, packs ...packtest.Pack) string {
	b.Helper()
	for i := range count {
		packs = append(packs, generate(i))
	}
	root := b.TempDir()
	for _, pack := range packs {
		for name, text := range pack.AllFiles() {
			testenv.WriteFile(b, filepath.Join(root, pack.ID, name), text)
		}
	}
	return root
}

// npcPack adds an NPC with lines, an animation, a config option, story stages and walks.
func npcPack(i int) packtest.Pack {
	name := fmt.Sprintf("Villager%04d", i)
	schedule := "Characters/schedules/" + name
	day := func(place string, x, y int) string {
		return fmt.Sprintf(`"%d00 %s %d %d 2 %s_rest \"Strings\\schedules\\%[5]s:hello\"/1900 Town %d %d 2"`, 7+i%5, place, x+i%7, y+i/7%3, name, 28+i%11, 67+i/11%2)
	}
	return packtest.Pack{
		ID:   "Bench." + name,
		Root: `"ConfigSchema": { "Swims": { "AllowValues": "true, false", "Default": "true" } }`,
		Changes: []string{
			packtest.NPC(name),
			packtest.Edit("Data/animationDescriptions", fmt.Sprintf(`"%s_rest": "16/17 18/16"`, name)),
			packtest.Edit("Strings/schedules/"+name, `"hello": "Hello."`),
			packtest.Edit(schedule, `"spring": `+day("Town", 26, 66)+`, "rain": `+day("Saloon", 12, 20)+`, "Tue": `+day("Forest", 88, 22)+`, "Wed": "GOTO Tue"`),
			packtest.Edit(schedule, `"summer": `+day("Beach", 34, 14), packtest.When(`"Swims": true`)),
			packtest.Edit(schedule, `"Tue": `+day("Beach", 34, 14), packtest.When(fmt.Sprintf(`"HasSeenEvent": "%d", "Hearts:%s": "{{Range:6,14}}"`, 9000+i, name))),
		},
	}
}

// sharingPack adds an NPC who stands where all the others do, but never with one: each has a stage of one story,
// and a day as the player's spouse.
func sharingPack(i int) packtest.Pack {
	name := fmt.Sprintf("Villager%04d", i)
	schedule, day := "Characters/schedules/"+name, `"900 Town 40 66 2/1300 Town 29 67 2/1700 Saloon 12 20 2"`
	stage := make([]string, 10)
	for bit := range stage {
		stage[bit] = fmt.Sprintf(`"HasSeenEvent |contains=%d": %t`, 9000+bit, i>>bit&1 == 1)
	}
	return packtest.Pack{ID: "Bench." + name, Changes: []string{
		packtest.NPC(name),
		packtest.Edit(schedule, `"spring": `+day, packtest.When(strings.Join(stage, ", "))),
		packtest.Edit(schedule, `"marriage_Mon": "900 Town 41 66 2/1300 Town 30 67 2/1700 bed"`),
	}}
}

// signPack is npcPack with a sign in the town.
func signPack(i int) packtest.Pack {
	pack := npcPack(i)
	pack.Changes = append(pack.Changes, packtest.EditMap("Maps/Town", fmt.Sprintf(
		`"MapTiles": [{ "Position": { "X": %d, "Y": %d }, "Layer": "Buildings", "SetTilesheet": "Landscape", "SetIndex": 16, "SetProperties": { "Action": "Message {{ModId}}" } }]`,
		i%100, i/100)))
	return pack
}

// beachWall walls off the way from the town to the beach.
func beachWall() packtest.Pack {
	var tiles []string
	for x := 45; x < 65; x++ {
		tiles = append(tiles, fmt.Sprintf(`{ "Position": { "X": %d, "Y": 107 }, "Layer": "Buildings", "SetTilesheet": "Landscape", "SetIndex": 16 }`, x))
	}
	return packtest.Pack{ID: "Bench.Wall", Changes: []string{packtest.EditMap("Maps/Town", `"MapTiles": [`+strings.Join(tiles, ", ")+`]`)}}
}
