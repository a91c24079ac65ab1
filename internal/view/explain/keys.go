package explain

import (
	"fmt"
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/result"
	"schedlint/schedule"
)

func (e *explainer) listAttempts(tried []schedule.Attempt) {
	for _, attempt := range tried {
		next := Attempt{Key: attempt.Key, Verdict: Chosen}
		switch {
		case attempt.Unmet != nil:
			unmet := *attempt.Unmet
			unmet.Not = !unmet.Not
			next.Verdict, next.Why = NotDue, strings.Replace(unmet.String(), "the NPC", e.npc.Name, 1)
		case !attempt.Exists:
			next.Verdict, next.Why, next.Writes = Absent, "the schedule has no such key", e.writesOfAbsent(attempt.Key)
		}
		e.day.Tried = append(e.day.Tried, next)
	}
}

func (e *explainer) writesOfAbsent(key string) []Write {
	var writes []Write
	for _, entry := range e.npc.Spellings(key) {
		if !holds(entry.Present) {
			writes = append(writes, history(e.npc.Asset, entry)...)
		}
	}
	return append(writes, inactiveWrites(e.npc.Asset, key)...)
}

func (e *explainer) listScripts(visits []schedule.Visit) {
	var before *npcs.Script
	for _, visit := range visits {
		script := e.timeline.Script(visit.Key)
		next := Script{Key: visit.Key, Via: visit.Via, Writes: append(history(e.npc.Asset, script.Entry), inactiveWrites(e.npc.Asset, visit.Key)...)}
		if before != nil {
			next.Why, next.From = e.whyEntered(visit, before), spanIn(before, visit.At)
		}
		if visit.Via == schedule.MissingGoto {
			e.fault(MissingKey, next.From, "%s, so %s follows %s", next.Why, e.npc.Name, quote(visit.Key))
		}
		switch variant := script.Variant; {
		case variant.Hidden != nil:
			e.assume("the text of %s is the game's, and is not at hand: pass the game's folder with --game", quote(visit.Key))
		case variant.Gap != nil:
			e.assume("%s depends on {{%s}}, whose value is not known: give it with --set", quote(visit.Key), variant.Gap.Token)
		default:
			next.Text = &script.Text.Value
			e.listUnread(script)
		}
		e.day.Scripts, before = append(e.day.Scripts, next), script
	}
}

func (e *explainer) listUnread(script *npcs.Script) {
	switch parsed := script.Parsed; {
	case parsed == nil:
	case parsed.Command.Accidental:
		e.fault(UnreadText, script.Span(parsed.Command.At), "the first stop of %s contains %s, so the game takes it for a command",
			quote(script.Entry.Key), textIn(script, parsed.Command.At))
	case len(parsed.Unread) > 0 && parsed.Command.Kind != schedule.NoCommand:
		e.fault(UnreadText, script.Span(parsed.Unread[0]), "the game reads nothing after the GOTO in %s", quote(script.Entry.Key))
	}
}

// spanIn is where part of a script was written. It is zero where the text is not at hand.
func spanIn(script *npcs.Script, at schedule.Range) source.Span {
	if script == nil || at.End > len(script.Text.Value) {
		return source.Span{}
	}
	return script.Span(at)
}

func textIn(script *npcs.Script, at schedule.Range) string { return script.Text.Value[at.Start:at.End] }

func (e *explainer) whyEntered(visit schedule.Visit, before *npcs.Script) string {
	from := quote(before.Entry.Key)
	switch visit.Via {
	case schedule.MissingGoto:
		if visit.Wanted == "" {
			return "the GOTO in " + from + " names no key"
		}
		return fmt.Sprintf("the GOTO in %s names %s, which does not exist", from, quote(visit.Wanted))
	case schedule.MissingSeason:
		return fmt.Sprintf("%s says GOTO season, and there is no key %s", from, quote(visit.Wanted))
	case schedule.Friendship:
		if before.Parsed == nil {
			return "the NOT friendship test of " + from + " is met"
		}
		return fmt.Sprintf("%s says NOT friendship %s, and the player has that many hearts", from, textIn(before, visit.At))
	case schedule.Closed:
		return fmt.Sprintf("%s has a stop in %s, which is closed", from, visit.Wanted)
	case schedule.ConditionalGoto:
		if before.Parsed != nil && before.Parsed.Command.Kind == schedule.Mail {
			flag := schedule.Condition{Kind: schedule.HasMail, Name: before.Parsed.Command.Flag}
			flag.Not = !holds(e.npc.Holds(flag))
			return fmt.Sprintf("%s says GOTO when %s", from, flag)
		}
	}
	return from + " says GOTO"
}

func (e *explainer) listClashes() {
	if e.npc.Cast.Version == schedule.V15 {
		return
	}
	for _, entry := range e.npc.Asset.Entries {
		twins := slices.DeleteFunc(slices.Clone(e.npc.Spellings(entry.Key)), func(twin *merge.Entry) bool { return !holds(twin.Present) })
		if slices.Index(twins, entry) > 0 {
			e.fault(KeysClash, entry.Variants[0].Writes[0].Key, "the keys %s and %s differ only by capitals, so every key must now be spelled exactly",
				quote(twins[0].Key), quote(entry.Key))
		}
	}
}

func (e *explainer) explainFailure(failure *schedule.Failure) {
	script := e.timeline.Script(failure.Key)
	e.fault(DayLost, spanIn(script, failure.At), "%s", e.failureWords(failure, script))
}

func (e *explainer) failureWords(failure *schedule.Failure, script *npcs.Script) string {
	key, wanted := quote(failure.Key), quote(failure.Wanted)
	switch failure.Kind {
	case schedule.Syntax:
		if part := textIn(script, failure.Fault.Part); part != "" {
			return fmt.Sprintf("the game cannot read %s in %s: %s", quote(part), key, failure.Fault.Kind)
		}
		return fmt.Sprintf("the game cannot read %s: %s", key, failure.Fault.Kind)
	case schedule.MissingKey:
		if failure.Cause != "" {
			return fmt.Sprintf("%s falls back to %s for want of %s, and that key does not exist", key, wanted, quote(failure.Cause))
		}
		return fmt.Sprintf("%s leads to %s, which does not exist", key, wanted)
	case schedule.Loop:
		if failure.Cause != "" {
			return fmt.Sprintf("%s falls back to %s for want of %s, which makes a loop", key, wanted, quote(failure.Cause))
		}
		return fmt.Sprintf("%s leads back to %s, which makes a loop", key, wanted)
	case schedule.BadReplacement:
		return fmt.Sprintf("%s is closed, and %s is not a location, x, y and facing", failure.Wanted, key)
	case schedule.MissingRequiredKey:
		return fmt.Sprintf("game 1.5 needs the key %s today, and it does not exist", wanted)
	case schedule.LonePart:
		return fmt.Sprintf("%s has only one part, which game 1.5 does not read", key)
	}
	stop := failure.Stop
	at := fmt.Sprintf("the %s stop of %s", stop.Written.TimeWord.Text, key)
	switch failure.Kind {
	case schedule.DuplicateTime:
		return fmt.Sprintf("%s sets off at %d, and so does an earlier one", at, stop.Time)
	case schedule.MissingLocation:
		return fmt.Sprintf("%s is in %s, a location that does not exist", at, wanted)
	case schedule.FromOrigin:
		return fmt.Sprintf("the walk to %s starts at %s, and no walk can start at tile 0 0", at, tile(stop.From))
	case schedule.NoPath:
		return fmt.Sprintf("%s has an arrival time, but no path leads from %s to %s", at, tile(stop.From), tile(stop.Place))
	}
	return fmt.Sprintf("the route from %s to %s, for %s, needs a warp that the game cannot find", stop.From.Location, stop.Place.Location, at)
}

// history lists what was written to a key, in the order applied.
func history(asset *merge.Asset, entry *merge.Entry) []Write {
	var writes []Write
	for _, write := range entry.Writes {
		if !holds(write.Guard) {
			continue
		}
		next := Write{Action: write.Action, Span: write.Key, Value: write.Value.Value, Fate: Overwritten}
		if write.By != nil {
			next.Pack, next.When = write.By.Pack.ID, conditions(write.By.Patch, source.Span{})
		}
		for _, lost := range write.Shadowed {
			shadowed := next
			shadowed.Span, shadowed.Value = lost.Key.Span(), lost.Value.Value
			writes = append(writes, shadowed)
		}
		if holds(write.Survives) {
			if next.Fate = Won; write.Partial && slices.ContainsFunc(writes, func(w Write) bool { return w.Fate == Won && w.Action != result.Delete }) {
				next.Fate = Amends
			}
		}
		writes = append(writes, next)
	}
	// A Load drops every key that its file lacks.
	if !slices.ContainsFunc(writes, func(w Write) bool { return w.Fate == Won }) {
		for _, load := range asset.Loads {
			if holds(load.Wins) {
				writes = append(writes, Write{
					Pack: load.Pack.ID, Action: result.Delete, Span: load.FromFile.Text.Span(), When: conditions(load.Patch, source.Span{}), Fate: Won,
				})
			}
		}
	}
	return writes
}

// inactiveWrites lists the edits that would set a key if their conditions held.
func inactiveWrites(asset *merge.Asset, key string) []Write {
	var writes []Write
	for _, edit := range asset.Edits {
		if holds(edit.Guard) || edit.Blocker.IsZero() {
			continue
		}
		for _, member := range edit.Body.Data.Entries {
			if !strings.EqualFold(member.Key.Text.Value, key) {
				continue
			}
			next := Write{
				Pack: edit.Pack.ID, Action: result.Edit, Span: member.Key.Text.Span(), When: conditions(edit.Patch, edit.Blocker),
				Value: member.Value.Text.Text.Value, Fate: Inactive,
			}
			if member.Value.Kind == source.Null {
				next.Action = result.Delete
			}
			writes = append(writes, next)
		}
	}
	return writes
}

// conditions shows a patch's When as written, or only the condition at one place.
func conditions(patch *merge.Patch, only source.Span) string {
	var written []string
	for _, condition := range patch.Conditions() {
		if only.IsZero() || condition.Key.Span() == only {
			written = append(written, quote(condition.Key.Value)+": "+quote(condition.Value.Text.Value))
		}
	}
	return strings.Join(written, ", ")
}
