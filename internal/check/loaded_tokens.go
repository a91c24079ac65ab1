package check

import (
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
	"schedlint/source"
)

var tokenInLoadedFile = &Rule{
	ID:       "token-in-loaded-file",
	Severity: diag.Error,
	Summary:  "A file that a Load patch supplies holds a {{token}}.",
	Doc: "Content Patcher fills in tokens only in patches. A loaded file reaches the game as it is, braces and all, " +
		"so the name matches nothing, or the NPC says the token aloud. Load a file that holds just `{}`, and put the entries in an EditData patch.",
	Bad: `// in the loaded file` + "\n" + `"spring": "900 Town 40 66 2 {{ModId}}_read"`,
	Good: `{ "Action": "EditData", "Target": "Characters/schedules/Wren",` + "\n" +
		`  "Entries": { "spring": "900 Town 40 66 2 {{ModId}}_read" } }`,
	Run: func(p *Pass) {
		for _, npc := range p.NPCs {
			for _, script := range npc.Scripts {
				for _, at := range rawTokens(script.Text.Value) {
					p.checkScriptToken(script, at)
				}
			}
		}
		p.checkLineTokens()
		p.checkAnimationTokens()
		for _, entry := range p.bearing().entries {
			for _, at := range rawTokens(entry.Key) {
				p.checkKeyToken(entry, entry.Key[at.Start:at.End])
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
func (p *Pass) reportRawToken(c Claim, write *merge.Write, holder, token string) {
	if write.Action == result.Load {
		c.Cause = c.Span.Path()
		p.Report(c.say("%s holds the token %s, but tokens are not filled in inside a loaded file", holder, token).
			help("write the value itself, or move the entry to an EditData patch"))
		return
	}
	p.Report(c.say("%s holds %s, which reaches the game as plain text", holder, token).
		help("write the value itself: what comes out of a token or translation is not searched for tokens again"))
}

func (p *Pass) checkScriptToken(script *npcs.Script, at schedule.Range) {
	within := func(part schedule.Range) bool { return part.Start <= at.Start && at.Start < part.End }
	c := p.about(script, at)
	c = c.effect("the game reads the braces as part of the script, so %s misses the stop or the whole day", c.NPC)
	if parsed := script.Parsed; parsed != nil {
		for _, jump := range parsed.Jumps {
			if within(jump.At) {
				c.Fault = script.NPC.Has(jump.Target).Not()
				c = c.effect("the game finds no key of that name, so %s does not follow the script that was meant", c.NPC)
			}
		}
		for _, stop := range parsed.Stops {
			if within(stop.At) {
				c = p.aboutStopToken(p.aboutStop(script, stop, at).effect("%s", c.Effect), stop, within)
			}
		}
		for _, unread := range parsed.Unread {
			if within(unread) {
				c.Idle = "the game never reads that part"
			}
		}
		if within(parsed.Command.FlagAt) {
			c = c.atMost(diag.Warning).effect("the game looks for a mail flag with braces in its name, which no player has")
		}
	}
	p.reportRawToken(c, script.Author(script.Span(at)), c.schedule(), slice(script, at).Value)
}

// aboutStopToken words the effect by the field that holds the token. A name with braces works if its definition has them too.
func (p *Pass) aboutStopToken(c Claim, stop *schedule.WrittenStop, within func(schedule.Range) bool) Claim {
	switch {
	case within(stop.Location.At):
		return c.effect("the game finds no location of that name, so %s does not go there", c.NPC)
	case within(stop.Animation.At):
		c.Fault = p.World.Asset(merge.AnimationsAsset).Has(stop.Animation.Text).Not()
		c = c.effect("the game finds no animation of that name, so %s just stands there", c.NPC)
	case stop.HasDialogue && within(stop.Dialogue.At):
		c.Fault = p.lacksLine(stop.Dialogue.Text)
		c = c.effect("the game finds no line of that name, so %s says the path or nothing", c.NPC)
	default:
		c = c.atMost(diag.Warning)
	}
	if stop.Time == 0 {
		c.Idle = "a stop at time 0 has no animation or dialogue"
	}
	return c
}

func (p *Pass) lacksLine(reference string) state.Guard {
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

func (p *Pass) checkLineTokens() {
	// Finding a line's entry is the costly part, and few packs load a token.
	suspects := map[string]bool{}
	for _, entry := range p.bearing().entries {
		for i := range entry.Variants {
			eachLoadedToken(&entry.Variants[i], func(source.Text, schedule.Range) { suspects[entry.Key] = true })
		}
	}
	for _, l := range p.lines() {
		name, key, _ := strings.Cut(l.text.Value, ":")
		if !suspects[key] || p.World.Asset(name).Entry(key) == nil {
			continue
		}
		asset := p.World.Asset(name)
		entry, use := asset.Entry(key), l.about(l.text)
		for i := range entry.Variants {
			variant := &entry.Variants[i]
			eachLoadedToken(variant, func(token source.Text, _ schedule.Range) {
				c := aboutWrite(asset, entry, variant.Writes[0])
				c.Span, c.NPC, c.Runs, c.Fault, c.Idle = token.Span(), use.NPC, use.Runs, variant.Guard, use.Idle
				p.reportRawToken(c.effect("%s shows the token in place of its text", c.NPC), variant.Writes[0], c.NPC+"'s line "+quote(key), token.Value)
			})
		}
	}
}

func (p *Pass) checkAnimationTokens() {
	report := func(played *animation, about func(source.Span) Claim) {
		for _, at := range rawTokens(played.variant.Text.Value) {
			token := played.variant.Text.Slice(at.Start, at.End)
			c := about(token.Span()).effect("the game logs an error at the stop, and shows the wrong frames or none")
			if word := played.Dialogue; word.At.Start <= at.Start && at.Start < word.At.End {
				c.Fault = p.lacksLine(word.Text)
				c = c.effect("the game finds no line of that name, so the NPC says the path or nothing")
			}
			p.reportRawToken(c, played.variant.Writes[0], "the animation "+quote(c.Key), token.Value)
		}
	}
	asset, found := p.World.Asset(merge.AnimationsAsset), false
	for _, entry := range asset.Entries {
		for _, unplayed := range p.animationsOf(entry.Key) {
			report(unplayed, func(at source.Span) Claim {
				c := aboutWrite(asset, entry, unplayed.variant.Last())
				c.Span, c.Idle, found = at, "no schedule that we can see plays it", true
				return c
			})
		}
	}
	if found {
		p.eachPlayedAnimation(func(script *npcs.Script, stop *schedule.WrittenStop, played *animation) {
			report(played, func(at source.Span) Claim { return p.aboutAnimation(script, stop, played, at) })
		})
	}
}

func (p *Pass) checkKeyToken(entry assetEntry, token string) {
	for _, write := range entry.Writes {
		if write.Action == result.Load {
			c := aboutWrite(entry.asset, entry.Entry, write).atMost(diag.Warning).
				effect("the key keeps its braces, so only a name from another loaded file can match it")
			p.reportRawToken(c, write, "the key "+quote(entry.Key)+" of "+entry.asset.Name, token)
		}
	}
}
