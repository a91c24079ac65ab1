package content

import (
	"strings"

	"schedlint/internal/check"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/model/usage"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

var TokenInLoadedFile = &check.Rule{
	ID:       "token-in-loaded-file",
	Severity: diag.Error,
	Summary:  "A file that a Load patch supplies holds a {{token}}.",
	Doc: "Content Patcher fills in tokens only in patches. A loaded file reaches the game as it is, braces and all, " +
		"so the name matches nothing, or the NPC says the token aloud. Load a file that holds just `{}`, and put the entries in an EditData patch.",
	Bad: `// in the loaded file` + "\n" + `"spring": "900 Town 40 66 2 {{ModId}}_read"`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Wren",` + "\n" +
		`  "Entries": { "spring": "900 Town 40 66 2 {{ModId}}_read" } }`,
	Run: func(p *check.Pass) {
		for _, npc := range p.Used.NPCs {
			for _, script := range npc.Scripts {
				for _, at := range rawTokens(script.Text.Value) {
					checkScriptToken(p, script, at)
				}
			}
		}
		checkLineTokens(p)
		checkAnimationTokens(p)
		for _, entry := range p.Used.Relevant().Entries {
			for _, at := range rawTokens(entry.Key) {
				checkKeyToken(p, entry, entry.Key[at.Start:at.End])
			}
		}
	},
}

// rawTokens finds the outermost tokens of a text. One that is never closed is just its opening braces.
func rawTokens(text string) []schedule.Range {
	var found []schedule.Range
	for from := 0; ; {
		start := strings.Index(text[from:], "{{")
		if start < 0 {
			return found
		}
		start += from
		end, depth := start+2, 1
		for ; depth > 0 && end < len(text); end++ {
			if strings.HasPrefix(text[end:], "{{") {
				depth, end = depth+1, end+1
			} else if strings.HasPrefix(text[end:], "}}") {
				depth, end = depth-1, end+1
			}
		}
		if depth > 0 {
			return append(found, schedule.Range{Start: start, End: start + 2})
		}
		found, from = append(found, schedule.Range{Start: start, End: end}), end
	}
}

// reportRawToken joins the tokens of one loaded file, since one change to its patch mends them all.
func reportRawToken(p *check.Pass, c check.Claim, write *merge.Write, holder, token string) {
	if write.Action == result.Load {
		c.Cause = c.Span.Path()
		p.Report(c.Say("%s holds the token %s, but tokens are not filled in inside a loaded file", holder, token).
			WithHelp("write the value itself, or move the entry to an EditData patch"))
		return
	}
	p.Report(c.Say("%s holds %s, which reaches the game as plain text", holder, token).
		WithHelp("write the value itself: what comes out of a token or translation is not searched for tokens again"))
}

func checkScriptToken(p *check.Pass, script *npcs.Script, at schedule.Range) {
	within := func(part schedule.Range) bool { return part.Start <= at.Start && at.Start < part.End }
	c := p.About(script, at)
	c = c.WithEffect("the game reads the braces as part of the script, so %s misses the stop or the whole day", c.NPC)
	if parsed := script.Parsed; parsed != nil {
		for _, jump := range parsed.Jumps {
			if within(jump.At) {
				c.Fault = script.NPC.Has(jump.Target).Not()
				c = c.WithEffect("the game finds no key of that name, so %s does not follow the script that was meant", c.NPC)
			}
		}
		for _, stop := range parsed.Stops {
			if within(stop.At) {
				c = aboutStopToken(p, p.AboutStop(script, stop, at).WithEffect("%s", c.Effect), stop, within)
			}
		}
		for _, unread := range parsed.Unread {
			if within(unread) {
				c.Idle = "the game never reads that part"
			}
		}
		if within(parsed.Command.FlagAt) {
			c = c.LowerTo(diag.Warning).WithEffect("the game looks for a mail flag with braces in its name, which no player has")
		}
	}
	reportRawToken(p, c, script.Author(script.Span(at)), c.ScheduleName(), script.Slice(at).Value)
}

// aboutStopToken words the effect by the field that holds the token. A name with braces works if its definition has them too.
func aboutStopToken(p *check.Pass, c check.Claim, stop *schedule.WrittenStop, within func(schedule.Range) bool) check.Claim {
	switch {
	case within(stop.Location.At):
		return c.WithEffect("the game finds no location of that name, so %s does not go there", c.NPC)
	case within(stop.Animation.At):
		c.Fault = p.World.Asset(merge.AnimationsAsset).Has(stop.Animation.Text).Not()
		c = c.WithEffect("the game finds no animation of that name, so %s just stands there", c.NPC)
	case stop.HasDialogue && within(stop.Dialogue.At):
		c.Fault = lacksLine(p, stop.Dialogue.Text)
		c = c.WithEffect("the game finds no line of that name, so %s says the path or nothing", c.NPC)
	default:
		c = c.LowerTo(diag.Warning)
	}
	if stop.Time == 0 {
		c.Idle = "a stop at time 0 has no animation or dialogue"
	}
	return c
}

func lacksLine(p *check.Pass, reference string) state.Guard {
	asset, key, ok := strings.Cut(reference, ":")
	if !ok {
		return state.Always
	}
	return p.World.Asset(asset).Has(key).Not()
}

// eachLoadedToken visits the tokens of a variant that comes from a loaded file.
func eachLoadedToken(variant *merge.Variant, visit func(token source.Text, at schedule.Range)) {
	if variant.Writes[0].Action != result.Load || variant.Gap != nil {
		return
	}
	for _, at := range rawTokens(variant.Text.Value) {
		visit(variant.Text.Slice(at.Start, at.End), at)
	}
}

func checkLineTokens(p *check.Pass) {
	// Finding a line's entry is the costly part, and few packs load a token.
	suspects := map[string]bool{}
	for _, entry := range p.Used.Relevant().Entries {
		for i := range entry.Variants {
			eachLoadedToken(&entry.Variants[i], func(source.Text, schedule.Range) { suspects[entry.Key] = true })
		}
	}
	for _, l := range p.Used.Lines() {
		name, key, _ := strings.Cut(l.Text.Value, ":")
		if !suspects[key] || p.World.Asset(name).Entry(key) == nil {
			continue
		}
		asset := p.World.Asset(name)
		entry, use := asset.Entry(key), p.AboutLine(l, l.Text)
		for i := range entry.Variants {
			variant := &entry.Variants[i]
			eachLoadedToken(variant, func(token source.Text, _ schedule.Range) {
				c := check.AboutWrite(asset, entry, variant.Writes[0])
				c.Span, c.NPC, c.Runs, c.Fault, c.Idle = token.Span(), use.NPC, use.Runs, variant.Guard, use.Idle
				reportRawToken(p, c.WithEffect("%s shows the token in place of its text", c.NPC), variant.Writes[0], c.NPC+"'s line "+check.Quote(key), token.Value)
			})
		}
	}
}

func checkAnimationTokens(p *check.Pass) {
	report := func(played *usage.Animation, about func(source.Span) check.Claim) {
		for _, at := range rawTokens(played.Variant.Text.Value) {
			token := played.Variant.Text.Slice(at.Start, at.End)
			c := about(token.Span()).WithEffect("the game logs an error at the stop, and shows the wrong frames or none")
			if word := played.Dialogue; word.At.Start <= at.Start && at.Start < word.At.End {
				c.Fault = lacksLine(p, word.Text)
				c = c.WithEffect("the game finds no line of that name, so the NPC says the path or nothing")
			}
			reportRawToken(p, c, played.Variant.Writes[0], "the animation "+check.Quote(c.Key), token.Value)
		}
	}
	asset, found := p.World.Asset(merge.AnimationsAsset), false
	for _, entry := range asset.Entries {
		for _, unplayed := range p.Used.AnimationsOf(entry.Key) {
			report(unplayed, func(at source.Span) check.Claim {
				c := check.AboutWrite(asset, entry, unplayed.Variant.Last())
				c.Span, c.Idle, found = at, "no schedule that we can see plays it", true
				return c
			})
		}
	}
	if found {
		p.Used.EachPlayedAnimation(func(script *npcs.Script, stop *schedule.WrittenStop, played *usage.Animation) {
			report(played, func(at source.Span) check.Claim { return p.AboutAnimation(script, stop, played, at) })
		})
	}
}

func checkKeyToken(p *check.Pass, entry usage.AssetEntry, token string) {
	for _, write := range entry.Writes {
		if write.Action == result.Load {
			c := check.AboutWrite(entry.Asset, entry.Entry, write).LowerTo(diag.Warning).
				WithEffect("the key keeps its braces, so only a name from another loaded file can match it")
			reportRawToken(p, c, write, "the key "+check.Quote(entry.Key)+" of "+entry.Asset.Name, token)
		}
	}
}
