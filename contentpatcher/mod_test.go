package contentpatcher

import (
	"errors"
	"io/fs"
	"testing"
)

const codeManifest = `{'Name':'Code', 'UniqueID':'Test.Code', 'Version':'%ProjectVersion%', 'EntryDll':'Code.dll'}`

func paths(mods []*Mod) []string {
	var paths []string
	for _, m := range mods {
		paths = append(paths, m.Path)
	}
	return paths
}

func TestScanRepository(t *testing.T) {
	mods := findMods(t, files{
		"package.json":                       ``,
		".git/old/manifest.json":             packManifest("Test.Hidden", ""),
		"web/manifest.json":                  `{'name':'site', 'version':'1'}`,
		"web/content.json":                   `{'pages':[]}`,
		"web/broken/manifest.json":           `{`,
		"Code/manifest.json":                 codeManifest,
		"Code/bin/Debug/manifest.json":       codeManifest,
		"Code/obj/[CP] A/manifest.json":      packManifest("Test.A", ""),
		"Code/[CP] A/Manifest.JSON":          packManifest("Test.A", ""),
		"Code/[CP] A/assets/content.json":    `{'Changes':[{}]}`,
		"bin/manifest.json":                  packManifest("Test.Bin", ""),
		"maps/manifest.json":                 `{'Name':'M', 'UniqueID':'Test.M', 'Version':'1.0', 'ContentPackFor':{'UniqueID':'Other.Framework'}}`,
		"no manifest/content.json":           content("2.0", "", edit),
		"release/copy of A/manifest.json":    packManifest("test.a", ""),
		"release/copy of Code/manifest.json": codeManifest,
	}, false)
	order, problems := LoadOrder(mods, false)
	expectPrinted(t, paths(order), "[bin Code Code/[CP] A maps]")
	expectProblems(t, problems, "mod: invalid manifest @ ; mod: other copy @ test.a", "")
	expectPrinted(t, problems[0].Span.Path(), "no manifest/manifest.json")
}

func TestScanInstalled(t *testing.T) {
	mods := findMods(t, files{
		"manifest.json":              packManifest("Test.Stray", ""),
		"b/manifest.json":            packManifest("Test.B", `'Dependencies':[{'UniqueID':'Test.Hidden', 'IsRequired':false}]`),
		"b/nested/manifest.json":     packManifest("Test.Nested", ""),
		"A group/readme.TXT":         ``,
		"A group/a/manifest.json":    packManifest("Test.A", ""),
		"C/manifest.json":            packManifest("Test.C", ""),
		".disabled/manifest.json":    packManifest("Test.C", ""),
		"stray/guide.pdf":            ``,
		"stray/hidden/manifest.json": packManifest("Test.Hidden", ""),
		"xnb/Abigail.xnb":            ``,
	}, true)
	order, problems := LoadOrder(mods, true)
	expectPrinted(t, paths(order), "[A group/a b C]")
	expectProblems(t, problems, "mod: hidden @ Test.Hidden; mod: invalid manifest @ ", "")
	expectPrinted(t, paths(findMods(t, files{"manifest.json": packManifest("Test.A", ""), "assets/a.json": ``}, true)), "[.]")
}

type unreadableFolder struct{ fs.FS }

func (u unreadableFolder) Open(name string) (fs.File, error) {
	if name == "locked" {
		return nil, fs.ErrPermission
	}
	return u.FS.Open(name)
}

func TestScanGoesOnPastAnUnreadableFolder(t *testing.T) {
	mods, err := FindMods(unreadableFolder{files{"locked/a": ``, "open/manifest.json": packManifest("Test.A", "")}.fs()}, "Mods", false)
	if !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got the error %v", err)
	}
	expectPrinted(t, paths(mods), "[Mods/open]")
}

func TestManifestVerdicts(t *testing.T) {
	const invalid = "mod: invalid manifest @ "
	for manifest, want := range map[string]string{
		packManifest("Tëst_1.a-b", `'version':'1.2-beta.1+x', 'UpdateKeys':[], 'Dependencies':null`): "",
		packManifest("A", `'Version':{'MajorVersion':1}`):                                            "",
		packManifest("My Mod", ""):                            invalid + "My Mod",
		packManifest("A", `'Version':'0.0'`):                  invalid + "'0.0'",
		packManifest("A", `'Version':'1'`):                    invalid + "'1'",
		packManifest("A", `'Version':1.0`):                    invalid + "1.0",
		packManifest("A", `'Name':' '`):                       invalid + "Name",
		packManifest("A", `'EntryDll':'a.dll'`):               invalid + "EntryDll",
		packManifest("A", `'Dependencies':[{'UniqeID':'B'}]`): invalid + "UniqeID",
		packManifest("A", `'ContentPackFor':'B'`):             invalid + "'B'",
		codeManifest: invalid + "'%ProjectVersion%'; " + invalid + "Code.dll",
		`null`:       invalid,
	} {
		t.Run(manifest, func(t *testing.T) {
			expectProblems(t, findMods(t, files{"a/manifest.json": manifest}, true)[0].Problems, want, "")
		})
	}
}

func TestLoadOrder(t *testing.T) {
	needs := func(id, dependency string) string { return packManifest(id, `'Dependencies':[{`+dependency+`}]`) }
	f := files{
		"a/manifest.json": needs("A", `'UniqueID':'c'`),
		"b/manifest.json": needs("B", `'UniqueID':'Gone'`),
		"c/manifest.json": needs("C", `'UniqueID':'Gone', 'IsRequired':false`),
		"d/manifest.json": needs("D", `'UniqueID':'B'`),
		"e/manifest.json": needs("E", `'UniqueID':'A', 'MinimumVersion':'1.1', 'IsRequired':false`),
		"f/manifest.json": needs("F", `'UniqueID':'G', 'IsRequired':false`),
		"g/manifest.json": needs("G", `'UniqueID':'F', 'MinimumVersion':'1.0.0-beta'`),
		"h/manifest.json": packManifest("H", ""),
		"i/manifest.json": packManifest("h", ""),
	}
	order, problems := LoadOrder(findMods(t, f, true), true)
	expectPrinted(t, paths(order), "[c a f]")
	expectProblems(t, problems, "mod: duplicate id @ H; mod: duplicate id @ h; mod: missing dependency @ Gone; "+
		"mod: failed dependency @ B; mod: dependency too old @ A; mod: dependency cycle @ F", "")

	order, problems = LoadOrder(findMods(t, f, false), false)
	expectPrinted(t, paths(order), "[c a b d e f h]")
	expectProblems(t, problems, "mod: other copy @ h; mod: dependency cycle @ F", "")
}

func TestVersionOrder(t *testing.T) {
	ascending := []string{"1.0-unofficial.1", "1.0-alpha", "1.0-alpha.2", "1.0-Alpha.10", "1.0-beta", "1.0.0", "1.0.1", "1.2", "1.10"}
	for i := range ascending[1:] {
		older, _ := parseVersion(ascending[i])
		newer, _ := parseVersion(ascending[i+1])
		if older.compare(newer) >= 0 || newer.compare(older) <= 0 {
			t.Errorf("%s is not older than %s", ascending[i], ascending[i+1])
		}
	}
}

func TestFind(t *testing.T) {
	m := testMod(t, "", files{"Assets/a.json": `{}`, "Assets/A.json": `[`})
	for path, want := range map[string]string{
		`assets\a.json`: "Assets/a.json", "ASSETS//A.json": "Assets/A.json",
		"/Assets/a.json": "", `C:\Assets\a.json`: "", "Assets/../manifest.json": "", "": "", "Assets/a.json/b": "",
	} {
		if got, ok := m.Find(path); got != want || ok != (want != "") {
			t.Errorf("Find(%q) = %q, %v", path, got, ok)
		}
	}
	if _, err := m.ReadJSON("gone.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	first, _ := m.ReadJSON("assets/a.json")
	second, _ := m.ReadJSON(`ASSETS\a.json`)
	if read := m.Files(); len(read) != 2 || first.Span().File != read[0] || second.Span().File != read[0] {
		t.Errorf("one file and the manifest were read as %v", read)
	}
}
