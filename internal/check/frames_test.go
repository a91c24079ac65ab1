package check

import (
	"image"
	"image/png"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
)

func pngOf(t *testing.T, width, height int) string {
	t.Helper()
	var data strings.Builder
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestFrameOffSheet(t *testing.T) {
	files := map[string]string{"short.png": pngOf(t, 64, 128), "tall.png": pngOf(t, 64, 1024), "broken.png": "no image"}
	playing := func(frame string) string {
		return packtest.Edit("Data/animationDescriptions", `"move": "0/`+frame+`/0"`)
	}
	wren := func(frame string, changes ...string) ruleCase {
		return ruleCase{schedule: `"spring": "900 Town 40 66 2 move"`, first: packtest.Pack{Files: files}, changes: append(changes, playing(frame))}
	}
	gus := func(frame string, changes ...string) ruleCase {
		stop := packtest.Edit("Characters/schedules/Gus", `"Mon": "900 Saloon 17 21 0 move"`)
		return ruleCase{first: packtest.Pack{Files: files}, changes: append(changes, stop, playing(frame))}
	}
	short := packtest.Load("Characters/Wren", "short.png")
	set := func(fields string) string {
		return `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { ` + fields + ` } } }`
	}
	extend := func(target, fields string) string {
		return `{ "Action": "EditImage", "Target": "` + target + `", ` + fields + ` }`
	}
	const fifthRow = `"FromFile": "absent.png", "ToArea": { "X": 0, "Y": 128, "Width": 64, "Height": 32 }`
	included := wren("19", short, includeMore(`"LogName": "art"`))
	included.first.Files = map[string]string{"short.png": files["short.png"], "more.json": `{ "Changes": [` + extend("Characters/Wren", fifthRow) + `] }`}
	runCases(t, []ruleCase{
		wren("16", short).gives("one past the end", "warning frame-off-sheet 16"),
		wren("15", short).gives("the last frame"),
		wren("99").gives("no sheet"),
		wren("99", packtest.Load("Characters/Wren", "absent.png")).gives("absent image"),
		wren("99", packtest.Load("Characters/Wren", "broken.png")).gives("unreadable image"),
		wren("19", short, extend("Characters/Wren", fifthRow)).gives("extended"),
		included.gives("extended in an included file"),
		wren("20", short, extend("Characters/Wren", fifthRow)).gives("extended too little", "warning frame-off-sheet 20"),
		wren("99", short, extend("Characters/{{Season}}", `"FromFile": "absent.png"`)).gives("extended by an absent image"),
		wren("8", short, set(`"Size": { "X": 32, "Y": 32 }`)).gives("wide frames", "warning frame-off-sheet 8"),
		wren("99", short, set(`"TextureName": "Other"`), packtest.Load("Characters/Other", "tall.png")).gives("another texture"),
		wren("99", short, set(`"Appearance": [{ "Id": "a", "Sprite": "Characters/Other" }]`), packtest.Load("Characters/Other", "tall.png")).gives("an appearance"),
		gus("27").gives("the game's sheet"),
		gus("28").gives("past the game's sheet", "warning frame-off-sheet 28"),
		gus("28", extend("Characters/Gus", `"FromFile": "tall.png"`)).gives("winter is forgotten", "warning frame-off-sheet 28"),
		gus("28", extend("Characters/Gus, Characters/Gus_Winter", `"FromFile": "tall.png"`)).gives("both are extended"),
	})
}
