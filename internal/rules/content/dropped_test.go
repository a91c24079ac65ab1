package content_test

import (
	"testing"

	"schedlint/internal/testing/packtest"
	"schedlint/internal/testing/ruletest"
)

func TestLoadDropsKeys(t *testing.T) {
	load := func(target, file string, changes ...string) ruletest.Case {
		return ruletest.Case{First: packtest.Pack{Files: map[string]string{"new.json": file}}, Changes: append(changes, packtest.Load(target, "new.json"))}
	}
	const gus, stop = "Characters/schedules/Gus", `"900 Saloon 17 21 0"`
	ruletest.RunCases(t, []ruletest.Case{
		gives(load(gus, `{ "Mon": `+stop+` }`), "days with no key", "warning load-drops-keys new.json"),
		gives(load(gus, `{ "spring": `+stop+` }`), "spring covers them"),
		gives(load(gus, `{}`, packtest.Edit(gus, `"spring": `+stop)), "an edit covers them"),
		gives(load("Characters/schedules/Sam", `{ "spring": "900 Town 40 66 2" }`), "marriage keys", "warning load-drops-keys new.json"),
		gives(load("Strings/schedules/Sam", `{}`), "lines of unread scripts", "unverified base-text Strings/schedules/Sam"),
		gives(ruletest.LoadedWren(`{ "Mon": `+ruletest.AboutTown+` }`), "a new NPC's days off"),
	})
}
