package calendar

import (
	"regexp"
	"strings"
)

var (
	// A command, such as "$b" or "$q 12 null", fills all that lies between two "#".
	dialogueCommand = regexp.MustCompile(`^\$([bcdekpqrtv1]|action|query)( |$)`)
	// Portraits, gifts and stage directions stand among the words.
	dialogueCode  = regexp.MustCompile(`\$(\d+|neutral|[hsulak])|\[[\w().]+( [\w().]+)*\]$|%(noturn|fork|revealtaste\S*)`)
	genderSwitch  = regexp.MustCompile(`\$\{([^}]*)\}\$`)
	dialogueBlank = regexp.MustCompile(`%(adj|noun|place|spouse|name|firstnameletter|time|band|book|pet|farm|favorite|kid1|kid2|season|year)`)
	eitherOr      = strings.NewReplacer("||", " / ", "|", " / ", "^", " / ", "¦", " / ")
)

// spoken gives a line as the player reads it, one text for each box of dialogue.
// What the game fills in, such as the farm's name, is in brackets.
func spoken(line string) []string {
	var boxes []string
	for part := range strings.SplitSeq(line, "#") {
		part = strings.TrimSpace(part)
		if quick, ok := strings.CutPrefix(part, "$y "); ok {
			part, _, _ = strings.Cut(strings.Trim(quick, "'"), "_") // the question, without its answers
		} else if dialogueCommand.MatchString(part) {
			continue
		}
		part = dialogueCode.ReplaceAllString(genderSwitch.ReplaceAllString(part, "$1"), "")
		part = strings.ReplaceAll(dialogueBlank.ReplaceAllString(part, "[$1]"), "@", "[player]")
		if part = strings.TrimSpace(strings.TrimPrefix(eitherOr.Replace(part), "%")); part != "" {
			boxes = append(boxes, part)
		}
	}
	return boxes
}
