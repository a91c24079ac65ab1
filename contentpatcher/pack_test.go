package contentpatcher

import (
	"sync"
	"testing"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

func TestOpenVerdicts(t *testing.T) {
	withRoot := func(root string) string { return content("2.0", root+",", edit) }
	for _, c := range []struct {
		content, config, want, suggestion string
		dropped                           bool
	}{
		{content: ``, want: "pack: missing format @ ", dropped: true},
		{content: `{'Fromat':'2.0'}`, want: "pack: missing format @ Fromat", dropped: true},
		{content: `{'Format':2.0}`, want: "pack: unreadable @ 2.0", dropped: true},
		{content: `{'Format':'2.0', 'Changes':[null]}`, want: "pack: no changes @ Changes", dropped: true},
		{content: `{'Format':'2.0', 'Changes':[{'$ref':'1', 'Action':'Load'}]}`, want: "pack: unreadable @ '$ref'", dropped: true},
		{content: content("2.0", "", edit+`'When':{'Day':[1]}`), want: "pack: unreadable @ [", suggestion: `"a, b"`, dropped: true},
		{content: content("1.31", "", edit), want: "pack: unsupported format @ '1.31'", dropped: true},
		{content: content("1.24.1", "", edit), want: "pack: unsupported format @ '1.24.1'", suggestion: `"1.24.0"`, dropped: true},
		{content: content("1.25.1", "", edit)},
		{content: content("1.2", testTokens+`'CustomLocations':[{}],`, edit), want: "pack: needs newer format @ CustomLocations", suggestion: `"1.21.0"`, dropped: true},
		{content: content("1.25", `'ConfigSchema':{'a':{'Section':'s'}},`, edit), want: "pack: needs newer format @ Section", suggestion: `"1.26.0"`, dropped: true},

		{content: withRoot(`'ConfigSchema':{'7':{'Default':'a'}, 'season':{'Default':'a'}, 'a':null, 'b':{'Default':'x, y'}, 'c':{'AllowValues':'x', 'Default':'z'}}`), config: `{`,
			want: "config: invalid schema field @ 7; config: invalid schema field @ season; config: invalid schema field @ a; config: invalid schema field @ x, y; config: invalid schema field @ z"},
		{content: content("2.0", testTokens, edit), config: `{'Mode':{}}`, want: "pack: unreadable @ {", dropped: true},
		{content: content("2.0", testTokens, edit), config: `{'Mdoe':'late'}`, want: "config: unknown key @ Mdoe", suggestion: `"Mode"`},
		{content: content("2.0", testTokens, edit), config: `{'mode':'erly'}`, want: "config: value not allowed @ erly", suggestion: `"early"`},

		{content: withRoot(`'DynamicTokens':[{'Name':'A', 'Value':'1'}, {'Name':'A', 'Value':'{{A}}', 'When':{'A':1}}]`)},
		{content: withRoot(`'DynamicTokens':[{'Name':'A', 'Value':'{{B}}'}, {'Name':'B'}]`), want: "token: invalid dynamic token @ B", suggestion: "above"},
		{content: withRoot(`'DynamicTokens':[{'Name':'A', 'Value':'{{S}}'}], 'AliasTokenNames':{'S':'Season'}`), want: "token: invalid dynamic token @ S"},
		{content: withRoot(testTokens + `'DynamicTokens':[{'Name':'mode'}, {'Name':'a:b'}]`), want: "token: invalid dynamic token @ mode; token: invalid dynamic token @ a:b"},
		{content: withRoot(`'DynamicTokens':[{'Name':'A', 'Value':'a }}'}]`), want: "pack: unreadable @ }}", dropped: true},
		{content: content("2.99", `'DynamicTokens':[{'Name':'A', 'Value':'{{Tide}}'}],`, edit), want: "pack: newer format @ '2.99'; token: unverified @ Tide"},
		{content: withRoot(`'AliasTokenNames':{'Day':'Year', 'A':'B', 'B':'Day', 'C':''}`), want: "token: invalid alias @ Day; token: invalid alias @ A; token: invalid alias @ C"},

		{content: `{'Format':'2.0', 'CustomLocations':[{'Name':'Test.Pack_A', 'FromMapFile':'MAPS\\hut.tmx'}]}`},
		{content: withRoot(`'CustomLocations':[{'Name':'custom_A', 'FromMapFile':'maps/hut.tmx'}]`), want: "location: invalid @ custom_A"},
		{content: withRoot(`'CustomLocations':[{'Name':'Custom_A', 'FromMapFile':'maps/hut.tmz'}]`), want: "location: invalid @ maps/hut.tmz"},
		{content: withRoot(`'CustomLocations':[{'Name':'Custom_A', 'FromMapFile':'maps/hut.tmx'}, {'Name':'Custom_B', 'FromMapFile':'maps/hut.tmx', 'MigrateLegacyNames':['Custom_A']}]`),
			want: "location: duplicate name @ Custom_A; location: duplicate name @ Custom_B"},
	} {
		t.Run(c.content, func(t *testing.T) {
			pack, problems := Open(testMod(t, c.content, files{"config.json": c.config, "maps/hut.tmx": ""}), false)
			expectProblems(t, problems, c.want, c.suggestion)
			if (pack == nil) != c.dropped {
				t.Errorf("dropped = %v, want %v", pack == nil, c.dropped)
			}
		})
	}
}

func TestNewerFormatDropsAnInstalledPack(t *testing.T) {
	_, problems := Open(testMod(t, content("3.0", "", edit), nil), true)
	expectProblems(t, problems, "pack: unsupported format @ '3.0'", "")
}

func TestConfigValues(t *testing.T) {
	schema := `'ConfigSchema':{'a':{'Default':'d'}, 'b':{'Default':'d', 'AllowBlank':true}, 'c':{'Default':'d', 'AllowMultiple':true}, 'd':{'Default':'d'}},`
	var got [][]string
	for _, field := range openPack(t, content("2.0", schema, edit), files{"Config.json": `{'A':'', 'b':null, 'c':'x, y'}`}).Config {
		got = append(got, field.Value)
	}
	expectPrinted(t, got, "[[d] [] [x y] [d]]")
	expectPrinted(t, openPack(t, content("1.6", `'ConfigSchema':{'a':{'AllowValues':'x, y'}},`, edit), nil).Config[0].Value, "[x]")
}

func TestInclude(t *testing.T) {
	pack := openPack(t, content("1.30", "", edit), files{
		"Data/patches.json": `{'Changes':[{` + edit + `}], 'DynamicTokens':[]}`,
		"format.json":       content("1.30", "", edit),
		"empty.json":        `// nothing yet` + "\n",
		"shape.json":        `{'Changes':[{'Target':['A']}]}`,
		"gated.json":        `{'Changes':[{` + edit + `}, {` + edit + `'Priority':'Late'}]}`,
	})
	include := func(path string) ([]*Patch, []Problem) {
		return pack.Include(source.Literal(source.Span{File: &source.File{Text: path}, End: len(path)}))
	}
	for _, c := range []struct{ path, want, suggestion string }{
		{"data/pathces.json", "include: missing file @ data/pathces.json", `"data/patches.json"`},
		{"data", "include: missing file @ data", ""},
		{"data/../format.json", "include: missing file @ data/../format.json", ""},
		{"format.json", "include: forbidden field @ Format", ""},
		{"empty.json", "include: no changes @ ", ""},
		{"shape.json", "include: unreadable file @ [", ""},
		{"gated.json", "file: needs newer format @ Priority", `"2.0.0"`},
	} {
		patches, problems := include(c.path)
		expectProblems(t, problems, c.want, c.suggestion)
		expectPrinted(t, len(patches), "0")
	}
	var group sync.WaitGroup
	var got [2][]*Patch
	for i, path := range []string{"Data/patches.json", `.\data\\PATCHES.json`} {
		group.Go(func() { got[i], _ = include(path) })
	}
	if group.Wait(); len(got[0]) != 1 || len(got[1]) != 1 || got[0][0] != got[1][0] {
		t.Errorf("two spellings of one path gave %v", got)
	}
}

func TestTranslate(t *testing.T) {
	pack := openPack(t, content("2.0", "", edit), files{
		"I18n/Default/a.json": `{'Hi':'Hello {{ Who }}, {{Season}}', 'blank':''}`,
		"I18n/Default/b.json": `{'only':'fallback'}`,
		"I18n/pt-BR.json":     `{'hi':'Oi'}`,
		"I18n/pt.json":        `{'hi':'Ola', 'only':'apenas'}`,
		"I18n/de.json":        `{'hi':['x']}`,
	})
	for _, c := range []struct{ locale, input, want string }{
		{"en", "HI |who=a,b", "[Hello a, b, {{Season}} true]"},
		{"pt", "hi", "[Oi true]"},
		{"pt-BR", "only", "[apenas true]"},
		{"de", "only", "[fallback true]"},
		{"en", "blank |defaultKeys=gone, only |default=x", "[fallback true]"},
		{"en", "gone |default=x,y", "[x, y true]"},
		{"en", "blank", "[(no translation:blank) false]"},
	} {
		args, _ := token.SplitArgs(c.input)
		text, found := pack.Translate(c.locale, args)
		expectPrinted(t, []any{text.Value, found}, c.want)
	}
	expectPrinted(t, pack.Locales(), "[de pt]")
	expectPrinted(t, pack.TranslationKeys(), "[Hi blank only]")
	expectProblems(t, pack.TranslationProblems(), "i18n: unreadable @ [", "")
}

// FuzzPack uses one text as each kind of file that a pack has.
func FuzzPack(f *testing.F) {
	for _, seed := range []string{
		packManifest("A.B", `'Dependencies':[{'UniqueID':'A.B', 'MinimumVersion':{'MajorVersion':1}}]`),
		content("1.14", testTokens, edit+`'Enabled':'{{Mode:a}}', 'When':{'HasFlag:{{Random:a | b}}':true}, 'Target':'a, {{Day:1,2}}'`),
		content("2.9", `'DynamicTokens':[{'Name':'A', 'Value':'{{Round:1.5}}', 'When':{'Lowercase:A':'a'}}], 'AliasTokenNames':{'B':'C/D'},`,
			edit+`'LocalTokens':{'L':'{{A}}'}, 'Priority':'Late-1', 'Fields':{'k':{'0':'{{L}}/'}}, 'MoveEntries':[{'ID':'a', 'ToPosition':'Top'}]`),
		content("2.99", `'CustomLocations':[{'Name':'Custom_A', 'FromMapFile':'x.json'}],`,
			`'Action':'EditMap', 'Target':'A', 'ToArea':{'X':1}, 'MapTiles':[{'Position':{}}], 'TextOperations':[{'Operation':'Append', 'Target':['a','b']}]`),
		`{'Changes':[{'Action':'Include', 'FromFile':'x.json, y.json'}]}`,
		`{'k':'{{a}} {{{a}}}', 'Mode':'late'}`,
	} {
		f.Add(seed)
	}
	including := content("2.9", testTokens, `'Action':'Include', 'FromFile':'x.json'`)
	f.Fuzz(func(t *testing.T, text string) {
		others := files{"x.json": text, "i18n/default.json": text}
		mods := []*Mod{testMod(t, text, others), testMod(t, including, others), testMod(t, including, files{"config.json": text})}
		for _, m := range append(mods, findMods(t, files{"manifest.json": text}, true)...) {
			_, problems := readAll([]*Mod{m})
			for _, p := range problems {
				if p.Span.IsZero() || p.Span.Start > p.Span.End || p.Span.End > len(p.Span.File.Text) || p.Message == "" {
					t.Errorf("a problem has no place or no message: %+v", p)
				}
			}
		}
		if pack, _ := Open(mods[1], false); pack != nil {
			pack.Translate("en", token.Args{Positional: []string{"k"}, Named: []token.Argument{{Key: "a"}}})
		}
	})
}
