package record

import (
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

func TestConvertAcceptsWhatTheGameDoes(t *testing.T) {
	for raw, want := range map[string]string{
		`null`: `null`,
		`{"birthday": " 12", "Unknown": [1], "displayname": 12, "LoveInterest": true}`: `{"DisplayName":"12","BirthDay":12,"LoveInterest":"True"}`,
		`{"BirthDay": 1, "birthDay": 2.5}`:                                             `{"BirthDay":2}`,
		`{"Gender": "fEMALE", "Age": 2, "Manner": "1", "Optimism": 7}`:                 `{"Gender":"Female","Age":"Child","Manner":"Polite","Optimism":7}`,
		`{"BirthSeason": "summer, Fall"}`:                                              `{"BirthSeason":"Winter"}`,
		`{"BirthSeason": "", "Home": "", "IntroductionsQuest": null}`:                  `{"BirthSeason":null,"IntroductionsQuest":null,"Home":null}`,
		`{"CanBeRomanced": " TRUE", "SpawnIfMissing": 0, "Breather": 2}`:               `{"CanBeRomanced":true,"SpawnIfMissing":false,"Breather":true}`,
		`{"EndSlideShow": false}`:                                                      `{"EndSlideShow":"Hidden"}`,
		`{"EndSlideShow": "true"}`:                                                     `{"EndSlideShow":"MainGroup"}`,
		`{"EndSlideShow": 2}`:                                                          `{"EndSlideShow":"TrailingGroup"}`,
		`{"Home": [{"tile": "1, -2"}, null, {"Tile": {"x": "3"}}]}`:                    `{"Home":[{"Tile":{"X":1,"Y":-2}},null,{"Tile":{"X":3}}]}`,
		`{"MugShotSourceRect": "{X:1 Y:2 Width:3 Height:4}"}`:                          `{"MugShotSourceRect":{"X":1,"Y":2,"Width":3,"Height":4}}`,
		`{"Shadow": {"Scale": ".5"}}`:                                                  `{"Shadow":{"Scale":0.5}}`,
		`{"CustomFields": {"a.b": 1, "A.b": 2, "a.b": 3}}`:                             `{"CustomFields":{"a.b":"3","A.b":"2"}}`,
	} {
		if got, failure := characters().Convert(raw); got != want {
			t.Errorf("%s gave %s, %v; want %s", raw, got, failure, want)
		}
	}
}

func TestConvertSaysWhatIsWrong(t *testing.T) {
	for raw, want := range map[string]string{
		`"adult/polite"`:                      `the entry must be an object in { }, but it is "adult/polite"`,
		`{"gender": "girl"}`:                  `Gender must be one of Male, Female, Undefined, but it is "girl"`,
		`{"Home": {"Location": "Town"}}`:      `Home must be a list in [ ], but it is an object`,
		`{"Home": [{"Tile": {"X": "left"}}]}`: `Home > item 1 > Tile > X must be a whole number, but it is "left"`,
		`{"Size": [16, 32]}`:                  `Size must be an object like {"X":0,"Y":0}, but it is a list`,
		`{"BirthDay": null}`:                  `BirthDay must be a whole number, but it is null`,
		`{"BirthDay": 3000000000}`:            `BirthDay must be a whole number, but it is 3000000000`,
		`{"CanBeRomanced": "yes"}`:            `CanBeRomanced must be true or false, but it is "yes"`,
		`{"CustomFields": {"a": []}}`:         `CustomFields > "a" must be text, but it is a list`,
	} {
		if _, failure := characters().Convert(raw); failure == nil || *failure != (Failure{Kind: WrongValueType, Message: want}) {
			t.Errorf("%s gave %v; want %s", raw, failure, want)
		}
	}
}

func TestProjectAndDefaults(t *testing.T) {
	model := For("data/CHARACTERS")
	const entry = `{"DisplayName":"Wren","Home":[{"Location":"Hut"}]}`
	if got := model.Project(entry); got != `{"Home":[{"Location":"Hut"}]}` {
		t.Errorf("projected to %s", got)
	}
	got := gjson.Get(model.WithDefaults(entry), `[DisplayName,HomeRegion,CanBeRomanced,BirthDay,Size.Y,Home.0.Tile.X,Home.0.Condition]`).Raw
	if got != `["Wren","Other",false,0,32,0,null]` {
		t.Errorf("defaults: %s", got)
	}
	if !model.Matters("home") || model.Matters("Manner") || !model.Has("age") || model.Has("Homes") || For("Data/Objects") != nil {
		t.Error("wrong members")
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(`{"Home":[{"Id":"a","Tile":"1,2"}],"Gender":1,"CustomFields":{"":"x"}}`, "Home", "a", `{"Location":"Hut"}`)
	f.Add(`{"CreateOnLoad":{"MapPath":"a/b"},"Fish":[{"Chance":"NaN"}]}`, "CustomFields", "a.*|#", `12`)
	f.Add(`{"Season":"fall","MapReplacements":null}`, "Condition", "0", `"a/b/c/d/e/f/g/h/fall 2/a 'b'/Town 1 2 3/x"`)
	f.Fuzz(func(t *testing.T, raw, step, key, value string) {
		if len(raw)+len(value) > 4096 || !gjson.Valid(raw) || !gjson.Valid(value) {
			return
		}
		for _, model := range []*Model{characters(), locations(), festivals()} {
			entry, failure := model.Convert(raw)
			if failure != nil {
				continue
			}
			if again, _ := model.Convert(entry); again != entry && utf8.ValidString(raw) {
				t.Errorf("%s converts again to %s", entry, again)
			}
			path := []string{step}
			set, _ := model.SetEntry(entry, path, key, value)
			field, _ := model.SetField(entry, path, key, value)
			moved, _ := model.Move(entry, path, key, Position{Bottom: true})
			text, _ := model.EditText(entry, path, key, func(old string, _ bool) (string, bool) { return old + value, true })
			results := []string{set, field, moved, text, model.WithDefaults(entry), model.Project(entry)}
			if model == characters() {
				folded, _ := FromDisposition(entry, gjson.Parse(value).Str)
				results = append(results, folded)
			}
			for _, result := range results {
				if _, failure := model.Convert(result); !gjson.Valid(result) || failure != nil {
					t.Errorf("%s became %s: %v", entry, result, failure)
				}
			}
		}
	})
}
