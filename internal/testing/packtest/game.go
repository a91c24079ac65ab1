package packtest

import (
	"testing"

	"schedlint/internal/game"
	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

// FullGame opens the unpacked game, or skips the test where it is absent.
func FullGame(t *testing.T, version schedule.Version) game.Data {
	t.Helper()
	data, err := game.Open(testenv.Shared(t, "game/"+version.String()+"/unpacked"), &version)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
