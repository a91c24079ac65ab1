package editor

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/timeline"
	"schedlint/schedule"
)

// A name is a key of an asset: a schedule's key, a line, an animation or a location.
type name struct{ asset, key string }

func lineName(reference string) (name, bool) {
	asset, key, ok := strings.Cut(reference, ":")
	return name{contentpatcher.AssetName(asset), key}, ok
}

// isSame minds capitals as the game does.
func (m *Model) isSame(a, b name) bool {
	if !strings.EqualFold(a.key, b.key) || !strings.EqualFold(a.asset, b.asset) {
		return false
	}
	_, isSchedule := merge.InFolder(a.asset, merge.SchedulesFolder)
	return a.key == b.key || isSchedule && m.cast.Version != schedule.V15
}

// A use is a name within a script or an animation's entry.
type use struct {
	name
	text source.Text
	at   schedule.Range
}

func (u use) span() source.Span { return u.text.SpanOf(u.at.Start, u.at.End) }

func appendLine(uses []use, text source.Text, reference schedule.Word) []use {
	if line, ok := lineName(reference.Text); ok {
		return append(uses, use{line, text, reference.At})
	}
	return uses
}

func (m *Model) appendUses(uses []use, script *npcs.Script) []use {
	text := script.Text
	if script.Parsed == nil {
		if place, at, ok := schedule.ParseReplacement(m.cast.Version, text.Value); ok {
			uses = append(uses, use{name{merge.LocationsAsset, place.Location}, text, at})
		}
		return uses
	}
	for _, jump := range script.Parsed.Jumps {
		uses = append(uses, use{name{script.NPC.Asset.Name, jump.Target}, text, jump.At})
	}
	for _, stop := range script.Parsed.Stops {
		if word := stop.Location; word.Text != "" && !stop.Bed {
			uses = append(uses, use{name{merge.LocationsAsset, word.Text}, text, word.At})
		}
		if word := stop.Animation; word.Text != "" {
			uses = append(uses, use{name{merge.AnimationsAsset, word.Text}, text, word.At})
		}
		uses = appendLine(uses, text, stop.Dialogue)
	}
	return uses
}

func (m *Model) usesBy(npc *npcs.NPC) (uses []use) {
	for _, script := range m.scripts {
		if script.NPC == npc {
			uses = m.appendUses(uses, script)
		}
	}
	return uses
}

// eachUse goes through the scripts that pass a test, and through all animations.
func (m *Model) eachUse(wanted func(*npcs.Script) bool, visit func(use)) {
	var uses []use
	flush := func() {
		for _, u := range uses {
			visit(u)
		}
		uses = uses[:0]
	}
	for _, script := range m.scripts {
		if wanted(script) {
			uses = m.appendUses(uses, script)
			flush()
		}
	}
	for _, entry := range m.world.Asset(merge.AnimationsAsset).Entries {
		for _, animation := range timeline.Animations(m.cast, entry.Key) {
			uses = appendLine(uses, animation.Variant.Text, animation.Dialogue)
		}
	}
	flush()
}

// namesAt lists what is used or defined at a place. One text can stand for several names, through tokens.
func (m *Model) namesAt(at source.Span) []name {
	if at.IsZero() {
		return nil
	}
	var names []name
	m.eachUse(func(script *npcs.Script) bool { return mayHold(script, at) }, func(u use) {
		if u.span().Contains(at) && !slices.Contains(names, u.name) {
			names = append(names, u.name)
		}
	})
	for _, asset := range m.world.Merged() {
		if entry, _ := writeAt(asset, at); entry != nil {
			names = append(names, name{asset.Name, entry.Key})
		}
	}
	return names
}

// Definitions lists the places where packs write the key, line, animation or location at an offset.
func (m *Model) Definitions(doc Document, offset int) []source.Span {
	var spans []source.Span
	for _, wanted := range m.namesAt(doc.checkedAt(offset)) {
		if merge.IsPackFile(wanted.asset) {
			continue
		}
		for _, entry := range m.world.Asset(wanted.asset).Entries {
			if !m.isSame(wanted, name{wanted.asset, entry.Key}) {
				continue
			}
			for _, write := range entry.Writes {
				if len(write.Gives) > 0 {
					spans = append(spans, write.Key)
				}
			}
		}
	}
	return inOrder(spans)
}

// References lists the places where scripts and animations use the name at an offset.
func (m *Model) References(doc Document, offset int, withDefinitions bool) []source.Span {
	names := m.namesAt(doc.checkedAt(offset))
	if len(names) == 0 {
		return nil
	}
	var spans []source.Span
	m.eachUse(func(*npcs.Script) bool { return true }, func(u use) {
		if slices.ContainsFunc(names, func(wanted name) bool { return m.isSame(wanted, u.name) }) {
			spans = append(spans, u.span())
		}
	})
	if withDefinitions {
		spans = append(spans, m.Definitions(doc, offset)...)
	}
	return inOrder(spans)
}

// inOrder sorts places, and leaves out repeats and the game's own.
func inOrder(spans []source.Span) []source.Span {
	spans = slices.DeleteFunc(spans, source.Span.IsZero)
	slices.SortFunc(spans, source.Span.Compare)
	return slices.Compact(spans)
}
