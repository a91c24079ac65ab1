package contentpatcher

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"schedlint/internal/format/source"
)

const testTokens = `'ConfigSchema':{'Mode':{'AllowValues':'early, late', 'Default':'early'}},`

func TestPatchVerdicts(t *testing.T) {
	const dynamic = `'DynamicTokens':[{'Name':'Spot', 'Value':'Town'}, {'Name':'Spot', 'Value':'Beach'}, {'Name':'Any', 'Value':'{{Day}}'}],`
	const data = `'Action':'EditData', 'Target':'A', `
	for _, c := range []struct{ format, root, patch, want, suggestion string }{
		{patch: edit},
		{patch: `'action':' editdata ', 'TARGET':'A', 'entries':{'k':1}`},
		{patch: `'Action':'EditDat', 'Target':'A'`, want: "patch: invalid action @ EditDat", suggestion: `"EditData"`},
		{patch: `'Acton':'Load', 'Target':'A'`, want: "patch: invalid action @ Acton", suggestion: `"Action"`},
		{patch: `'Action':'Load', 'Target':' , ', 'FromFile':'a'`, want: "patch: invalid field @ Target"},
		{patch: `'Action':'Load', 'Target':'A'`, want: "patch: invalid field @ {", suggestion: "FromFile"},
		{patch: `'Action':'Include', 'Target':'A', 'FromFile':'a'`, want: "patch: invalid field @ Target"},
		{patch: `'Action':'Load', 'Target':'A', 'FromFile':'a/../../b'`, want: "patch: invalid field @ a/../../b"},
		{patch: `'Action':'Load', 'Target':'A', 'FromFile':'a..b/{{TargetWithoutPath}}'`},
		{patch: `'Action':'Load', 'Target':'{{FromFile}}', 'FromFile':'{{Target}}'`, want: "patch: invalid field @ FromFile"},
		{patch: `'Action':'Load', 'Target':'{{Lowercase:{{Target}}}}', 'FromFile':'a'`, want: "patch: invalid field @ Target"},
		{patch: data + `'Entries':{'k':'{{FromFile}}'}`, want: "patch: invalid field @ FromFile"},
		{patch: data + `'Entires':{'k':'v'}`, want: "patch: invalid field @ Entires", suggestion: `"Entries"`},
		{patch: data + `'FromFile':'a.json'`, want: "patch: invalid field @ FromFile"},
		{format: "1.17", patch: edit + `'FromFile':'a.json'`, want: "patch: invalid field @ FromFile"},

		{patch: data + `'Entries':{'k':{'a':['x {{Seasn}}']}}`, want: "patch: unknown token @ Seasn", suggestion: `"Season"`},
		{patch: data + `'Entries':{'k':'{{Nope}}', 'K':'v'}`},
		{patch: data + `'Entries':{'k':'a }} b'}`, want: "patch: invalid field @ }}"},
		{patch: data + `'Entries':{'k':'{{Lowercase:{{Nope}}}}'}`, want: "patch: never ready @ Nope"},
		{patch: data + `'Entries':{'k':'{{Season:spring}}'}`, want: "patch: never ready @ spring", suggestion: "|contains=spring"},
		{patch: data + `'Entries':{'k':'{{i18n:a |who=b}} {{Random:a,b |key=c}} {{Range:1,9 |step=2}} {{Spouse:hostPlayer}}'}`},
		{root: `'AliasTokenNames':{'S':'Sason'},`, patch: edit + `'When':{'s':'x'}`, want: "patch: unknown token @ s", suggestion: `"Season"`},

		{patch: edit + `'When':{'Needed.Mod/T':'x'}`},
		{patch: edit + `'When':{'Optional.Mod/T':'x'}`, want: "patch: unknown token @ Optional.Mod/T", suggestion: "HasMod"},
		{patch: edit + `'When':{'Other.Mod/T':'x', 'hasmod':'A, other.mod'}`},
		{patch: edit + `'When':{'HasMod |contains={{ModId}}.Core':true, 'Test.Pack.Core/T':'x'}`},
		{patch: edit + `'When':{'HasMod |contains=Other.Mod':false, 'Other.Mod/T':'x'}`, want: "patch: unknown token @ Other.Mod/T"},
		{root: `'AliasTokenNames':{'T':'Other.Mod/T'},`, patch: edit + `'When':{'T':'x'}`, want: "patch: unknown token @ T"},

		{patch: edit + `'When':{'Season':'Spring, sumer'}`, want: "patch: invalid condition @ sumer", suggestion: `"summer"`},
		{patch: edit + `'When':{'Day':'1, 29'}`, want: "patch: invalid condition @ 29"},
		{patch: edit + `'When':{'Time':'600, 0610', 'Weather':'Fog', 'Day':'{{Range:1,99}}', 'Season |contains=autumn':'FALSE'}`},
		{patch: edit + `'When':{'HasFlag |contains={{Season}}':'yes'}`, want: "patch: invalid condition @ yes"},
		{patch: edit + `'When':{'HasFlag |contain=x':true}`, want: "patch: invalid condition @ contain", suggestion: `"contains"`},
		{patch: edit + `'When':{'HasMod:x':true}`, want: "patch: invalid condition @ x"},
		{patch: edit + `'When':{'Hearts:Sam, Leah':1}`, want: "patch: invalid condition @ Leah"},
		{patch: edit + `'When':{'SkillLevel:Farmng':1}`, want: "patch: invalid condition @ Farmng", suggestion: `"Farming"`},
		{patch: edit + `'When':{'Random:a, b':'c'}`, want: "patch: invalid condition @ c"},
		{patch: edit + `'When':{'{{Season}}':'fall'}`, want: "patch: invalid condition @ {{"},
		{patch: edit + `'When':{'Spouse':null}`, want: "patch: invalid condition @ Spouse", suggestion: "HasValue"},
		{root: testTokens, patch: edit + `'When':{'mode':'LATE, noon'}`, want: "patch: invalid condition @ noon"},
		{root: dynamic, patch: edit + `'When':{'Spot':'town, Beach', 'Any':'x'}`},
		{root: dynamic, patch: edit + `'When':{'Spot':'Mine'}`, want: "patch: invalid condition @ Mine"},

		{patch: edit + `'LocalTokens':{'Season':'x', 'B':'{{Target}}'}, 'When':{'Season':'x', 'B':'y'}`},
		{patch: edit + `'LocalTokens':{'A':'x', 'B':'{{A}}'}`, want: "patch: never ready @ A"},
		{patch: edit + `'LocalTokens':{'target':'x'}`, want: "patch: invalid field @ target"},
		{patch: edit + `'LocalTokens':{'N':'x'}, 'Target':'{{N}}'`, want: "patch: invalid field @ N"},

		{patch: edit + `'Priority':'High'`, want: "patch: invalid priority @ High", suggestion: `"Late"`},
		{patch: edit + `'Priority':5`, want: "patch: invalid priority @ 5"},
		{patch: edit + `'Priority':'Late + 1 + 2'`, want: "patch: invalid priority @ + 1 + 2"},
		{patch: edit + `'Update':'OnDayStart, OnTimeChanged'`, want: "patch: invalid field @ OnTimeChanged", suggestion: `"OnTimeChange"`},
		{patch: edit + `'Enabled':false`, want: "patch: invalid field @ false"},
		{format: "1.21", root: testTokens, patch: edit + `'Enabled':'{{Mode}}'`, want: "patch: invalid field @ {{Mode}}"},

		{patch: data + `'Fields':{'k':{'0':'a/{{ModId}}', '1':{'x':'a/{{Day}}'}, '2':'{{Render:a/{{Day}}}}'}}`},
		{patch: data + `'Fields':{'k':{'0':'{{Lowercase:{{Season}}}} a/b'}}`, want: "patch: slash in field value @ /"},
		{patch: data + `'TextOperations':[{'Operation':'Append', 'Target':['Entries']}]`, want: "patch: invalid field @ ['Entries']"},
		{patch: data + `'TextOperations':[{'Operation':'RemoveDelimited', 'Target':['a','b'], 'Delimiter':' '}]`, want: "patch: invalid field @ {", suggestion: "Search"},
		{patch: data + `'MoveEntries':[{'ID':'a', 'BeforeID':'b', 'ToPosition':'Top'}]`, want: "patch: invalid field @ ID"},
		{patch: data + `'MoveEntries':[{'ID':'a', 'ToPosition':'Botom'}]`, want: "patch: invalid field @ Botom", suggestion: `"Bottom"`},
		{patch: `'Action':'EditMap', 'Target':'A', 'AddWarp':['x']`, want: "patch: invalid field @ AddWarp", suggestion: `"AddWarps"`},
		{patch: `'Action':'EditMap', 'Target':'A', 'MapTiles':[{'Layer':'Back'}]`, want: "patch: invalid field @ {", suggestion: "Position"},

		{format: "1.30", patch: data + `'Entries':{'{{Lowercase:{{modid}}}}':'v'}`, want: "patch: needs newer format @ modid", suggestion: `"2.0.0"`},
		{format: "1.14", patch: edit + `'When':{'HasFlag |contains=x':true}`, want: "patch: needs newer format @ |", suggestion: `"1.15.0"`},
		{format: "1.19", patch: edit + `'When':{'Weather:Island':'Sun'}`, want: "patch: needs newer format @ Weather", suggestion: `"1.20.0"`},
		{format: "1.22", patch: edit + `'When':{'HasFlag |valueAt=0':'x'}`, want: "patch: needs newer format @ HasFlag", suggestion: `"1.23.0"`},
		{format: "1.23", patch: edit + `'When':{'HasSeenEvent:34':true}`, want: "patch: invalid condition @ 34", suggestion: "|contains=34"},
		{format: "1.24", patch: edit + `'When':{'HasFlag:anyPlayer':'x'}`, want: "patch: needs newer format @ HasFlag", suggestion: `"1.25.0"`},
		{format: "1.29", patch: edit + `'Priority':'Late', 'LocalTokens':{'a':'b'}`, want: "file: needs newer format @ LocalTokens", suggestion: `"2.5.0"`},
		{format: "1.4", patch: edit + `'Target':'A, B'`, want: "file: needs newer format @ Target", suggestion: `"1.5.0"`},
		{format: "1.18", patch: edit + `'Update':'OnDayStart, ontimechange'`, want: "file: needs newer format @ Update", suggestion: `"1.19.0"`},
		{format: "1.18", patch: edit + `'Update':'OnLocationChange', 'TargetField':[], 'Priority':null`},
		{format: "2.3", patch: data + `'TextOperations':[{'Operation':'ReplaceDelimited'}]`, want: "file: needs newer format @ TextOperations", suggestion: `"2.4.0"`},

		{format: "2.99", patch: edit + `'When':{'Tide':'high'}`, want: "pack: newer format @ '2.99'; patch: unverified @ Tide"},
		{format: "2.99", patch: `'Action':'EditSound', 'Target':'A'`, want: "pack: newer format @ '2.99'; patch: unverified @ EditSound"},
		{format: "2.99", patch: data + `'Splices':[]`, want: "pack: newer format @ '2.99'; patch: unverified @ {"},
	} {
		t.Run(c.format+" "+strings.TrimPrefix(c.patch, edit), func(t *testing.T) {
			_, problems := readAll([]*Mod{testMod(t, content(cmp.Or(c.format, "2.9"), c.root, c.patch), nil)})
			expectProblems(t, problems, c.want, c.suggestion)
		})
	}
}

func TestPriorities(t *testing.T) {
	const load = `'Action':'Load', 'Target':'A', 'FromFile':'a', `
	for patch, want := range map[string]int32{
		edit:                                0,
		edit + `'Priority':'early+5'`:       -995,
		edit + `'Priority':' Late - 2 '`:    998,
		edit + `'Priority':-1000`:           -1000,
		load:                                Exclusive,
		load + `'Priority':'Medium'`:        0,
		load + `'Priority':'Exclusive + 1'`: -Exclusive - 1,
	} {
		if got := readBody(t, "2.0", "", patch).Priority; got != want {
			t.Errorf("%s: got %d, want %d", patch, got, want)
		}
	}
}

func TestOldMeanings(t *testing.T) {
	for _, c := range []struct{ format, patch, want string }{
		{"1.14", `'When':{'HasFlag:a':true, 'Mode: late':false, 'Hearts:Sam':2}`, "[HasFlag|contains=a=true Mode|contains= late=false Hearts:Sam=2]"},
		{"1.14", `'When':{'Day':'{{Random:1, {{Year:2}} | pin}}'}`, "[Day={{Random:1, {{Year|contains=2}} |key= pin}}]"},
		{"1.5", `'When':{'Weather':'Sun'}`, "[Weather=Sun, Wind]"},
		{"1.6", `'When':{'Weather':'Sun'}`, "[Weather=Sun]"},
		{"1.20", `'Enabled':'{{Mode}}'`, "[{{Mode}}=true]"},
	} {
		var got []string
		for _, condition := range readBody(t, c.format, testTokens, edit+c.patch).When {
			got = append(got, condition.Key.Value+"="+condition.Value.Text.Value)
		}
		expectPrinted(t, got, c.want)
	}
	if !readBody(t, "1.24", "", edit+`'Enabled':false`).Disabled {
		t.Error("Enabled: false did not disable the patch")
	}
}

func TestCopies(t *testing.T) {
	pack := openPack(t, content("2.1", "", `'Action':'Load', 'Target':'A, {{Random:x, y}},, a', 'FromFile':'f, g', 'TargetLocale':'fr-FR'`), nil)
	var got []string
	for _, patch := range pack.Patches {
		got = append(got, patch.Target.Text.Span().Content()+"<"+patch.FromFile.Text.Value)
		if body, _ := patch.Read(Scope{}); body.TargetLocale != nil {
			t.Error("a copy kept its TargetLocale")
		}
	}
	expectPrinted(t, got, "[A<f A<g {{Random:x, y}}<f {{Random:x, y}}<g]")
}

func TestLimits(t *testing.T) {
	var list, keys strings.Builder
	for i := range maxKeys + 1 {
		fmt.Fprintf(&list, "n%d,", i)
		fmt.Fprintf(&keys, "'Hearts:n%d':1,", i)
	}
	for patch, want := range map[string]string{
		fmt.Sprintf(`'Action':'Load', 'Target':'%s', 'FromFile':'%[1]s'`, &list): "file: too many patches @ {",
		edit + `'When':{` + keys.String() + `}`:                                  fmt.Sprintf("patch: unverified @ Hearts:n%d", maxKeys),
	} {
		_, problems := readAll([]*Mod{testMod(t, content("2.0", "", patch), nil)})
		expectProblems(t, problems, want, "")
	}
}

func TestRepeatedKeys(t *testing.T) {
	entries := readBody(t, "2.0", "", `'Action':'EditData', 'Target':'A', 'Entries':{'Mon':1, 'k':{'a':1, 'A':2, 'a':3}, 'mon':2, 'Mon':3}`).Data.Entries
	show := func(members []Member) (shown []string) {
		for _, m := range members {
			shown = append(shown, m.Key.Text.Value+"="+m.Value.Raw)
		}
		return shown
	}
	expectPrinted(t, show(entries[:1]), "[Mon=3]")
	expectPrinted(t, show(entries[0].Shadowed), "[Mon=1 mon=2]")
	expectPrinted(t, show(entries[1].Value.Members), "[A=2 a=3]")
}

func TestTemplatesReachEveryField(t *testing.T) {
	const operations = `'TextOperations':[{'Operation':'Append', 'Target':['a', '$'], 'Value':'$', 'Search':'$'}]`
	for _, patch := range []string{
		`'Action':'EditData', 'TargetLocale':'$', 'TargetField':['$'], 'Entries':{'$':[{'$':'$'}], 'k':'plain'}, 'Fields':{'$':{'$':'$'}},
		'MoveEntries':[{'ID':'$', 'BeforeID':'$'}, {'ID':'a', 'AfterID':'$'}]`,
		`'Action':'EditMap', 'ToArea':{'X':'$', 'Y':'$', 'Width':'$', 'Height':'$'}, 'FromArea':{'X':'$'}, 'MapProperties':{'$':'$'}, 'AddWarps':['$'], 'AddNpcWarps':['$'],
		'MapTiles':[{'Layer':'$', 'Position':{'X':'$', 'Y':'$'}, 'SetTilesheet':'$', 'SetIndex':'$', 'Remove':'$', 'SetProperties':{'$':'$'}}]`,
	} {
		patch += `, 'Target':'A', ` + operations
		count := 0
		for range readBody(t, "2.9", "", strings.ReplaceAll(patch, "$", "{{Day}}")).Templates() {
			count++
		}
		expectPrinted(t, count, fmt.Sprint(strings.Count(patch, "$")))
	}
}

func TestReadEditFile(t *testing.T) {
	pack := openPack(t, content("1.17", "", `'Action':'EditData', 'Target':'A', 'FromFile':'e.json', 'When':{'HasMod':'Other.Mod'}`),
		files{"e.json": `{'Entries':{'k':'{{Other.Mod/T}}'}}`, "bad.json": `{'Entries':{'k':'{{Nope}}'}}`, "empty.json": ``})
	if data, problem := pack.Patches[0].ReadEditFile(source.Plain("E.json"), Scope{}); problem != nil || len(data.Entries) != 1 {
		t.Errorf("got %+v, %+v", data, problem)
	}
	for name, want := range map[string]ProblemKind{"bad.json": PatchUnknownToken, "empty.json": PatchInvalidField, "gone.json": EditMissingFile} {
		if _, problem := pack.Patches[0].ReadEditFile(source.Plain(name), Scope{}); problem == nil || problem.Kind != want || problem.Span.IsZero() {
			t.Errorf("%s: got %+v, want %s", name, problem, want)
		}
	}
}

func TestOddities(t *testing.T) {
	patch := edit + `'Whne':{}, 'When':'Season: spring', 'Fields':'', 'Comment':1, 'MoveEntries':[{'AfterIF':'a'}]`
	for format, unknown := range map[string]OddityKind{"2.0": UnknownField, "2.99": UnverifiedField} {
		pack, _ := Open(testMod(t, content(format, "", patch), nil), false)
		var got []string
		for _, oddity := range pack.Patches[0].Oddities() {
			got = append(got, fmt.Sprint(oddity.Kind, ":", oddity.Name.Value, ">", oddity.Meant))
		}
		expectPrinted(t, got, fmt.Sprintf("[0:Whne>When 1:When>When %d:Comment> 0:AfterIF>AfterID]", unknown))
	}
}

func TestApply(t *testing.T) {
	for _, c := range []struct {
		operation Operation
		mode      ReplaceMode
		old, want string
	}{
		{Append, All, "a", "a/V"},
		{Append, All, "", "V"},
		{Prepend, All, "a", "V/a"},
		{RemoveDelimited, All, "x/X/ x/x", "X/ x"},
		{RemoveDelimited, All, "x/x", ""},
		{RemoveDelimited, Last, "x/a/b/x", "x/a/b"},
		{ReplaceDelimited, First, "a/x/x", "a/V/x"},
		{ReplaceDelimited, Last, "x/x/a", "x/V/a"},
		{ReplaceDelimited, Last, "a/b", "a/b"},
	} {
		op := TextOperation{Operation: c.operation, Mode: c.mode, Delimiter: "/"}
		expectPrinted(t, op.Apply(source.Plain(c.old), source.Plain("V"), "x").Value, c.want)
	}
}

func TestKeysOnly(t *testing.T) {
	patch := openPack(t, content("2.1", "", `'Action':'EditData', 'Target':'A', 'Entries':{'kept':'{{NoSuchToken}}', 'gone':null}`), nil).Patches[0]
	if _, problem := patch.Read(Scope{}); problem == nil {
		t.Error("an unknown token passed a whole read")
	}
	body, problem := patch.Read(Scope{KeysOnly: true})
	if problem != nil {
		t.Fatalf("a text was read: %s", problem.Message)
	}
	var got []string
	for _, entry := range body.Data.Entries {
		got = append(got, fmt.Sprint(entry.Key.Text.Value, ":", entry.Value.Kind == source.Null))
	}
	expectPrinted(t, got, "[kept:false gone:true]")
}
