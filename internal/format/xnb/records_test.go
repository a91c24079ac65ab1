package xnb

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"schedlint/internal/testing/xnbtest"
)

// recordsFile wraps a dictionary's bytes. Its tags are 1 dictionary, 2 string, 3 list and 4 class.
func recordsFile(className string, root []byte) []byte {
	const framework = "Microsoft.Xna.Framework.Content."
	class := "[StardewValley.GameData.Sample." + className + ", StardewValley.GameData, Version=1.6.0.0]"
	return xnbtest.File(root,
		framework+"DictionaryReader`2[[System.String, System.Private.CoreLib],"+class+"]",
		framework+"StringReader",
		framework+"ListReader`1["+class+"]",
		framework+"ReflectiveReader`1["+class+"]")
}

// writeRecords compiles a JSON asset as a release would. Members that are left out become zero or null.
func writeRecords(tb testing.TB, className string, version release, asset string) []byte {
	tb.Helper()
	layout, _ := layoutOf(className)
	root := appendValue(tb, nil, dictionary(layout), version, gjson.Parse(asset))
	return recordsFile(className, root[1:])
}

func appendValue(tb testing.TB, data []byte, s shape, version release, value gjson.Result) []byte {
	tb.Helper()
	if s.tag != otherReader || s.nullable {
		if value.Type == gjson.Null {
			return append(data, 0)
		}
		data = append(data, map[readerKind]byte{otherReader: 1, dictionaryReader: 1, stringReader: 2, listReader: 3, classReader: 4}[s.tag])
	}
	switch s.form {
	case textForm:
		data = xnbtest.AppendString(data, value.Str)
	case boolForm:
		data = append(data, byte(value.Int()))
	case intForm:
		number := int(value.Int())
		if value.Type == gjson.String {
			if number = slices.Index(s.names, value.Str); number < 0 {
				tb.Fatalf("%q is not among %v", value.Str, s.names)
			}
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(number))
	case singleForm:
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(value.Num)))
	case doubleForm:
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value.Num))
	case listForm, dictionaryForm:
		data = binary.LittleEndian.AppendUint32(data, uint32(value.Get("@values.#").Int()))
		value.ForEach(func(key, element gjson.Result) bool {
			if s.form == dictionaryForm {
				data = appendValue(tb, data, text, version, key)
			}
			data = appendValue(tb, data, *s.element, version, element)
			return true
		})
	case membersForm:
		for _, m := range s.members {
			if m.shape.since <= version {
				data = appendValue(tb, data, m.shape, version, value.Get(m.name))
			}
		}
	}
	return data
}

const sampleCharacters = `{
	"Wren": {
		"DisplayName": "Wren \"Ñ\"\u0001", "BirthSeason": "Fall", "Gender": "Undefined", "Age": 9, "CanBeRomanced": true,
		"SpousePatio": {"SpriteAnimationFrames": [[1, 2], []]}, "FriendsAndFamily": {"Rowan": "brother", "Ash": null},
		"WinterStarGifts": [{"Id": "Gift", "ObjectColor": "Red", "StackModifiers": [{"RandomAmount": [0.1, 2]}]}],
		"UnlockConditions": "YEAR 2", "Home": [{"Id": "Hut", "Location": "Grove", "Tile": {"X": 3, "Y": -4}}],
		"Size": {"X": 16, "Y": 32}, "Shadow": {"Visible": true, "Offset": {"X": 1, "Y": 2}, "Scale": 1.1}
	},
	"Rowan": {"TextureName": "Tall"}
}`

const sampleLocations = `{"Grove": {
	"CreateOnLoad": {"MapPath": "Maps\\Grove"}, "ChanceForClay": 0.123456789012,
	"Fish": [{"ObjectColor": "Red", "ToolUpgradeLevel": -1, "Chance": 0.3, "SpecificBaitBuff": 0.5, "CatchLimit": -1,
		"CanUseTrainingRod": false, "PlayerPosition": {"Height": 7}, "Condition": "TRUE"}],
	"MusicDefault": "last"
}}`

func TestRecordsInEachRelease(t *testing.T) {
	tests := []struct {
		name, class, asset string
		version            release
		query, want        string // on the first entry
	}{
		{"scalars", "CharacterData", sampleCharacters, release169,
			"[DisplayName,BirthSeason,Gender,Age,CanBeRomanced,IntroductionsQuest,UnlockConditions]",
			`["Wren \"Ñ\"\u0001","Fall","Undefined",9,true,null,"YEAR 2"]`},
		{"classes", "CharacterData", sampleCharacters, release169, "[Home,Shadow]",
			`[[{"Id":"Hut","Condition":null,"Location":"Grove","Tile":{"X":3,"Y":-4},"Direction":null}],` +
				`{"Visible":true,"Offset":{"X":1,"Y":2},"Scale":1.1}]`},
		{"collections", "CharacterData", sampleCharacters, release169,
			"[SpousePatio.SpriteAnimationFrames,FriendsAndFamily,WinterStarGifts.0.StackModifiers.0.RandomAmount]",
			`[[[1,2],[]],{"Rowan":"brother","Ash":null},[0.1,2]]`},
		{"characters of 1.6.9", "CharacterData", sampleCharacters, release169, "[WinterStarGifts.0.ObjectColor,Size.Y]", `["Red",32]`},
		{"characters of 1.6.0", "CharacterData", sampleCharacters, release160, "[WinterStarGifts.0.ObjectColor,Size.Y]", `[32]`},
		{"locations of 1.6.9", "LocationData", sampleLocations, release169, fishQuery, `["Red",0.5,false,7,0.123456789012,"last"]`},
		{"locations of 1.6.4", "LocationData", sampleLocations, release164, fishQuery, `[0.5,false,7,0.123456789012,"last"]`},
		{"locations of 1.6.0", "LocationData", sampleLocations, release160, fishQuery, `[7,0.123456789012,"last"]`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			pairs, err := Records(writeRecords(t, test.class, test.version, test.asset))
			if err != nil || len(pairs) != len(jsonPairs([]byte(test.asset))) {
				t.Fatalf("got %v, %v", pairs, err)
			}
			if got := gjson.Get(pairs[0].Value, test.query).Raw; got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

const fishQuery = "[Fish.0.ObjectColor,Fish.0.SpecificBaitBuff,Fish.0.CanUseTrainingRod,Fish.0.PlayerPosition.Height,ChanceForClay,MusicDefault]"

// festivalBytes is spelled out, so that one test does not lean on the layouts that it checks.
func festivalBytes(conditionTag, shown byte, trailing string) []byte {
	return recordsFile("PassiveFestivalData", slices.Concat(
		[]byte("\x01\x00\x00\x00\x02\x04Fair\x04\x00"),
		[]byte{conditionTag}, []byte("\x04TRUE"), []byte{shown},
		[]byte("\x03\x00\x00\x00\x05\x00\x00\x00\x06\x00\x00\x00\x58\x02\x00\x00\x00\x00"),
		[]byte("\x01\x01\x00\x00\x00\x02\x01A\x02\x01B\x00\x00\x00"+trailing)))
}

func TestRecordsAcceptOnlyAnExactFit(t *testing.T) {
	got, err := Records(festivalBytes(2, 1, ""))
	if err != nil {
		t.Fatal(err)
	}
	assertSameRecords(t, got, []Pair{{"Fair", `{"DisplayName": null, "Condition": "TRUE", "ShowOnCalendar": true,
		"Season": "Winter", "StartDay": 5, "EndDay": 6, "StartTime": 600, "StartMessage": null, "OnlyShowMessageOnFirstDay": false,
		"MapReplacements": {"A": "B"}, "DailySetupMethod": null, "CleanupMethod": null, "CustomFields": null}`}})

	for want, data := range map[string][]byte{
		"unexpected type":       festivalBytes(3, 1, ""),
		"only 4 are listed":     festivalBytes(5, 1, ""),
		"yes/no value is 2":     festivalBytes(2, 2, ""),
		"follow its last entry": festivalBytes(2, 1, "\x00\x00"),
		"a number is +Inf":      writeRecords(t, "LocationData", release169, `{"Grove": {"ChanceForClay": 1e999}}`),
	} {
		_, err := Records(data)
		assertError(t, err, want)
		assertError(t, err, "no known game version")
	}
}

func TestRecordsRefuseToGuessBetweenReleases(t *testing.T) {
	// With so many zeros, the newest layout slips by a byte and recovers.
	const asset = `{"Grove": {"Fish": [{"SpecificBaitBuff": 0.5, "CanUseTrainingRod": false, "PlayerPosition": {"Height": 7}}]}}`
	_, err := Records(writeRecords(t, "LocationData", release164, asset))
	assertError(t, err, "several game versions")
}
