package merge

import (
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/testing/packtest"
	"schedlint/schedule"
)

func TestClockRangeEqualsTheListedRange(t *testing.T) {
	const asset = "Strings/schedules/Sam"
	during := func(times string) string {
		return packtest.Edit(asset, `"a": "b"`, `"Update": "OnTimeChange"`, packtest.When(`"Time": "`+times+`"`))
	}
	pack := packtest.Pack{ID: "Test.A", Changes: []string{during("{{Range: 655, 1900}}"), during("{{Range: 655, 1899}}, 1900")}}
	w := New(Input{Mods: packtest.Mods(t, pack), Game: game.Builtin(schedule.V16)})
	patches := w.Applications(asset)
	if want := w.Space.Time().Between(700, 1900); patches[0].Guard != want || patches[1].Guard != want {
		t.Error("the two ways to write the range hold at different times")
	}
}
