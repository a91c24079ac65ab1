package schedule

import (
	"slices"
	"strings"
)

// explain adds the step for a part that is no stop, naming the mistake that its author made.
// When one mistake breaks several parts, they share a fault.
func (p *parser) explain(index int) {
	if p.explainSlash(index) {
		return
	}
	found := p.diagnose(index)
	if len(p.steps) > 0 && found.Kind == MisplacedCommand && strings.Contains(p.parts[index].Text, gotoWord) {
		// This GOTO may be in the right place once the command before it is mended.
		if before := p.steps[len(p.steps)-1]; before.fault != nil && isAboutCommand(before.fault.Kind) {
			p.steps = append(p.steps, before)
			return
		}
	}
	p.steps = append(p.steps, step{fault: p.fault(found.Kind, found.Part, found.At)})
}

func isAboutCommand(kind FaultKind) bool {
	return kind == MisplacedCommand || kind == MiscasedCommand || kind == BadNot || kind == NotInFlag
}

func isCommandWord(text string) bool {
	return strings.EqualFold(text, gotoWord) || strings.EqualFold(text, notWord) || strings.EqualFold(text, mailWord)
}

func (p *parser) diagnose(index int) Fault {
	part := p.parts[index]
	// 1.6's forgiving split shows what was meant.
	fields := splitFields(V16, part.trimmed())
	if len(fields) == 0 {
		slash := part.At.Start - 1
		if index == 0 {
			slash = part.At.End
		}
		return Fault{EmptyPart, part.At, Range{slash, slash + 1}}
	}
	if isCommandWord(fields[0].Text) {
		return diagnoseCommand(part, fields, index == 0)
	}
	_, fault := parseStop(part, fields)
	switch {
	case fault == nil:
		return Fault{StraySpace, part.At, straySpace(part)}
	case fault.Kind == BadTime && lacksTime(fields):
		fault.Kind = MissingTime
	case fault.Kind != BadTime && len(fields) > 1 && strings.EqualFold(fields[1].Text, bedWord):
		fault.Kind, fault.At = MiscasedBed, fields[1].At
	}
	return *fault
}

func diagnoseCommand(part Word, fields []Word, isFirst bool) Fault {
	word, argument := fields[0], fields[min(1, len(fields)-1)]
	switch {
	case word.Text != strings.ToUpper(word.Text):
		return Fault{MiscasedCommand, part.At, word.At}
	case !isFirst:
		return Fault{MisplacedCommand, part.At, word.At}
	case word.Text == mailWord:
		return Fault{NotInFlag, part.At, argument.At}
	case strings.EqualFold(argument.Text, "friendship"):
		return Fault{StraySpace, part.At, straySpace(part)}
	}
	return Fault{BadNot, part.At, argument.At}
}

// straySpace finds the white space that 1.5 trips over in a part that 1.6 would read.
func straySpace(part Word) Range {
	inner := part.trimmed().At
	if inner.Start > part.At.Start {
		return Range{part.At.Start, inner.Start}
	}
	if double := strings.Index(part.Text, "  "); double >= 0 {
		return part.slice(double+1, double+2).At
	}
	return Range{inner.End, part.At.End}
}

// lacksTime tells a stop that starts with its destination from one with a misspelt time.
func lacksTime(fields []Word) bool {
	first := strings.ToLower(fields[0].Text)
	if first == bedWord {
		return true
	}
	if digits := strings.TrimPrefix(first, "a"); digits == "" || startsLikeNumber(digits) {
		return false
	}
	return len(fields) > 1 && isInteger(fields[1])
}

// explainSlash gives one fault to all the pieces into which slashes have cut a dialogue reference.
func (p *parser) explainSlash(index int) bool {
	if index == 0 {
		return false
	}
	owner := p.parts[index-1]
	start, open := openReference(owner)
	end := index
	for open && end < len(p.parts) && isFragment(p.parts[end]) {
		open = !strings.Contains(p.parts[end].Text, `"`)
		end++
	}
	if end == index {
		return false
	}
	last := p.parts[end-1].At.End
	fault := p.fault(SlashInDialogue, Range{owner.At.Start, last}, Range{start, last})
	if len(p.steps) > 0 {
		p.steps[len(p.steps)-1].stop.dropFrom(start)
	}
	for range end - index {
		p.steps = append(p.steps, step{fault: fault})
	}
	return true
}

// openReference finds the start of a dialogue reference that the part's end cuts short.
func openReference(part Word) (start int, found bool) {
	if strings.Count(part.Text, `"`)%2 == 1 {
		quote := strings.LastIndexByte(part.Text, '"')
		// A lone quote at the very end closes a reference and opens none.
		return part.At.Start + quote, quote < len(part.Text)-1
	}
	lastField := part.slice(strings.LastIndexByte(part.Text, ' ')+1, len(part.Text))
	return lastField.At.Start, slices.Contains([]string{"Strings", "Characters", "Data", "Mods"}, lastField.Text)
}

// isFragment says that a part is not even an attempt at a stop or a command.
func isFragment(part Word) bool {
	fields := splitFields(V16, part.trimmed())
	if len(fields) == 0 || strings.Count(part.Text, `"`) > 1 {
		return false
	}
	if len(fields) == 1 {
		return true
	}
	if first := fields[0].Text; isCommandWord(first) && first == strings.ToUpper(first) {
		return false
	}
	if _, fault := parseStop(part, fields); fault == nil {
		return false
	}
	closesReference := strings.HasSuffix(fields[len(fields)-1].Text, `"`)
	return closesReference || !startsLikeNumber(fields[0].Text) && !slices.ContainsFunc(fields, isInteger)
}

// dropFrom forgets the stump of a cut reference, which a checker would report as a second mistake.
// The stop is never used with it, since the next part fails. s may be nil.
func (s *WrittenStop) dropFrom(start int) {
	if s == nil {
		return
	}
	if s.Dialogue.At.Start == start {
		s.Dialogue, s.HasDialogue = Word{}, false
	}
	if s.Animation.At.Start == start {
		s.Animation = Word{}
	}
	s.Ignored = slices.DeleteFunc(s.Ignored, func(w Word) bool { return w.At.Start >= start })
}
