package release

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"schedlint/internal/testing/testenv"
	"schedlint/internal/workspace/input"
)

const content = `{"Format": "2.3.0", "Changes": [{"Action": "Include", "FromFile": "data/more.json"}]}`

func writePack(t *testing.T, folder string, others ...string) {
	t.Helper()
	testenv.WriteFile(t, folder+"/manifest.json", testenv.Manifest("A"))
	testenv.WriteFile(t, folder+"/content.json", content)
	for _, name := range others {
		testenv.WriteFile(t, folder+"/"+name, "x")
	}
}

func plan(t *testing.T, path string, options Options) (*Release, error) {
	t.Helper()
	set, err := input.Request{Disk: input.Real{}, Paths: []string{path}}.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(set.Close)
	return New(set, options)
}

func zipped(t *testing.T, path string, options Options) (*Release, []byte) {
	t.Helper()
	var data bytes.Buffer
	r, err := plan(t, path, options)
	if err == nil {
		err = r.Write(&data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r, data.Bytes()
}

func wantZip(t *testing.T, path string, options Options, name string, entries ...string) (*Release, fs.FS) {
	t.Helper()
	r, data := zipped(t, path, options)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range archive.File {
		got = append(got, entry.Name)
	}
	if gotName, err := r.FileName(); gotName != name || !slices.Equal(got, entries) {
		t.Errorf("got %q (%v) with %q\nwant %q with %q", gotName, err, got, name, entries)
	}
	return r, archive
}

func TestOnePack(t *testing.T) {
	const top = "[CP] My Mod, Deluxe"
	leftOut := []string{".git/HEAD", "Config.json", "__MACOSX/a", "accepted.txt", "data/Thumbs.db", "data/art.PSD", "old.zip", "out/a.md", "r.sarif", "schedlint.toml"}
	testenv.InFolder(t, nil)
	writePack(t, "repo/"+top, append(leftOut, "data/config.json")...)
	options := Options{Exclude: []string{"*.psd"}, Own: []string{"repo/" + top + "/out", "repo/" + top + "/accepted.txt", "repo/" + top, ""}}
	for _, path := range []string{"repo", "repo/" + top} {
		r, _ := wantZip(t, path, options, top+" 1.2.0.zip", top+"/content.json", top+"/data/config.json", top+"/manifest.json")
		if !slices.EqualFunc(r.LeftOut, leftOut, func(o Omission, name string) bool { return strings.HasPrefix("repo/"+top+"/"+name, o.Path) }) {
			t.Errorf("left out %q", r.LeftOut)
		}
		if _, found := r.Mods[0].Find("data/art.psd"); found {
			t.Error("the check would see a file that is left out")
		}
	}
}

func TestBundle(t *testing.T) {
	code := func(id string) string {
		return `{"Name": "C", "Version": "9.0.0", "UniqueID": "` + id + `", "EntryDll": "c.dll"}`
	}
	testenv.InFolder(t, map[string]string{
		"Big/report.json": "", "Big/Code/manifest.json": code("C"), "Big/Code/c.dll": "", "Big/Source/manifest.json": code("S"),
	})
	writePack(t, "Big/[CP] A", "config.json")
	r, _ := wantZip(t, "Big", Options{}, "Big 1.2.0.zip", "Big/Code/c.dll", "Big/Code/manifest.json", "Big/[CP] A/content.json", "Big/[CP] A/manifest.json")
	if len(r.LeftOut) != 3 {
		t.Errorf("left out %q", r.LeftOut)
	}
}

func TestVersionPlaceholder(t *testing.T) {
	manifest := "\uFEFF" + strings.Replace(testenv.Manifest("A"), "1.2.0", versionPlaceholder, 1)
	testenv.InFolder(t, map[string]string{"CP/manifest.json": manifest, "CP/content.json": content})
	r, _ := zipped(t, "CP", Options{})
	if _, err := r.FileName(); err == nil || !strings.Contains(err.Error(), "--mod-version") {
		t.Errorf("got %v", err)
	}
	_, archive := wantZip(t, "CP", Options{Name: "../A: B", Version: "1.2.0"}, "A. B 1.2.0.zip", "A. B/content.json", "A. B/manifest.json")
	if got, _ := fs.ReadFile(archive, "A. B/manifest.json"); string(got) != "\uFEFF"+testenv.Manifest("A") {
		t.Errorf("got %q", got)
	}
}

func TestEqualFilesGiveAnEqualZip(t *testing.T) {
	testenv.InFolder(t, nil)
	writePack(t, "one/A", "a", "b")
	writePack(t, "two/A", "b", "a")
	if os.Chtimes("two/A/a", time.Time{}, time.Unix(1e9, 0)) != nil || os.Chmod("two/A/b", 0o700) != nil {
		t.Fatal("cannot change the files")
	}
	_, first := zipped(t, "one/A", Options{})
	if _, second := zipped(t, "two/A", Options{}); !bytes.Equal(first, second) {
		t.Error("the zips differ")
	}
}

func TestLinksOutOfTheFolderAreLeftOut(t *testing.T) {
	testenv.InFolder(t, map[string]string{"secret": ""})
	writePack(t, "A")
	testenv.Symlink(t, "../secret", "A/out")
	testenv.Symlink(t, "content.json", "A/in")
	wantZip(t, "A", Options{}, "A 1.2.0.zip", "A/content.json", "A/in", "A/manifest.json")
}

func TestExcludedFileThatAPatchNeeds(t *testing.T) {
	testenv.InFolder(t, map[string]string{
		"A/data/more.json": `{"Changes": [{"Action": "Load", "Target": "Portraits/A", "FromFile": "Art/face.png"}]}`,
	})
	writePack(t, "A", "art/face.png", "art/spare.png")
	r, _ := zipped(t, "A", Options{Exclude: []string{"spare.png"}})
	if err := r.Complete(); err != nil {
		t.Error(err)
	}
	r, _ = zipped(t, "A", Options{Exclude: []string{"art"}})
	if err := r.Complete(); err == nil || !strings.Contains(err.Error(), `A/data/more.json:1:71: the pack needs "Art/face.png"`) {
		t.Errorf("got %v", err)
	}
	if _, err := plan(t, "A", Options{Exclude: []string{"*.json"}}); err == nil {
		t.Error("planned a zip with no pack in it")
	}
}

func TestExcludes(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		want          bool
	}{
		{"*.psd", "art/Face.PSD", true},
		{"notes", "data/notes", true},
		{"notes", "footnotes", false},
		{"notes/", "notes", true},
		{"/notes", "data/notes", false},
		{"./notes", "notes", true},
		{`art\*`, "art/a/b.png", true},
		{"**/draft.json", "draft.json", true},
		{"[CP] A/x", "[CP] A/x", true},
		{"", "a", false},
	} {
		if got := excludes(test.pattern, test.name); got != test.want {
			t.Errorf("%q on %q: got %v", test.pattern, test.name, got)
		}
	}
}
