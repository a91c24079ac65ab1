package browser

import (
	"fmt"
	"image"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"schedlint/internal/testing/packtest"
)

// middle is where the middle of an element is in the window.
func (b tab) middle(selector string) (x, y float64) {
	b.Helper()
	at := b.run(`((box) => box.x + box.width / 2 + " " + (box.y + box.height / 2))($("` + selector + `").getBoundingClientRect())`)
	if _, err := fmt.Sscan(at, &x, &y); err != nil {
		b.Fatal(err)
	}
	return x, y
}

func (b tab) expectCamera(want string) {
	b.Helper()
	b.run(`$("h1").click()`) // a click writes the address at once
	b.expect(`new URLSearchParams(location.hash).get("camera")`, want)
}

const townAt30x66 = "view=map&location=Town&camera=30.5,66.5,20"

func TestATileIsPinnedAndCopied(t *testing.T) {
	b := openReport(t, townAt30x66, wren(`"spring": "900 Town 40 66"`))
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		permission := cdpbrowser.SetPermissionParams{Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: cdpbrowser.PermissionSettingGranted}
		if _, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetPermission, permission); err != nil {
			t.Fatal(err)
		}
	}
	b.do(chromedp.MouseClickXY(b.middle("canvas")))
	b.expect(`texts(".pin-text")`, "Town 30 66 2")
	b.press(kb.ArrowRight + kb.ArrowUp)
	b.click(".pin .segments button", "left")
	b.do(chromedp.MouseClickXY(b.middle(".pin .button")))
	b.waitFor(`$(".pin .button").textContent !== "Copy"`)
	b.expect(`navigator.clipboard.readText()`, "Town 31 65 3")
}

func TestTheMapMovesByMouseTouchAndKeyboard(t *testing.T) {
	b := openReport(t, townAt30x66, wren(`"spring": "900 Town 40 66"`))
	x, y := b.middle("canvas")
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(cdpinput.DispatchMouseEventTypeMouseMoved, x-100, y+40, chromedp.ButtonLeft),
		chromedp.MouseEvent(cdpinput.DispatchMouseEventTypeMouseReleased, x-100, y+40, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.expectCamera("35.5,64.5,20")
	b.expect(`$$(".pin-text").length`, "0")

	call(b, cdpinput.DispatchMouseEvent, cdpinput.DispatchMouseEventParams{Type: cdpinput.DispatchMouseEventTypeMouseWheel, X: x, Y: y, DeltaX: 1, DeltaY: -100})
	b.waitFor(`location.hash.includes("%2C30")`)
	b.press("-")
	b.do(chromedp.KeyEvent(kb.ArrowLeft, chromedp.KeyModifiers(kb.ModifierShift)))
	b.expectCamera("31.5,64.5,20")

	fingers := func(kind cdpinput.DispatchTouchEventType, apart float64) {
		points := []*cdpinput.TouchPoint{{X: x - apart, Y: y, ID: new(1.0)}, {X: x + apart, Y: y, ID: new(2.0)}}
		call(b, cdpinput.DispatchTouchEvent, cdpinput.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		b.run("0")
	}
	fingers(cdpinput.DispatchTouchEventTypeTouchStart, 50)
	fingers(cdpinput.DispatchTouchEventTypeTouchMove, 100)
	fingers(cdpinput.DispatchTouchEventTypeTouchEnd, 100)
	b.expectCamera("31.5,64.5,40")
}

func TestTheExplorerShowsWhoStandsWhere(t *testing.T) {
	const people = `texts(".people li")`
	b := openReport(t, "view=map", wren(`"spring": "900 Town 40 66/1500 Beach 36 14", "Tue": "900 Town 41 66"`))
	b.expect(people, "Wren40, 66")
	b.expect(`$(".people h3").offsetWidth === $(".people ul").offsetWidth`, "true")
	b.run(`enter("Day", "fall-2")`)
	b.click(".people button", "41, 66")
	b.expect(`texts(".pin .notice")`, "Taken by Wren.")
	b.run(`enter("Day", "fall-1"), enter("Time", 15 * 6 + 1)`)
	b.expect(people, "")
	b.run(`enter("Location", "Beach")`)
	b.expect(people+`[0].startsWith("Wren36, 14on the way, arrives at")`, "true")
	b.run(`enter("Time", 20 * 6)`)
	b.expect(people, "Wren36, 14")

	b.goTo("view=map&location=Town&pin=45,70")
	b.click(".pin a", "Go through to Saloon")
	b.expect(`texts(".pin-text")`, "Saloon 14 24 2")
}

// tileColour compares the middle of the canvas with a kind of tile in the legend.
const tileColour = `((pixel) => $$(".legend .swatch").find((swatch) => getComputedStyle(swatch).backgroundColor === "rgb(" + pixel.slice(0, 3).join(", ") + ")")
	.parentNode.textContent)($("canvas").getContext("2d").getImageData($("canvas").width / 2, $("canvas").height / 2, 1, 1).data)`

func TestTilesAreDrawnAsWhatTheyAre(t *testing.T) {
	var fence []string
	for _, at := range []image.Point{{32, 66}, {36, 66}, {34, 64}, {34, 68}, {33, 65}, {35, 65}, {33, 67}, {35, 67}} {
		fence = append(fence, fmt.Sprintf(`{"Position": {"X": %d, "Y": %d}, "Layer": "Back", "SetProperties": {"NoPath": "T"}}`, at.X, at.Y))
	}
	b := openReport(t, "", wren(`"spring": "900 Town 40 66"`, `{"Action": "EditMap", "Target": "Maps/Town", "MapTiles": [`+strings.Join(fence, ",")+`]}`))
	for place, want := range map[string]string{
		"view=map&location=Town&camera=34.5,66.5,40": "cut off",
		"view=npc&camera=34.5,66.5,40":               "cut off",
		"view=map&location=Town&camera=32.5,66.5,40": "solid",
		"view=map&location=Town&camera=31.5,67.5,40": "path or floor",
	} {
		b.goTo(place)
		b.expect(`["`+place+`", `+tileColour+`]`, place+","+want)
	}
}

func TestPondsAndSeatsAreDrawnAsSuch(t *testing.T) {
	b := openReport(t, "", wren(`"spring": "900 Town 40 66"`,
		`{"Action": "EditMap", "Target": "Maps/Town", "When": {"Season": "fall"},
			"MapTiles": [{"Position": {"X": 34, "Y": 66}, "Layer": "Back", "SetProperties": {"Water": "T"}}]}`))
	for place, want := range map[string]string{
		"location=Town&day=fall-1&camera=34.5,66.5,40":   "water",
		"location=Town&day=summer-1&camera=34.5,66.5,40": "path or floor",
		"location=Mountain&camera=74.5,26.5,40":          "water",
		"location=Saloon&camera=42.5,17.5,40":            "seat",
	} {
		b.goTo("view=map&" + place)
		b.expect(`["`+place+`", `+tileColour+`]`, place+","+want)
	}
}

func TestAFestivalDayLeadsToWhoStandsWhere(t *testing.T) {
	b := openReport(t, "view=npc&day=spring-13", wren(`"spring": "900 Town 40 66"`,
		packtest.Edit("Data/Festivals/spring13", `"Set-Up_additionalCharacters": "Wren 30 66 left"`)))
	b.expect(`[$$(".day.festival").length, $(".day[aria-pressed=true]").title]`, "8,Spring 13: Egg Festival, or else spring, from Wren")
	b.expect(`texts(".festival-card dl > *").slice(0, 4).join("|")`, "Year 1|30, 66|Year 1, main event|no spot")
	b.click(".festival-card a", "30, 66")
	b.expect(`[texts(".pin .notice"), texts(".pin-text"), named(".people li", "Wren").textContent]`, "Taken by Wren.,30 66 down,Wren30, 66placed by Wren")
	b.expect(`[$$(".people li").length > 25, Boolean(named(".people li", "Kent"))]`, "true,false")
	b.expect(`texts(".tile-kind")[0].startsWith("An NPC can walk here")`, "true")
	b.click(".segments button", "Year 2")
	b.expect(`Boolean(named(".people li", "Kent"))`, "true")
}
