package eventscript

import (
	"slices"
	"testing"
)

func TestCues(t *testing.T) {
	script := `none/changeToTemporaryMap Fair//viewport -1000 -1000/ LOADACTORS Set-Up /speak Wren "a/warp Wren 1 1"/warp Wren? 3 +4/warp spouse 1 1` +
		`/advancedMove Ash true 2 500 3 500/advancedMove Oak true 2 500 0 -1/move Elm 0 0 1 Fir 2 0 1 true/viewport move 1 0 50/viewport 4 5`
	want := []Cue{
		{UseMap, "Fair", 0, 0, 1}, {Place, "Set-Up", 0, 0, 4}, {Warp, "Wren", 3, 4, 7}, {Walk, "Oak", 0, 0, 10}, {Walk, "Fir", 0, 0, 11}, {Show, "", 0, 0, 13},
	}
	if got := Cues(script); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSplitKeepsPlaces(t *testing.T) {
	text := ` "Old Wren"  1 2 up // Ash 3\`
	commands := Split(text)
	if len(commands) != 2 || commands[0].Word(0) != "Old Wren" || text[commands[0].Start:commands[0].End] != `"Old Wren"  1 2 up` || commands[1].Word(5) != "" {
		t.Errorf("got %+v", commands)
	}
}
