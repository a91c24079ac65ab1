package schedule

import (
	"errors"
	"fmt"
	"strings"
)

// Animation is a parsed entry of Data/animationDescriptions: intro/loop/outro[/dialogue[/option...]].
type Animation struct {
	// Frames are the sprite frames of the intro, loop and outro that parsed, in written order.
	Frames []Frame
	// LoopFrames is how many of them are in the loop.
	LoopFrames int
	// Dialogue is a reference or "silent", and overrides a stop's own. It is zero if there is none.
	Dialogue Word
	Faults   []AnimationFault
}

// Frame is one frame of an NPC's sprite sheet.
type Frame struct {
	Number int
	At     Range
}

// AnimationFault is a mistake in an animation entry.
type AnimationFault struct {
	// Message is a clause in plain words that says what is wrong.
	Message string
	At      Range
	// InOption marks a fault that the game meets on arrival. It meets the others when the NPC sets off.
	InOption bool
}

// ParseAnimation takes an animation entry apart as version v does. It reports one fault at most for each field.
func ParseAnimation(v Version, text string) Animation {
	lists := [...]string{"intro", "loop", "outro"}
	const loopField, dialogueField = 1, len(lists)
	var a Animation
	fields := cut(nil, wholeText(text), '/')
	if len(fields) < len(lists) {
		a.Faults = append(a.Faults, AnimationFault{
			Message: "the entry needs three lists of frames, as in intro/loop/outro",
			At:      wholeText(text).At,
		})
		return a
	}
	for i, field := range fields {
		switch {
		case i < dialogueField:
			if count := a.readFrames(lists[i], field); i == loopField {
				a.LoopFrames = count
			}
		case i > dialogueField:
			a.checkOption(v, field)
		case field.Text != "":
			a.Dialogue = field
		}
	}
	return a
}

// beside is the separator next to an empty piece, which itself has nothing to underline.
func beside(empty Word) Range {
	start := max(empty.At.Start-1, 0)
	return Range{start, start + 1}
}

// readFrames adds one list's frames and returns their number.
func (a *Animation) readFrames(name string, list Word) int {
	before := len(a.Frames)
	var first *AnimationFault
	for _, word := range cut(nil, list, ' ') {
		number, ok := integer(word.Text)
		if ok {
			a.Frames = append(a.Frames, Frame{number, word.At})
		} else if first == nil {
			first = frameFault(name, list, word)
		}
	}
	if first != nil {
		a.Faults = append(a.Faults, *first)
	}
	return len(a.Frames) - before
}

func frameFault(name string, list, word Word) *AnimationFault {
	switch {
	case list.Text == "":
		return &AnimationFault{Message: "the " + name + " has no frames", At: beside(list)}
	case word.Text != "":
		return &AnimationFault{Message: fmt.Sprintf("%q in the %s is not a frame number", word.Text, name), At: word.At}
	}
	space := beside(word)
	if word.At.Start == list.At.Start {
		space = list.slice(0, 1).At
	}
	return &AnimationFault{Message: "the " + name + " has one space too many", At: space}
}

func (a *Animation) checkOption(v Version, option Word) {
	switch words := splitFields(v, option); {
	case len(words) == 0:
		at := Range{beside(option).Start, option.At.End}
		a.Faults = append(a.Faults, AnimationFault{"a / has no option after it", at, true})
	case words[0].Text == "offset" && (len(words) < 3 || !isInteger(words[1]) || !isInteger(words[2])):
		a.Faults = append(a.Faults, AnimationFault{"offset needs two whole numbers, as in offset 0 -16", option.At, true})
	}
}

// BuiltinAnimation says whether the game handles an animation name itself, with no entry in
// Data/animationDescriptions. The error says why a name that contains "square_" breaks when the NPC arrives.
func BuiltinAnimation(name string) (builtin bool, err error) {
	if !strings.Contains(name, "square_") {
		return name == "change_beach" || name == "change_normal", nil
	}
	pieces := strings.Split(name, "_")[1:]
	if len(pieces) < 2 {
		return true, errors.New("a square needs a width and a height, as in square_3_3")
	}
	for i, role := range []string{"width", "height", "facing"}[:min(len(pieces), 3)] {
		number, ok := integer(pieces[i])
		if !ok {
			return true, fmt.Errorf("the square's %s, %q, is not a whole number", role, pieces[i])
		}
		if number < 0 && role != "facing" {
			return true, fmt.Errorf("the square's %s is negative", role)
		}
	}
	return true, nil
}
