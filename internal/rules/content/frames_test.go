package content_test

import (
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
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
	wren := func(frame string, changes ...string) ruletest.Case {
		ownImages := []string{
			packtest.Edit("Data/Characters", `"TextureName": null`, `"TargetField": ["Wren"]`), packtest.Load("Portraits/Wren, Portraits/Other", "short.png"),
		}
		return ruletest.Case{Schedule: `"spring": "900 Town 40 66 2 move"`, First: packtest.Pack{Files: files}, Changes: slices.Concat(ownImages, changes, []string{playing(frame)})}
	}
	gus := func(frame string, changes ...string) ruletest.Case {
		stop := packtest.Edit("Characters/schedules/Gus", `"Mon": "900 Saloon 17 21 0 move"`)
		return ruletest.Case{First: packtest.Pack{Files: files}, Changes: append(changes, stop, playing(frame))}
	}
	short := packtest.Load("Characters/Wren", "short.png")
	set := func(fields string) string {
		return `{ "Action": "EditData", "Target": "Data/Characters", "Fields": { "Wren": { ` + fields + ` } } }`
	}
	extend := func(target, fields string) string {
		return `{ "Action": "EditImage", "Target": "` + target + `", ` + fields + ` }`
	}
	const fifthRow = `"FromFile": "absent.png", "ToArea": { "X": 0, "Y": 128, "Width": 64, "Height": 32 }`
	included := wren("19", short, ruletest.IncludeMore(`"LogName": "art"`))
	included.First.Files = map[string]string{"short.png": files["short.png"], "more.json": `{ "Changes": [` + extend("Characters/Wren", fifthRow) + `] }`}
	ruletest.RunCases(t, []ruletest.Case{
		gives(wren("16", short), "one past the end", "warning frame-off-sheet 16"),
		gives(wren("15", short), "the last frame"),
		gives(wren("99"), "no sheet", "error missing-sprite Wren"),
		gives(wren("99", packtest.Load("Characters/Wren", "absent.png")), "absent image", "error missing-sprite absent.png"),
		gives(wren("99", packtest.Load("Characters/Wren", "broken.png")), "unreadable image"),
		gives(wren("19", short, extend("Characters/Wren", fifthRow)), "extended"),
		gives(included, "extended in an included file"),
		gives(wren("20", short, extend("Characters/Wren", fifthRow)), "extended too little", "warning frame-off-sheet 20"),
		gives(wren("99", short, extend("Characters/{{Season}}", `"FromFile": "absent.png"`)), "extended by an absent image"),
		gives(wren("8", short, set(`"Size": { "X": 32, "Y": 32 }`)), "wide frames", "warning frame-off-sheet 8"),
		gives(wren("99", short, set(`"TextureName": "Other"`), packtest.Load("Characters/Other", "tall.png")), "another texture"),
		gives(wren("99", short, set(`"Appearance": [{ "Id": "a", "Sprite": "Characters/Other" }]`), packtest.Load("Characters/Other", "tall.png")), "an appearance"),
		gives(gus("27"), "the game's sheet"),
		gives(gus("28"), "past the game's sheet", "warning frame-off-sheet 28"),
		gives(gus("28", extend("Characters/Gus", `"FromFile": "tall.png"`)), "winter is forgotten", "warning frame-off-sheet 28"),
		gives(gus("28", extend("Characters/Gus, Characters/Gus_Winter", `"FromFile": "tall.png"`)), "both are extended"),
	})
}
