package browser

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/testing/packtest"
)

type builtSite struct{ folder, url string }

// site is served from a folder below the root, as GitHub Pages serves a project.
var site = sync.OnceValues(func() (builtSite, error) {
	folder, err := os.MkdirTemp("", "schedlint-site")
	if err != nil {
		return builtSite{}, err
	}
	server := httptest.NewServer(http.StripPrefix("/project/", http.FileServer(http.Dir(folder))))
	afterAll = append(afterAll, server.Close, func() { _ = os.RemoveAll(folder) })
	if printed, err := exec.Command("go", "run", "schedlint/cmd/site", "--out", folder).CombinedOutput(); err != nil {
		return builtSite{}, fmt.Errorf("%w: %s", err, printed)
	}
	return builtSite{folder, server.URL + "/project/"}, nil
})

// openSite fails the test if the page sends anything, or asks another host for anything.
func openSite(t testing.TB) tab {
	t.Helper()
	needChromium(t)
	built, err := site()
	if err != nil {
		t.Fatal(err)
	}
	b := newTab(t)
	host := strings.TrimSuffix(built.url, "project/")
	err = chromedp.Listen(b.ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			if r := sent.Request; r.Method != http.MethodGet || strings.Contains(r.URL, "?") || !strings.HasPrefix(strings.TrimPrefix(r.URL, "blob:"), host) {
				t.Errorf("the page asked for %s %s", r.Method, r.URL)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate(built.url))
	return b
}

// onDisk writes files into a new folder.
func (b tab) onDisk(files fstest.MapFS) string {
	b.Helper()
	folder := b.TempDir()
	b.must(os.CopyFS(folder, files))
	return folder
}

func zipped(b tab, files fs.FS) *fstest.MapFile {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	b.must(archive.AddFS(files))
	b.must(archive.Close())
	return &fstest.MapFile{Data: packed.Bytes()}
}

// drop drags files from the desktop onto the middle of the page.
func (b tab) drop(folder string, names ...string) {
	b.Helper()
	data := &cdpinput.DragData{Items: []*cdpinput.DragDataItem{}, DragOperationsMask: 1}
	for _, name := range names {
		data.Files = append(data.Files, filepath.Join(folder, name))
	}
	for _, step := range []cdpinput.DispatchDragEventType{
		cdpinput.DispatchDragEventTypeDragEnter, cdpinput.DispatchDragEventTypeDragOver, cdpinput.DispatchDragEventTypeDragOver,
		cdpinput.DispatchDragEventTypeDrop,
	} {
		call(b, cdpinput.DispatchDragEvent, cdpinput.DispatchDragEventParams{Type: step, X: 700, Y: 450, Data: data})
		b.run("0")
	}
	b.waitFor(`named(".source", "` + names[0] + `")`)
}

// answer waits for the check to end, and gives the verdict or the message.
func (b tab) answer() string {
	b.Helper()
	b.waitFor(`document.body.dataset.state === "idle" && (!$("iframe") || $("iframe").contentDocument.readyState === "complete" && $("iframe").contentDocument.querySelector("h1"))`)
	return b.run(`$("iframe")?.contentDocument.querySelector("h1").textContent ?? $("#messages").textContent`)
}

func (b tab) expectAnswer(part string) {
	b.Helper()
	if got := b.answer(); !strings.Contains(got, part) {
		b.Errorf("the site says %q, which lacks %q", got, part)
	}
}

// save presses the button, and gives the file that arrives.
func (b tab) save(name string) []byte {
	b.Helper()
	folder := b.TempDir()
	events := chromedp.BrowserEvents(b.ctx, cdpbrowser.DownloadProgress)
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior,
		cdpbrowser.SetDownloadBehaviorParams{Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, EventsEnabled: new(true)})
	b.must(err)
	b.do(chromedp.MouseClickXY(b.middle("#save")))
	for event, err := range events {
		if b.must(err); event.State != cdpbrowser.DownloadProgressStateInProgress {
			break
		}
	}
	saved, err := os.ReadFile(filepath.Join(folder, name))
	b.must(err)
	return saved
}

func tuesday(id, script string) packtest.Pack {
	return mod(id, packtest.Edit(abigails, `"Tue": "`+script+`"`))
}

func TestTheSiteIsASmallDownload(t *testing.T) {
	needChromium(t)
	built, err := site()
	var total int64
	if err == nil {
		err = filepath.Walk(built.folder, func(_ string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				total += info.Size()
			}
			return err
		})
	}
	if err != nil || total > 7<<20 {
		t.Errorf("the site has %d bytes: %v", total, err)
	}
}

func TestTheExampleIsOneClickAway(t *testing.T) {
	b := openSite(t)
	b.expect(`$(".private strong").textContent`, "Nothing is uploaded.")
	b.click("button", "Try the example")
	b.expectAnswer("errors")
	b.click("#tabs a", "Calendars")
	b.waitFor(`$$(".day").length === 112`)
	b.run(`history.back()`)
	b.waitFor(`$(".finding")`)
}

func TestADroppedModGivesTheCommandsReportAndIsCheckedAgain(t *testing.T) {
	b := openSite(t)
	given := files(tuesday("A", "GOTO Teu"))
	given["B.zip"] = zipped(b, files(tuesday("B", "900 Town 30 66")))
	folder := b.onDisk(given)
	b.drop(folder, "B.zip")
	b.expectAnswer("No problems found")
	b.drop(folder, "A") // onto the report
	b.expectAnswer("in 2 packs")
	b.run(`enter("What B.zip is", "other")`)
	b.expectAnswer("in 1 pack, merged with 1 other")

	var want bytes.Buffer
	b.must(report.Write(&want, report.HTML, b.check(given, engine.Options{Paths: []string{"A"}, With: []string{"B.zip"}}).Result, report.Options{}))
	if !bytes.Equal(b.save("schedlint-report.html"), want.Bytes()) {
		t.Error("the saved report is not the command's")
	}

	b.run(`control("Remove B.zip").click()`)
	b.expectAnswer("1 error")
	b.click("#tabs a", "Changes")
	b.must(os.WriteFile(filepath.Join(folder, "A", "content.json"), []byte(tuesday("A", "900 Town 30 66").AllFiles()["content.json"]), 0o644))
	b.click("button", "Check again")
	b.expectAnswer("No problems found")
	b.expect(`$("#tabs [aria-current]").firstChild.textContent`, "Changes")
}

func TestTwoVersionsWithOneNameAreCompared(t *testing.T) {
	b := openSite(t)
	old := b.onDisk(fstest.MapFS{"A.zip": zipped(b, files(tuesday("A", "900 Town 30 66")))})
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#zip-input"), []string{filepath.Join(old, "A.zip")}))
	b.expectAnswer("No problems found")
	b.run(`enter("What A.zip is", "old")`)
	b.expectAnswer("Now add the mod to check")

	b.drop(b.onDisk(fstest.MapFS{"A.zip": zipped(b, files(tuesday("A", "1130 Town 31 66")))}), "A.zip")
	b.waitFor(`$$(".source").length === 2`)
	b.expectAnswer("1 change")
	if saved := string(b.save("schedlint-diff.html")); !strings.Contains(saved, "31") || !strings.Contains(saved, "Abigail") {
		t.Errorf("the comparison is %s", saved)
	}
	b.click("#pages button", "Report")
	b.expectAnswer("No problems found")
}

func TestAModsFolderIsCheckedWholeOrForOneMod(t *testing.T) {
	b := openSite(t)
	mods := fstest.MapFS{}
	addPack(mods, "Mods/A", tuesday("A", "GOTO Teu"))
	addPack(mods, "Mods/B", mod("B", packtest.Edit(abigails, `"fall_1": "900 Town 30 66"`)))
	mods["Mods/CP/manifest.json"] = &fstest.MapFile{Data: []byte(`{"Name": "CP", "UniqueID": "Pathoschild.ContentPatcher", "Version": "2.9.0", "EntryDll": "a.dll"}`)}
	mods["Mods/CP/a.dll"] = &fstest.MapFile{}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder-input"), []string{filepath.Join(b.onDisk(mods), "Mods")}))
	b.expectAnswer("1 error in 2 packs")
	b.expect(`control("The mods in Mods").selectedOptions[0].text`, "All that I have installed")
	b.run(`enter("The mods in Mods", "Mods/B")`)
	b.expectAnswer("No problems found in 1 pack, merged with 1 other")
}

func TestThePageOutlivesBadInputAndACancel(t *testing.T) {
	b := openSite(t)
	given := files(tuesday("A", "GOTO Teu"), tuesday("Huge", ""))
	given["Broken.zip"], given["Mod.rar"], given["Empty"] = &fstest.MapFile{Data: []byte("PK")}, &fstest.MapFile{}, &fstest.MapFile{Mode: fs.ModeDir}
	folder := b.onDisk(given)
	b.must(os.Truncate(filepath.Join(folder, "Huge", "content.json"), 300<<20))
	remove := func(names ...string) {
		for _, name := range names {
			b.run(`control("Remove ` + name + `").click()`)
		}
		b.expect(`document.body.dataset.state`, "start")
	}
	messages := map[string]string{
		"Broken.zip": "Broken.zip: this is not a zip file, or it is damaged; download it again, or unpack it and give the folder",
		"Mod.rar":    "Mod.rar: schedlint cannot open this kind of archive; unpack it and give the folder",
		"Empty":      "no Content Patcher pack found in Empty: a pack is a folder with a manifest.json and a content.json",
	}
	for _, names := range [][]string{{"Broken.zip"}, {"Mod.rar"}, {"Empty"}, {"Broken.zip", "Mod.rar"}} {
		b.drop(folder, names...)
		b.answer()
		b.expect(`texts("#messages .error").join("|")`, strings.Join(report.Each(names, func(name string) string { return messages[name] }), "|"))
		remove(names...)
	}
	b.drop(folder, "Huge")
	b.expectAnswer("in 1 pack")
	b.expect(`$("iframe").contentDocument.querySelector("main").textContent.includes("MiB")`, "true")
	remove("Huge")

	b.drop(folder, "A", "Empty")
	b.expectAnswer("1 error")
	// The second step is the worker's, so this cancels an engine that is at work.
	b.run(`(new MutationObserver((_, watch) => $("#step").textContent.startsWith("Checking") && (watch.disconnect(), $("#cancel").click()))
		.observe($("#step"), { childList: true }), $("#again").click())`)
	b.expectAnswer("The check was cancelled.")
	b.click("button", "Check again")
	b.expectAnswer("1 error")
}
