package contentpatcher_test

import (
	"fmt"
	"testing/fstest"

	"schedlint/contentpatcher"
)

func Example() {
	folder := fstest.MapFS{
		"manifest.json": {Data: []byte(`{ "Name": "Wren", "UniqueID": "Example.Wren", "Version": "1.0.0",
			"ContentPackFor": { "UniqueID": "Pathoschild.ContentPatcher" } }`)},
		"content.json": {Data: []byte(`{ "Format": "2.0.0", "Changes": [
			{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "Mon": "900 Town 40 66" } },
			{ "Action": "EditData", "Target": "Characters/schedules/Wren", "Entries": { "Tue": "GOTO Mon" },
			  "When": { "Season": "sumer" } },
		] }`)},
	}
	mods, _ := contentpatcher.FindMods(folder, "wren", false)
	pack, _ := contentpatcher.Open(mods[0], false)
	for _, patch := range pack.Patches {
		body, problem := patch.Read(contentpatcher.Scope{})
		if problem != nil {
			fmt.Printf("%s:%d: %s; %s\n", problem.Span.Path(), problem.Span.From().Line, problem.Message, problem.Suggestion)
			continue
		}
		fmt.Println(patch.Action, patch.Target.Text.Value, body.Data.Entries[0].Key.Text.Value)
	}
	// Output:
	// EditData Characters/schedules/Wren Mon
	// wren/content.json:4: the condition "Season" can never be "sumer"; did you mean "summer"?
}

func ExampleAssetName() {
	fmt.Println(contentpatcher.AssetName(` Characters\schedules//Abigail.xnb`))
	// Output: Characters/schedules/Abigail
}
