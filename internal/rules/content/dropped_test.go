package content_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
	"schedlint/schedule"
)

func TestLoadDropsKeys(t *testing.T) {
	load := func(target, file string, changes ...string) ruletest.Case {
		return ruletest.Case{First: packtest.Pack{Files: map[string]string{"new.json": file}}, Changes: append(changes, packtest.Load(target, "new.json"))}
	}
	const gus, stop = "Characters/schedules/Gus", `"900 Saloon 17 21 0"`
	const occasions = `"GreenRain": ` + stop + `, "DesertFestival": ` + stop
	from15 := gives(load(gus, `{ "spring": `+stop+` }`), "a file from game 1.5", "warning load-drops-keys new.json")
	from15.Says = []string{`"GreenRain" and "DesertFestival_1"`}
	in15 := gives(load(gus, `{ "spring": "900 Saloon 17 21 0/1000 Saloon 18 21 0" }`), "that file in game 1.5")
	in15.Version = schedule.V15
	ruletest.RunCases(t, []ruletest.Case{
		from15, in15,
		gives(load(gus, `{ "Mon": `+stop+` }`), "days with no key", "warning load-drops-keys new.json"),
		gives(load(gus, `{ "spring": `+stop+`, `+occasions+` }`), "spring covers them"),
		gives(load(gus, `{}`, packtest.Edit(gus, `"spring": `+stop+`, `+occasions)), "an edit covers them"),
		gives(load("Characters/schedules/Sam", `{ "spring": "900 Town 40 66 2" }`), "marriage keys", "warning load-drops-keys new.json"),
		gives(load("Strings/schedules/Sam", `{}`), "lines of unread scripts", "unverified base-text Strings/schedules/Sam"),
		gives(ruletest.LoadedWren(`{ "Mon": `+ruletest.AboutTown+` }`), "a new NPC's days off", "warning days-without-key Wren"),
	})
}
