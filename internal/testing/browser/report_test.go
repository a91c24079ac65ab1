package browser

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/testing/packtest"
	"schedlint/internal/workspace/input"
)

const (
	wrens, wrensLines = "Characters/schedules/Wren", "Strings/schedules/Wren"
	abigails          = "Characters/schedules/Abigail"
)

// wren is a pack that adds Wren with some keys, and makes any further changes.
func wren(keys string, changes ...string) packtest.Pack {
	return packtest.Pack{ID: "Wren", Changes: append([]string{packtest.NPC("Wren"), packtest.Edit(wrens, keys)}, changes...)}
}

func mod(id string, changes ...string) packtest.Pack { return packtest.Pack{ID: id, Changes: changes} }

// files puts each pack in a folder named by its ID.
func files(packs ...packtest.Pack) fstest.MapFS {
	folder := fstest.MapFS{}
	for _, pack := range packs {
		addPack(folder, pack.ID, pack)
	}
	return folder
}

func addPack(folder fstest.MapFS, name string, pack packtest.Pack) {
	for path, text := range pack.AllFiles() {
		folder[name+"/"+path] = &fstest.MapFile{Data: []byte(text)}
	}
}

func (b tab) check(folder fstest.MapFS, o engine.Options) *engine.Checked {
	b.Helper()
	o.Disk, o.Calendars = input.InFS(folder), true
	job, err := engine.New(o)
	b.must(err)
	checked, err := job.Check(b.Context())
	b.must(err)
	return checked
}

// show opens the report of a check from a file, at an address such as "view=npc".
func (b tab) show(checked *engine.Checked, address string) {
	b.Helper()
	var page bytes.Buffer
	path := filepath.Join(b.TempDir(), "report.html")
	err := report.Write(&page, report.HTML, checked.Result, report.Options{})
	if err == nil {
		err = os.WriteFile(path, page.Bytes(), 0o644)
	}
	b.must(err)
	b.do(chromedp.Navigate(fileURL(path) + "#" + address))
	b.run("0")
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// openReport shows the report of some packs in a new tab.
func openReport(t *testing.T, address string, packs ...packtest.Pack) tab {
	t.Helper()
	b := newTab(t)
	b.show(b.check(files(packs...), engine.Options{}), address)
	return b
}

func (b tab) goTo(address string) {
	b.Helper()
	b.run(`location.hash = "` + address + `"`)
}

// everyView shows each tab with all of its parts unfolded.
func (b tab) everyView(check func(view string)) {
	for _, view := range []string{"findings", "npc", "map", "changes", "mods"} {
		b.goTo("view=" + view)
		b.run(`$$("details").forEach((node) => { node.open = true; })`)
		check(view)
	}
}

func TestPackTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)></script><!--\u202e`
	pack := wren(`"spring": "900 Town 40 66 2 \"Strings\\schedules\\Wren:hi\"", "Tue": "GOTO `+markup+`", "`+markup+`": "900 Town 40 66"`,
		packtest.Edit(wrensLines, `"hi": "`+markup+`"`))
	pack.Files = map[string]string{"manifest.json": strings.Replace(pack.AllFiles()["manifest.json"], `"Name": "Wren"`, `"Name": "`+markup+`"`, 1)}
	b := openReport(t, "", pack)
	b.everyView(func(view string) {
		b.expect(`[$$("img").length, $$("script").length, $("body > main").textContent.includes("\u202e")]`, "0,2,false")
		if view != "map" {
			b.expect(`$("main").textContent.includes("<img")`, "true")
		}
	})
}

func TestEveryTabSaysSomethingWhenThereIsNothing(t *testing.T) {
	b := openReport(t, "", mod("Hats", packtest.Edit("Data/hats", `"a": "b"`)))
	b.expect(`$("main h2").textContent`, "Nothing to fix")
	b.everyView(func(string) { b.expect(`$("main").textContent.length > 20`, "true") })
}

func TestAPhoneNeedsNoSidewaysScrolling(t *testing.T) {
	long := strings.Repeat("long", 40)
	b := newTab(t)
	b.do(chromedp.EmulateViewport(360, 700))
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
	b.show(b.check(files(wren(`"spring": "GOTO `+long+`", "`+long+`": "900 Town 40 66 2 `+long+`"`,
		packtest.Edit("Data/animationDescriptions", `"`+long+`": "`+long+`"`))), engine.Options{}), "")
	b.everyView(func(view string) {
		b.expect(`["`+view+`", $("html").scrollWidth <= $("html").clientWidth]`, view+",true")
	})
	b.click("#tabs a", "Changes")
	b.waitFor(`$(".glance")`)
	b.expect(`$(".glance .keys").getBoundingClientRect().top >= $(".glance a").getBoundingClientRect().bottom`, "true")
	const background = `getComputedStyle($("body")).backgroundColor`
	b.expect(background, "rgb(21, 23, 26)")
	b.click("#theme", "Light")
	b.expect(background, "rgb(246, 244, 238)")
}

func TestTheAddressHoldsTheWholeView(t *testing.T) {
	b := openReport(t, "view=npc",
		wren(`"spring": "900 Town 40 66", "rain": "900 Town 41 66/1200 Beach 36 14", "marriage_Mon": "900 Town 42 66"`,
			packtest.Edit(wrens, `"rain": "1000 Town 43 66/1300 Beach 36 14"`, packtest.When(`"HasSeenEvent": "7"`)),
			packtest.Edit(abigails, `"Mon": "900 Town 44 66"`)))
	b.click(".npc-list a", "Wren")
	b.click(".segments button", "rain")
	b.run(`enter("Hearts", 4), $$(".day")[60].click()`)
	b.click(".alternatives button", "After event 7")
	b.click("button.stop", "Beach")
	b.click(".walk .segments button", "Town")
	b.run(`control("Zoom in").click(), $(".asset details").open = false`)
	b.run(`scrollTo(0, 150)`)
	b.waitFor(`location.hash.includes("scroll=150")`)

	const view = `[$(".npc h2").textContent, $(".day-text h3").textContent, control("Hearts").value, $(".asset details").open, scrollY,
		texts("[aria-pressed=true]:not(.day)").join("|"), $("canvas").toDataURL()]`
	want := b.run(view)
	if !strings.HasPrefix(want, "Wren,Fall 5 Friday,4,false,150,rain|Single|Key|After event 7rain|13:00Beach") {
		t.Fatalf("the view is %.200s", want)
	}
	b.do(chromedp.Reload())
	b.run("0")
	b.expect(view, want)

	b.click(".npc-list a", "Abigail")
	b.expect(`[$(".npc h2").textContent, $(".day-text h3").textContent, scrollY]`, "Abigail,Fall 5 Friday,0")
	b.run(`history.back()`)
	b.waitFor(`$(".npc h2").textContent === "Wren"`)
	b.expect(view, want)

	shared := newTab(t)
	shared.do(chromedp.Navigate(b.run(`location.href`)))
	shared.run("0")
	shared.expect(view, want)
}

func TestAScrollIsNotSavedIntoTheNextView(t *testing.T) {
	b := openReport(t, "view=findings", wren(`"spring": "900 Town 40 66"`))
	// The click saves the waiting scroll after the address has changed and before the page has heard, as the timer can.
	b.run(`dispatchEvent(new Event("scroll")), location.hash = "#view=npc&scroll=150", document.body.click()`)
	b.waitFor(`$(".npc h2")`)
	b.expect(`location.hash.includes("scroll=")`, "true")
}

func TestAnAddressThatMakesNoSenseStillShowsAView(t *testing.T) {
	b := openReport(t, "", wren(`"spring": "900 Town 40 66", "Tue": "GOTO nowhere"`))
	for _, view := range []string{"findings", "npc", "map", "nothing"} {
		b.goTo("view=" + view + "&npc=x&mod=99&finding=-1&day=x&hearts=99&alternative=9&stop=9&leg=9&camera=1,x&pin=9999,-5&facing=7&time=1&scene=9")
		b.expect(`$("main").textContent.length > 20`, "true")
	}
}
