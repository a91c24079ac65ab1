package script

import (
	"strings"

	"schedlint/internal/base/typo"
	"schedlint/internal/check"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

const stopForm = "a stop is: time, location, x, y, then an optional facing, animation and \"dialogue\""

var Syntax = &check.Rule{
	ID:       "script-syntax",
	Severity: diag.Error,
	Summary:  "The game cannot read a schedule script.",
	Doc: "One bad part costs the whole day: game 1.6 logs \"failed to parse master schedule\" and the NPC stays at home, " +
		"and game 1.5 crashes. A stop is `time location x y [facing] [animation] [\"dialogue\"]` or `time bed`, " +
		"and stops are joined by `/`. `GOTO`, `NOT` and `MAIL` are written in capitals, and `bed` in small letters.",
	Bad:  `"spring": "9:00 Town 40 66 2/2200 Bed"`,
	Good: `"spring": "900 Town 40 66 2/2200 bed"`,
	Run: func(p *check.Pass) {
		for _, script := range p.Used.Scripts {
			checkSyntax(p, script)
		}
		for _, npc := range p.Used.NPCs {
			for _, script := range npc.Overwritten() {
				checkSyntax(p, script)
			}
		}
	},
}

func checkSyntax(p *check.Pass, script *npcs.Script) {
	for _, fault := range script.Parsed.Faults {
		// An entry that no day uses may be a placeholder, stand in for a comment, or be a stray condition.
		if script.Unused && (fault.Kind == schedule.EmptyScript || usage.IsRemark(script.Entry.Key) || usage.IsTokenName(script.Entry.Key)) || script.HoldsRawToken(fault.Part) {
			continue
		}
		if script.Parsed.Command.Accidental && fault.Kind == schedule.NothingToResume {
			continue // accidental-command names the cause
		}
		atJoint := fault.Kind == schedule.NothingToResume || strings.TrimSpace(script.Text.Value[:fault.At.Start]) == "" && !usage.IsNumber(strings.SplitN(script.Text.Value, " ", 2)[0])
		if atJoint && extendsUnseenScript(p, script) {
			continue
		}
		c := p.About(script, fault.At)
		c.Runs = script.Fails()
		c = explainFault(c, script, fault).WithEffect("%s", p.LostDay(script.NPC.Name))
		p.Report(helpWithFalseSpace(c, script.Slice(fault.Part).Value))
	}
}

// extendsUnseenScript lists a script as unverified if it is only what a text operation adds to one that an unseen mod may have.
func extendsUnseenScript(p *check.Pass, script *npcs.Script) bool {
	first := script.Variant.Writes[0]
	if !first.Partial || script.NPC.Asset.LoadedBy(first.By.Patch) || !p.Mods.MayBeSupplied(first.By.Patch, script.Runs) {
		return false
	}
	c := check.AboutWrite(script.NPC.Asset, script.Entry, first)
	c.NPC = script.NPC.Name
	p.Unverified(c, diag.AbsentMod, c.NPC+" "+c.Key, c.ScheduleName()+" adds to a script that may come from another mod", "pass that mod with --with")
	return true
}

func explainFault(c check.Claim, script *npcs.Script, fault schedule.Fault) check.Claim {
	text := script.Slice(fault.At)
	word, part := check.Quote(text.Value), check.Quote(script.Slice(fault.Part).Value)
	switch fault.Kind {
	case schedule.EmptyScript:
		return c.Say("%s is empty", c.ScheduleName()).WithHelp("write at least one stop, or remove the key")
	case schedule.BadTime:
		return c.Say("%s has %s where a time should be", c.ScheduleName(), word).
			WithHelp("write times as plain numbers on a 24-hour clock, such as 900 or 1730, and a1730 to arrive by then")
	case schedule.MissingTime:
		return c.Say("%s has a stop with no time: %s", c.ScheduleName(), part).WithHelp("start the stop with its time, such as 900")
	case schedule.BadTile:
		if before, _, found := strings.Cut(text.Value, `"`); found && usage.IsNumber(before) {
			return c.Say("%s has no space before the dialogue in %s", c.ScheduleName(), word).WithHelp("put a space before the quote").
				WithFix(text.Slice(0, len(before)), before+" ")
		}
		return c.Say("%s has %s where a tile number should be", c.ScheduleName(), word).WithHelp(stopForm)
	case schedule.TooFewFields:
		return c.Say("%s has a stop without its tile: %s", c.ScheduleName(), part).WithHelp(stopForm)
	case schedule.MisplacedCommand:
		return c.Say("%s has %s in a place where the game expects a stop", c.ScheduleName(), word).
			WithHelp("a script has one command, at its start; only NOT and MAIL may be followed by a GOTO")
	case schedule.MiscasedCommand:
		return c.Say("%s has %s, which the game knows only in capitals", c.ScheduleName(), word).
			WithHelp("write %s", strings.ToUpper(text.Value)).WithFix(text, strings.ToUpper(text.Value))
	case schedule.MiscasedBed:
		return c.Say("%s has %s, which the game knows only in small letters", c.ScheduleName(), word).WithHelp("write bed").WithFix(text, "bed")
	case schedule.SlashInDialogue:
		c = c.Say("%s has a / inside its dialogue, which ends the stop there", c.ScheduleName()).
			WithHelp(`separate the folders with \\, as in \"Strings\\schedules\\%s:key\"`, c.NPC)
		if asset, key, found := strings.Cut(text.Value, ":"); found && !strings.Contains(key, "/") {
			return c.WithFix(text.Slice(0, len(asset)), strings.ReplaceAll(asset, "/", `\`))
		}
		return c
	case schedule.NothingToResume:
		return c.Say("%s has nothing to go on with after %s", c.ScheduleName(), part).
			WithHelp("write NOT friendship npc hearts/stops, or MAIL flag/GOTO without_it/GOTO with_it")
	case schedule.MissingArgument:
		return c.Say("%s lacks a word after %s", c.ScheduleName(), word).WithHelp("write GOTO key, MAIL flag, or NOT friendship npc hearts")
	case schedule.BadNot:
		return c.Say("%s has %s, but the only test that NOT knows is friendship", c.ScheduleName(), part).WithHelp("write NOT friendship npc hearts")
	}
	return c.Say("%s cannot be read at %s: %s", c.ScheduleName(), word, fault.Kind).WithHelp(stopForm)
}

var AccidentalCommand = &check.Rule{
	ID:       "accidental-command",
	Severity: diag.Error,
	Summary:  "A stop is taken for a command, because a name in it contains GOTO or MAIL.",
	Doc: "The game looks for the capital letters GOTO and MAIL anywhere in a script's first part, even inside a location, " +
		"animation or dialogue key. With GOTO the whole script is lost, and with MAIL the first stop. Rename the thing.",
	Bad:  `"Tue": "900 Town 40 66 2 \"Strings\\schedules\\Wren:MAILBOX\"/2200 bed"`,
	Good: `"Tue": "900 Town 40 66 2 \"Strings\\schedules\\Wren:mailbox\"/2200 bed"`,
	Run: func(p *check.Pass) {
		for _, script := range p.Used.Scripts {
			if command := script.Parsed.Command; command.Accidental {
				c := p.About(script, command.At)
				p.Report(c.Say("the first stop of %s contains %s, so the game takes it for a command", c.ScheduleName(), script.Slice(command.At).Value).
					WithEffect("%s never makes this stop", c.NPC).WithHelp("rename it so that the word is not in capitals"))
			}
		}
	},
}

var UnreadStops = &check.Rule{
	ID:       "unread-stops",
	Severity: diag.Error,
	Summary:  "Part of a script is never read.",
	Doc: "Nothing after a GOTO that is always taken is read, which is a warning. " +
		"Game 1.5 also passes over any script that has only one stop, and the NPC stays at home: an error.",
	Bad:  `"Tue": "GOTO spring/1800 Saloon 12 18 2"`,
	Good: `"Tue": "900 Town 40 66 2/1800 Saloon 12 18 2"`,
	Run: func(p *check.Pass) {
		for _, script := range p.Used.Scripts {
			if len(script.Parsed.Unread) == 0 || script.Parsed.Command.Accidental || script.Parsed.Command.Kind == schedule.NoCommand && extendsUnseenScript(p, script) {
				continue
			}
			c := p.About(script, script.Parsed.Unread[0])
			if script.Parsed.Command.Kind == schedule.NoCommand {
				p.Report(c.Say("%s has only one stop, which game 1.5 does not read", c.ScheduleName()).
					WithEffect("%s stays at home all day", c.NPC).WithHelp("add a second stop, such as /2200 bed"))
				continue
			}
			c = c.Say("%s goes on after its GOTO, where the game stops reading", c.ScheduleName()).LowerTo(diag.Warning).
				WithEffect("%s never makes these stops", c.NPC).WithHelp("move the stops into the script that GOTO names, or remove the GOTO")
			if len(script.Parsed.Command.Friends) > 0 && len(script.Parsed.Jumps) == 0 {
				c = c.Say("%s has a NOT friendship that is always met, so the game never reads on", c.ScheduleName()).WithHelp("ask for at least 1 heart")
			}
			at := script.Span(script.Parsed.Command.At)
			p.Report(c.Between(script.Author(at), at, "writes the GOTO"))
		}
	},
}

var UnknownFriend = &check.Rule{
	ID:       "unknown-friend",
	Severity: diag.Warning,
	Summary:  "NOT friendship names an NPC who does not exist, or hearts that are no number.",
	Doc:      "The game gives an unknown NPC 0 hearts and skips a pair whose hearts are not a whole number, so the test is never met. Names mind capital letters.",
	Bad:      `"11": "NOT friendship sam 6/900 Town 40 66 2"`,
	Good:     `"11": "NOT friendship Sam 6/900 Town 40 66 2"`,
	Run: func(p *check.Pass) {
		characters := p.World.Asset(merge.CharactersAsset)
		for _, script := range p.Used.Scripts {
			for _, friend := range script.Parsed.Command.Friends {
				name := schedule.Range{Start: friend.At.Start, End: friend.At.Start + len(friend.NPC)}
				c := p.About(script, name).WithEffect("the test is never met, so %s keeps this schedule at any number of hearts", script.NPC.Name)
				if !friend.Valid {
					c.Span = script.Span(friend.At)
					p.Report(c.Say("the hearts for %s in %s are not a whole number", friend.NPC, c.ScheduleName()).WithHelp("write NOT friendship npc hearts"))
				} else if characters.Has(friend.NPC) == state.Never && !script.HoldsRawToken(name) {
					c = c.Say("%s tests friendship with %s, who does not exist", c.ScheduleName(), check.Quote(friend.NPC)).WithHelp("use the NPC's key in Data/Characters")
					_, typo := typo.Nearest(friend.NPC, p.Cast.Characters())
					// Naming another mod's NPC is harmless without that mod, and needs no guard.
					if !typo {
						c = c.LowerTo(diag.Note)
					}
					p.ReportMissing(check.Need{Claim: c, Kind: "NPC", Setting: "keys", Name: friend.NPC, Written: script.Slice(name), In: characters, Known: p.Cast.Characters})
				}
			}
		}
	},
}
