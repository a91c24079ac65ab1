package record

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const wren = `{"DisplayName":"a/b","Home":[{"Id":"A","Location":"Hut"},{"Id":"B"},{"Id":"C"}],"FormerCharacterNames":["Old"]}`

func TestEdits(t *testing.T) {
	m := characters()
	type edit func(path []string) (string, *Failure)
	reach := func(path []string) (string, *Failure) { return m.Reach(wren, path) }
	entry := func(key, raw string) edit {
		return func(path []string) (string, *Failure) { return m.SetEntry(wren, path, key, raw) }
	}
	field := func(key, raw string) edit {
		return func(path []string) (string, *Failure) { return m.SetField(wren, path, key, raw) }
	}
	move := func(id string, to Position) edit {
		return func(path []string) (string, *Failure) { return m.Move(wren, path, id, to) }
	}
	appendX := func(key string, creates bool) edit {
		return func(path []string) (string, *Failure) {
			return m.EditText(wren, path, key, func(old string, exists bool) (string, bool) { return old + "x", exists || creates })
		}
	}
	for i, test := range []struct {
		path string
		edit edit
		// want is a failure's kind, or the JSON at query.
		query, want string
	}{
		{"customfields", reach, "CustomFields", `{}`},
		{"Shadow", reach, "", BadTargetField},
		{"DisplayName", reach, "", BadTargetField},
		{"Home a", reach, "", BadTargetField},
		{"Homes", reach, "", BadTargetField},
		{"", entry("birthday", `"3"`), "BirthDay", `3`},
		{"", entry("Homes", `"x"`), "", UnknownMember},
		{"", entry("BirthDay", `"x"`), "", WrongValueType},
		{"", entry("SpawnIfMissing", `null`), "SpawnIfMissing", `false`},
		{"", entry("Home", `null`), "Home", `null`},
		{"Size", entry("y", `48`), "Size", `{"X":16,"Y":48}`},
		{"Home", entry("A", `{"id":"Z"}`), "Home.0", `{"Id":"Z"}`},
		{"Home", entry("D", `{"Location":"Town"}`), "Home.3", `{"Location":"Town"}`},
		{"Home", entry("#1", `null`), "Home.#.Id", `["A","C"]`},
		{"Home", entry("Z", `null`), "@this", wren},
		{"Home #2", entry("Tile", `"4, 5"`), "Home.2", `{"Id":"C","Tile":{"X":4,"Y":5}}`},
		{"FormerCharacterNames", entry("Old", `"New"`), "FormerCharacterNames", `["New"]`},
		{"CustomFields", entry("a.*", `1`), "CustomFields", `{"a.*":"1"}`},
		{"", field("NoSuchField", `1`), "@this", wren},
		{"", field("home", `[{"Id":"N"}]`), "Home", `[{"Id":"N"}]`},
		{"Home A", field("Condition", `"TRUE"`), "Home.0", `{"Id":"A","Location":"Hut","Condition":"TRUE"}`},
		{"Home Z", field("Condition", `"TRUE"`), "", MissingEntry},
		{"Shadow", field("Scale", `2`), "Shadow", `{"Scale":2}`},
		{"CustomFields", field("k", `"v"`), "CustomFields", `{"k":"v"}`},
		{"DisplayName", field("1", `null`), "DisplayName", `"a/"`},
		{"DisplayName", field("2", `"c"`), "", BadFieldIndex},
		{"DisplayName", field("0", `[]`), "", WrongValueType},
		{"Home", field("A", `{}`), "", WrongValueType},
		{"", appendX("UnlockConditions", true), "UnlockConditions", `"x"`},
		{"", appendX("UnlockConditions", false), "@this", wren},
		{"Home A", appendX("location", false), "Home.0.Location", `"Hutx"`},
		{"DisplayName", appendX("3", true), "DisplayName", `"a/b//x"`},
		{"DisplayName", appendX("2000000000", true), "", BadTextOperation},
		{"", appendX("BirthDay", true), "", BadTextOperation},
		{"", appendX("Nothing", true), "", BadTextOperation},
		{"Home", move("C", Position{Top: true}), "Home.#.Id", `["C","A","B"]`},
		{"Home", move("A", Position{Bottom: true}), "Home.#.Id", `["B","C","A"]`},
		{"Home", move("A", Position{Before: "C"}), "Home.#.Id", `["B","A","C"]`},
		{"Home", move("C", Position{After: "A"}), "Home.#.Id", `["A","C","B"]`},
		{"Home", move("B", Position{After: "B"}), "@this", wren},
		{"Home", move("A", Position{After: "Z"}), "@this", wren},
		{"CustomFields", move("A", Position{Top: true}), "", NotAList},
	} {
		edited, failure := test.edit(strings.Fields(test.path))
		got := gjson.Get(edited, test.query).Raw
		if failure != nil {
			if got = failure.Kind; edited != wren {
				t.Errorf("case %d failed, yet changed the entry to %s", i, edited)
			}
		}
		if got != test.want {
			t.Errorf("case %d, at %q: got %s (%v), want %s", i, test.path, got, failure, test.want)
		}
	}
}

func TestReadAppliesDefaults(t *testing.T) {
	for _, test := range []struct{ got, want any }{
		{ReadCharacter("null"), Character{Gender: "Undefined", SpawnIfMissing: true, Width: 16, Height: 32, Age: "Adult", ActorIndex: -1}},
		{ReadCharacter(`{"Home":[null,{"Condition":"YEAR 2","Location":"Hut","Tile":{"Y":2}}],"SpawnIfMissing":false,"Size":{"X":32}}`),
			Character{Homes: []Home{{Condition: "YEAR 2", Location: "Hut", Y: 2}}, Gender: "Undefined", Width: 32, Age: "Adult", ActorIndex: -1}},
		{ReadLocation(`{"CreateOnLoad":null}`), Location{}},
		{ReadLocation(`{"CreateOnLoad":{"MapPath":"Maps/A","Type":"T"},"ExcludeFromNpcPathfinding":true,"FormerLocationNames":["B",null]}`),
			Location{true, "Maps/A", "T", true, []string{"B"}}},
		{ReadFestival(`{}`), Festival{Season: "spring"}},
		{ReadFestival(`{"Condition":"C","Season":"Fall","StartDay":3,"EndDay":4,"MapReplacements":{"Town":"Fair"}}`),
			Festival{"C", "fall", 3, 4, map[string]string{"Town": "Fair"}}},
	} {
		if !reflect.DeepEqual(test.got, test.want) {
			t.Errorf("got %+v, want %+v", test.got, test.want)
		}
	}
}

func TestDispositions(t *testing.T) {
	const row = "teen/polite/shy/positive/female/datable/null/Town/fall 9/Ann 'big_sister' Bo ''/Saloon 4 5 3/Nova"
	nova, failure := FromDisposition("", row)
	got := gjson.Get(nova, `[Age,Gender,CanBeRomanced,LoveInterest,HomeRegion,BirthSeason,BirthDay,FriendsAndFamily,Home,DisplayName]`).Raw
	want := `["Teen","Female",true,null,"Town","Fall",9,{"Ann":"big sister","Bo":""},` +
		`[{"Id":"Default","Location":"Saloon","Tile":{"X":4,"Y":5},"Direction":"left"}],"Nova"]`
	if failure != nil || got != want {
		t.Errorf("got %s, %v", got, failure)
	}
	if got, want := ToDisposition(nova), strings.NewReplacer("_", " ", "Saloon 4 5 3", unchangedHome).Replace(row); got != want {
		t.Errorf("shown as %s", got)
	}

	const twoHomes = `{"Gender":"Male","Home":[{"Condition":"YEAR 2","Location":"Town"},{"Location":"Hut"}],"DisplayName":"[Text A/B]"}`
	for _, test := range []struct{ old, edited, query, want string }{
		{"", "", "@this", twoHomes},
		{"male", "robot", "@this", twoHomes},
		{unchangedHome, "Hut 1 2", "Home", `[{"Condition":"YEAR 2","Location":"Town"},{"Location":"Hut","Tile":{"X":1,"Y":2}}]`},
		{unchangedHome, "Town  1 x", "Home", `[{"Id":"Default","Location":"Town","Tile":{"X":0,"Y":0},"Direction":"up"}]`},
	} {
		folded, failure := FromDisposition(twoHomes, strings.Replace(ToDisposition(twoHomes), test.old, test.edited, 1))
		if got := gjson.Get(folded, test.query).Raw; failure != nil || got != test.want {
			t.Errorf("%q: got %s, %v", test.edited, got, failure)
		}
	}
	if kept, failure := FromDisposition(twoHomes, "adult/polite"); failure == nil || kept != twoHomes {
		t.Errorf("a short row gave %s, %v", kept, failure)
	}
	if !SurvivesDispositionRemoval("Mister Qi") || SurvivesDispositionRemoval("Abigail") {
		t.Error("the wrong characters survive")
	}
}
