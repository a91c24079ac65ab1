package lint_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"schedlint/lint"
)

// myMod has a fault: on Wednesdays it sends Abigail to a key that does not exist.
func myMod() fstest.MapFS {
	return fstest.MapFS{
		"My Mod/manifest.json": {Data: []byte(`{
			"Name": "My Mod", "Version": "1.0.0", "UniqueID": "Example.MyMod",
			"ContentPackFor": {"UniqueID": "Pathoschild.ContentPatcher"}
		}`)},
		"My Mod/content.json": {Data: []byte(`{"Format": "2.0.0", "Changes": [{
			"Action": "EditData", "Target": "Characters/schedules/Abigail", "Entries": {
				"fall_Tue": "900 Town 40 66 2/1400 Beach 36 14 2",
				"fall_Wed": "GOTO fall_Teu"
			}
		}]}`)},
	}
}

func ExampleCheck() {
	report, err := lint.Check(context.Background(), lint.Options{FS: myMod(), Paths: []string{"My Mod"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		if finding.Severity == lint.Error {
			fmt.Printf("%s:%d: %s\n", finding.File, finding.Line, finding.Rule)
		}
	}
	// Output: My Mod/content.json:4: missing-goto-target
}

func ExampleDay() {
	day, err := lint.Day(context.Background(), "Abigail", lint.Options{FS: myMod(), Set: []string{"Season=fall", "Day=2"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(day.Key)
	for _, stop := range day.Stops {
		fmt.Println(stop.Time, stop.Route)
	}
	// Output:
	// fall_Tue
	// 900 [SeedShop Town]
	// 1400 [Town Beach]
}

func ExampleMerge() {
	merged, err := lint.Merge(context.Background(), lint.Options{FS: myMod()})
	if err != nil {
		log.Fatal(err)
	}
	for _, asset := range merged.Assets {
		fmt.Printf("%s %s", asset.Name, asset.JSON)
	}
	// Output:
	// Characters/schedules/Abigail {
	//   "fall_Tue": "900 Town 40 66 2/1400 Beach 36 14 2",
	//   "fall_Wed": "GOTO fall_Teu"
	// }
}

func ExampleDiff() {
	files := fstest.MapFS{}
	for name, file := range myMod() {
		files["1.0/"+name] = file
		files["1.1/"+name] = &fstest.MapFile{Data: bytes.ReplaceAll(file.Data, []byte("1400 Beach"), []byte("1500 Beach"))}
	}
	changes, err := lint.Diff(context.Background(), lint.DiffOptions{Options: lint.Options{FS: files, Paths: []string{"1.1"}}, Old: []string{"1.0"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range changes.Changes {
		fmt.Println(change.NPC, change.Summary, change.When)
	}
	// Output: Abigail changes 1 stop on fall 2, fall 9 and fall 23
}
