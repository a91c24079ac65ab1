package schedule

import (
	"slices"
	"strings"
)

const (
	gotoWord = "GOTO"
	notWord  = "NOT"
	mailWord = "MAIL"
	bedWord  = "bed"
)

// Parse takes a script apart as version v does. It never stops at a fault, so that a checker sees them all.
func Parse(v Version, text string) *Script {
	p := parser{version: v, parts: splitParts(v, text), script: &Script{}}
	if len(p.parts) == 0 {
		whole := wholeText(text).At
		p.script.unset.steps = []step{{fault: p.fault(EmptyScript, whole, whole)}}
		return p.script
	}
	if fields := splitFields(v, p.parts[len(p.parts)-1]); len(fields) > 1 {
		if bed, ok := parsePlace(fields[1:]); ok {
			p.script.bed = &bed
		}
	}
	p.parse()
	slices.SortStableFunc(p.script.Faults, func(a, b Fault) int { return a.At.Start - b.At.Start })
	for _, part := range p.parts[p.read:] {
		if part = part.trimmed(); part.Text != "" {
			p.script.Unread = append(p.script.Unread, part.At)
		}
	}
	return p.script
}

type parser struct {
	version Version
	parts   []Word
	script  *Script
	// read counts the parts that some state reads.
	read int
	// steps are the last parts, read as stops. Both branches of a MAIL command share them.
	steps []step
}

func (p *parser) fault(kind FaultKind, part, at Range) *Fault {
	fault := Fault{kind, part, at}
	p.script.Faults = append(p.script.Faults, fault)
	return &fault
}

// parse follows the game in looking for a command's word anywhere in part 1, and its arguments by position.
func (p *parser) parse() {
	first := p.parts[0]
	fields := splitFields(p.version, first)
	hasNot := strings.Contains(first.Text, notWord)
	switch {
	case strings.Contains(first.Text, gotoWord):
		p.command(GotoCommand, gotoWord)
		p.script.unset = p.jump(0)
	case hasNot && len(fields) > 1 && strings.EqualFold(fields[1].Text, "friendship"):
		p.command(NotFriendship, notWord)
		p.friends(fields[2:])
	case !hasNot && strings.Contains(first.Text, mailWord):
		p.command(Mail, mailWord)
		p.mail(fields[1:])
	case p.version == V15 && len(p.parts) == 1 && (!hasNot || len(fields) > 1):
		p.script.lone = &p.parts[0].At
	default:
		p.script.unset = p.resume(0)
	}
}

// find gives the place of a word that part is known to contain.
func find(part Word, word string) Range {
	start := strings.Index(part.Text, word)
	return part.slice(start, start+len(word)).At
}

// isAccidental says that a command's word is not where an author would have put it.
func isAccidental(part Word, word string) bool {
	first, _, _ := strings.Cut(part.trimmed().Text, " ")
	return !strings.Contains(first, word)
}

func (p *parser) command(kind CommandKind, word string) {
	p.read = 1
	p.script.Command = Command{Kind: kind, At: find(p.parts[0], word), Accidental: isAccidental(p.parts[0], word)}
}

func (p *parser) friends(arguments []Word) {
	command := &p.script.Command
	for ; len(arguments) >= 2; arguments = arguments[2:] {
		name, threshold := arguments[0], arguments[1]
		hearts, valid := integer(threshold.Text)
		command.Friends = append(command.Friends, Friend{name.Text, hearts, valid, Range{name.At.Start, threshold.At.End}})
	}
	if slices.ContainsFunc(command.Friends, Friend.alwaysMet) {
		return
	}
	if len(arguments) == 1 {
		kind, at := MissingArgument, arguments[0].At
		if arguments[0].Text == "" {
			kind, at = StraySpace, Range{at.Start - 1, at.Start}
		}
		p.script.commandFault = p.fault(kind, p.parts[0].At, at)
	}
	p.script.unset = p.resume(1)
}

func (p *parser) mail(arguments []Word) {
	command := &p.script.Command
	if len(arguments) == 0 {
		p.script.commandFault = p.fault(MissingArgument, p.parts[0].At, command.At)
	} else {
		command.Flag, command.FlagAt = arguments[0].Text, arguments[0].At
	}
	p.script.unset = p.resume(1)
	p.script.set = p.script.unset
	if len(p.parts) > 1 {
		p.script.set = p.resume(2)
	}
}

// resume reads the script from the part with this index.
func (p *parser) resume(index int) branch {
	if index >= len(p.parts) {
		fault := p.script.commandFault
		if fault == nil {
			fault = p.fault(NothingToResume, p.parts[0].At, p.script.Command.At)
		}
		return branch{steps: []step{{fault: fault}}}
	}
	if strings.Contains(p.parts[index].Text, gotoWord) {
		return p.jump(index)
	}
	if p.steps == nil {
		p.readStops(index)
	}
	return branch{steps: p.steps[len(p.steps)-(len(p.parts)-index):]}
}

func (p *parser) jump(index int) branch {
	part := p.parts[index]
	p.read = max(p.read, index+1)
	jump := Jump{At: find(part, gotoWord), Conditional: index > 0, Accidental: isAccidental(part, gotoWord)}
	fields := splitFields(p.version, part)
	if len(fields) < 2 && (jump.Conditional || p.version == V15) {
		return branch{steps: []step{{fault: p.fault(MissingArgument, part.At, jump.At)}}}
	}
	if len(fields) > 1 && fields[1].Text != "" {
		jump.Target, jump.At = fields[1].Text, fields[1].At
	}
	p.script.Jumps = append(p.script.Jumps, jump)
	return branch{jump: &jump}
}

// readStops reads every part from this index on as a stop.
func (p *parser) readStops(from int) {
	count := len(p.parts) - from
	p.read = len(p.parts)
	p.steps = make([]step, 0, count)
	p.script.Stops = make([]*WrittenStop, 0, count)
	for i := from; i < len(p.parts); i = from + len(p.steps) {
		stop, fault := parseStop(p.parts[i], splitFields(p.version, p.parts[i]))
		if fault != nil {
			p.explain(i)
			continue
		}
		p.steps = append(p.steps, step{stop: stop})
		p.script.Stops = append(p.script.Stops, stop)
	}
}
