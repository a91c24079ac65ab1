package editor

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
)

// Completion is what may be typed at one place.
type Completion struct {
	// Replaces is the word that is there now.
	Replaces Range
	// Options are the likeliest first.
	Options []Option
	// Partial says that more typing may bring up more options.
	Partial bool
}

// Option is one thing that may be typed.
type Option struct {
	Kind  OptionKind
	Label string
	// Text is what goes into the file, with JSON's escapes.
	Text string
	// Detail says what it means, or when the game uses it.
	Detail string
}

// OptionKind is the sort of thing that an Option is.
type OptionKind int

// The sorts of Option.
const (
	Keyword OptionKind = iota
	Key
	Person
	Location
	Facing
	Animation
	Line
)

// A site is a place in a schedule where the author is typing.
type site struct {
	spot
	npc *npcs.NPC
	// pack holds the patch. It is nil in a loaded file, where tokens do not work, and where it is not known.
	pack *merge.Pack
	// holdsKeys is set in a block of whole entries, and not for a part of one.
	holdsKeys bool
}

// Complete lists what may be typed at an offset. The document need not be valid JSON.
func (m *Model) Complete(doc Document, offset int) Completion {
	s, ok := m.siteOf(doc, readOutline(doc.Text, offset).spot)
	switch {
	case ok && s.isKey && s.holdsKeys:
		return m.completeKey(s, doc.Text[s.start:offset])
	case !ok || s.isKey || !s.quoted:
		return Completion{}
	}
	word, before, ok := wordAround(doc.Text, Range{s.start, s.end}, offset)
	if !ok {
		return Completion{}
	}
	slots := slotsAfter(before)
	if npcs.IsReplacement(s.key) {
		// Such an entry is a stop without a time.
		slots = slotsAfter("610 "+before) & (locationSlot | facingSlot)
	}
	return m.completeWord(s, slots, word, unescape(doc.Text[word.Start:offset]))
}

// siteOf finds whose schedule a spot is in, if it is in one.
func (m *Model) siteOf(doc Document, at spot) (site, bool) {
	s, in := site{spot: at}, at.in
	var patch *block
	switch {
	case in == nil || in.isList:
		return s, false
	case in.parent.parent == nil:
		s.npc, s.holdsKeys = m.loaderOf(doc), true
		return s, s.npc != nil
	case in.isNamed("Entries"):
		patch, s.holdsKeys = in.parent, true
	case in.parent.isNamed("Fields"):
		patch = in.parent.parent
	case in.parent.isNamed("TextOperations") && strings.EqualFold(at.key, "Value"):
		patch = in.parent.parent
	default:
		return s, false
	}
	s.npc, s.pack = m.aimOf(doc, patch), m.packOf(doc)
	return s, s.npc != nil
}

func (m *Model) packOf(doc Document) *merge.Pack {
	for _, pack := range m.world.Packs {
		if slices.Contains(pack.Files(), doc.Checked) {
			return pack
		}
	}
	return nil
}

// loaderOf finds an NPC for whom a document is loaded as the schedule.
func (m *Model) loaderOf(doc Document) *npcs.NPC {
	pack := m.packOf(doc)
	for _, npc := range m.npcs {
		for _, load := range npc.Asset.Loads {
			if load.Pack != pack {
				continue
			}
			for _, file := range load.Files() {
				if name, found := pack.Find(file.Text.Value); found && strings.HasSuffix(doc.Checked.Path, "/"+name) {
					return npc
				}
			}
		}
	}
	return nil
}

// aimOf finds an NPC whose schedule a patch edits. Only a target with tokens needs the check to have seen the patch.
func (m *Model) aimOf(doc Document, patch *block) *npcs.NPC {
	targets := patch.text("Target")
	if !strings.Contains(targets, "{{") {
		for target := range strings.SplitSeq(targets, ",") {
			if name, ok := merge.InFolder(contentpatcher.AssetName(strings.TrimSpace(target)), merge.SchedulesFolder); ok {
				return m.cast.NPC(name)
			}
		}
		return nil
	}
	at := doc.checkedAt(patch.start + 1)
	for _, npc := range m.npcs {
		if slices.ContainsFunc(m.world.PatchesFor(npc.Asset.Name), func(p *merge.Patch) bool { return p.Span.Contains(at) }) {
			return npc
		}
	}
	return nil
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func option(kind OptionKind, label, detail string) Option {
	return Option{Kind: kind, Label: label, Text: escapes.Replace(label), Detail: detail}
}

var plainToken = pattern(`\{\{\s*(\w+)\s*\}\}`)

// spell gives a name as its definition has it, such as {{ModId}}_Shop, if that means the same at this site.
func (s site) spell(name string, definedBy *merge.Pack, written string) string {
	if s.pack == nil || s.pack != definedBy {
		return name
	}
	tokens := plainToken().FindAllStringSubmatch(written, -1)
	if len(tokens) == 0 || len(tokens) != strings.Count(written, "{{") || slices.ContainsFunc(tokens, func(t []string) bool { return !s.isConstant(t[1]) }) {
		return name
	}
	return written
}

// isConstant reports whether a token has one value all through the pack.
func (s site) isConstant(token string) bool {
	constant := strings.EqualFold(token, "ModId")
	for _, dynamic := range s.pack.DynamicTokens {
		if strings.EqualFold(dynamic.Name, token) {
			if constant || len(dynamic.When) > 0 {
				return false
			}
			constant = true
		}
	}
	return constant
}

func (s site) spellKey(entry *merge.Entry) string {
	first := entry.Writes[0]
	return s.spell(entry.Key, first.Pack(), unescape(first.Key.Content()))
}

func (s site) spellAsset(world *merge.World, asset *merge.Asset) string {
	for _, patch := range world.PatchesFor(asset.Name) {
		if spelled := s.spell(asset.Name, patch.Pack, patch.Target.Text.Value); spelled != asset.Name {
			return spelled
		}
	}
	return asset.Name
}
