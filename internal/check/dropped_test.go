package check

import (
	"testing"

	"schedlint/internal/testing/packtest"
)

func TestLoadDropsKeys(t *testing.T) {
	load := func(target, file string, changes ...string) ruleCase {
		return ruleCase{first: packtest.Pack{Files: map[string]string{"new.json": file}}, changes: append(changes, packtest.Load(target, "new.json"))}
	}
	const gus, stop = "Characters/schedules/Gus", `"900 Saloon 17 21 0"`
	runCases(t, []ruleCase{
		load(gus, `{ "Mon": `+stop+` }`).gives("days with no key", "warning load-drops-keys new.json"),
		load(gus, `{ "spring": `+stop+` }`).gives("spring covers them"),
		load(gus, `{}`, packtest.Edit(gus, `"spring": `+stop)).gives("an edit covers them"),
		load("Characters/schedules/Sam", `{ "spring": "900 Town 40 66 2" }`).gives("marriage keys", "warning load-drops-keys new.json"),
		load("Strings/schedules/Sam", `{}`).gives("lines of unread scripts", "unverified base-text Strings/schedules/Sam"),
		loadedWren(`{ "Mon": ` + aboutTown + ` }`).gives("a new NPC's days off"),
	})
}
