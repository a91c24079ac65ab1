package timeline

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/schedule"
)

// Line is what happens when the player talks to the NPC at a stop.
type Line struct {
	// Reference is the asset and key as written, in the stop or in its animation. At is where.
	Reference string
	At        source.Span
	Outcome   LineOutcome
	// Asset and Key are set from NoAsset on.
	Asset *merge.Asset
	Key   string
	// Variant is the value that the game finds, from BaseText on. Text is its words, for Said.
	Variant *merge.Variant
	Text    string
}

// LineOutcome is what comes of a reference.
type LineOutcome int

// What comes of a reference, in the order in which the game finds out.
const (
	Silent          LineOutcome = iota // the NPC does not respond
	NotAfterDivorce                    // a former spouse gets no line
	OnlyForSpouse                      // the reference contains "marriage", and the player is not the spouse
	NotAReference                      // it has no colon
	InPackFile                         // it names a pack's file, which we do not read
	NoAsset                            // nothing loads the asset
	OnlyInEnglish                      // a translation of the asset lacks the key, so the game tries English
	NoKey                              // the NPC says the reference itself
	BaseText                           // the game's own line, whose words are not at hand
	Said                               // the NPC says Text
)

// IsSilent reports whether a reference is the word that keeps an NPC from responding.
func IsSilent(reference string) bool { return strings.EqualFold(reference, "silent") }

// Offered holds where the game offers a reference to a player who is not divorced from the NPC.
func Offered(npc *npcs.NPC, reference string) state.Guard {
	if strings.Contains(reference, "marriage") {
		return npc.Cast.World.Space.Married(npc.Name)
	}
	return state.Always
}

// A form is a key that the game takes for a line, and the states in which it is there and fits.
type form struct {
	key   string
	guard state.Guard
}

// forms lists the keys that can stand for a line, best first: one for the relationship, then one for a desktop.
func forms(npc *npcs.NPC, asset *merge.Asset, key string) (found []form) {
	add := func(key string, fits func() state.Guard) {
		for _, spelled := range []string{key + ".desktop", key} {
			if has := asset.Has(spelled); has != state.Never {
				found = append(found, form{spelled, has.And(fits())})
			}
		}
	}
	if npc.Cast.Version == schedule.V15 {
		add(key, func() state.Guard { return asset.Has(key) })
		return found
	}
	for _, status := range []string{"Friendly", "Dating", "Engaged", "Married"} {
		add(key+"_"+status, func() state.Guard { return hasStatus(npc, status) })
	}
	add(key, func() state.Guard { return state.Always })
	return found
}

func hasStatus(npc *npcs.NPC, status string) state.Guard {
	names, guards := npc.Cast.World.Space.Relationships(npc.Name)
	has := guards[slices.Index(names, status)]
	if status == "Friendly" {
		// Talking to an NPC is meeting them.
		has = has.Or(guards[slices.Index(names, "Unmet")])
	}
	return has
}

// HasLine holds where the game finds a text for a key, at some time of day.
func HasLine(npc *npcs.NPC, asset *merge.Asset, key string) state.Guard {
	present := asset.Has(key)
	if present == state.Always {
		return present
	}
	for _, form := range forms(npc, asset, key) {
		present = present.Or(form.guard)
	}
	// The game falls back to the English asset, which patches for one translation leave alone.
	if slices.ContainsFunc(slices.Concat(asset.Loads, asset.Edits), isForOneLanguage) {
		present = present.Or(present.Given(state.Assignment{npc.Cast.World.Space.Language(): 0}))
	}
	return present.ForSome(state.Moment)
}

func isForOneLanguage(patch *merge.Application) bool { return patch.Body.TargetLocale != nil }

func (t *Timeline) line(reference string, at source.Span) *Line {
	line := &Line{Reference: reference, At: at}
	line.Outcome = t.lookUp(line)
	return line
}

// lookUp finds a line's text as the game does.
func (t *Timeline) lookUp(line *Line) LineOutcome {
	holds, world := t.in.Holds, t.NPC.Cast.World
	name, key, hasColon := strings.Cut(line.Reference, ":")
	switch {
	case IsSilent(line.Reference):
		return Silent
	case holds(world.Space.Divorced(t.NPC.Name)):
		return NotAfterDivorce
	case !holds(Offered(t.NPC, line.Reference)):
		return OnlyForSpouse
	case !hasColon:
		return NotAReference
	case merge.IsPackFile(name):
		return InPackFile
	}
	if line.Asset, line.Key = world.Asset(name), key; !holds(line.Asset.Exists) {
		return NoAsset
	}
	for _, form := range forms(t.NPC, line.Asset, key) {
		if line.Variant == nil && holds(form.guard) {
			line.Variant = t.valueOf(line.Asset, form.key)
		}
	}
	isTranslation := func(load *merge.Application) bool { return isForOneLanguage(load) && holds(load.Wins) }
	switch {
	case line.Variant == nil && slices.ContainsFunc(line.Asset.Loads, isTranslation):
		return OnlyInEnglish
	case line.Variant == nil:
		return NoKey
	case line.Variant.Hidden != nil:
		return BaseText
	}
	return Said
}

// LacksTranslation reports whether the words use an i18n key that their pack does not have.
func (l *Line) LacksTranslation() bool { return strings.Contains(l.Text, "(no translation:") }
