package schedule_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"schedlint/internal/testing/testenv"
	"schedlint/schedule"
)

var animationCases = []struct {
	version schedule.Version
	text    string
	faults  []string
}{
	{schedule.V16, "1/2 3/4/", nil},
	{schedule.V16, "1/2/3//laying_down/offset  0 -16/unknown", nil},
	{schedule.V16, "1/2", []string{"1/2"}},
	{schedule.V16, "/2 x y/3 ", []string{"/", "x", " "}},
	{schedule.V16, "1/ 2/3  4", []string{" ", " "}},
	{schedule.V16, "1/2/3/silent/offset 1/", []string{"offset 1", "/"}},
	{schedule.V15, "1/2/3/silent/", nil},
	{schedule.V15, "1/2/3//offset  0 -16", []string{"offset  0 -16"}},
}

func TestAnimationFaults(t *testing.T) {
	for _, c := range animationCases {
		var got []string
		for _, fault := range schedule.ParseAnimation(c.version, c.text).Faults {
			got = append(got, excerpt(c.text, fault.At))
		}
		if !slices.Equal(got, c.faults) {
			t.Errorf("%v %q: got %q, want %q", c.version, c.text, got, c.faults)
		}
	}
}

func TestBaseAnimationsHaveNoFault(t *testing.T) {
	for _, v := range []schedule.Version{schedule.V16, schedule.V15} {
		for key, text := range readDictionary(t, testenv.Shared(t, "game/"+v.String()+"/unpacked/Data/animationDescriptions.json")) {
			if faults := schedule.ParseAnimation(v, text).Faults; len(faults) > 0 {
				t.Errorf("%v %s: %+v", v, key, faults)
			}
		}
	}
}

func TestBuiltinAnimation(t *testing.T) {
	for name, want := range map[string]struct{ builtin, broken bool }{
		"square_3_4": {true, false}, "square_3_4_-1_extra": {true, false}, "change_beach": {true, false},
		"square_3": {true, true}, "town_square_dance": {true, true}, "square_-1_3": {true, true}, "square_3_3_up": {true, true},
		"Square_3_3": {}, "change_hat": {},
	} {
		if builtin, err := schedule.BuiltinAnimation(name); builtin != want.builtin || (err != nil) != want.broken {
			t.Errorf("%s: got %v, %v", name, builtin, err)
		}
	}
}

func FuzzAnimation(f *testing.F) {
	for _, c := range animationCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, v := range []schedule.Version{schedule.V16, schedule.V15} {
			animation := schedule.ParseAnimation(v, text)
			for _, frame := range animation.Frames {
				if n, err := strconv.Atoi(strings.TrimSpace(excerpt(text, frame.At))); err != nil || n != frame.Number {
					t.Errorf("%v: %+v is not at its place", v, frame)
				}
			}
			for _, fault := range animation.Faults {
				if excerpt(text, fault.At) == "" && text != "" {
					t.Errorf("%v: %+v points at nothing", v, fault)
				}
			}
			if len(animation.Faults) == 0 && (animation.LoopFrames == 0 || len(animation.Frames) < 3) {
				t.Errorf("%v: frames are missing, yet there is no fault", v)
			}
		}
		if builtin, err := schedule.BuiltinAnimation(text); err != nil && !builtin {
			t.Errorf("an ordinary name gives %v", err)
		}
	})
}
