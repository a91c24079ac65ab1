package timeline

import (
	"slices"
	"strings"

	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/schedule"
)

// Animation is one value of an entry of Data/animationDescriptions, taken apart.
type Animation struct {
	schedule.Animation
	Entry   *merge.Entry
	Variant *merge.Variant
}

// AnimationName is the animation that a stop plays if it exists. For a bed stop that names none, it is the NPC's sleep.
func AnimationName(npc *npcs.NPC, stop *schedule.WrittenStop) string {
	if stop.Bed && stop.Animation == (schedule.Word{}) {
		return strings.ToLower(npc.Name) + "_sleep"
	}
	return stop.Animation.Text
}

// Animations gives an animation's values over all states, where their text is at hand.
// One that the game handles itself has none.
func Animations(cast *npcs.Cast, name string) []*Animation {
	entry := cast.World.Asset(merge.AnimationsAsset).Entry(name)
	if builtin, _ := schedule.BuiltinAnimation(name); entry == nil || builtin {
		return nil
	}
	var parsed []*Animation
	for i := range entry.Variants {
		if animation := parseAnimation(cast, entry, &entry.Variants[i]); animation != nil {
			parsed = append(parsed, animation)
		}
	}
	return parsed
}

func parseAnimation(cast *npcs.Cast, entry *merge.Entry, variant *merge.Variant) *Animation {
	if variant.Hidden != nil || variant.Gap != nil {
		return nil
	}
	return &Animation{schedule.ParseAnimation(cast.Version, variant.Text.Value), entry, variant}
}

// Reference is the line that the animation puts in place of a stop's own. It is empty if there is none.
func (a *Animation) Reference() source.Text {
	return a.Variant.Text.Slice(a.Dialogue.At.Start, a.Dialogue.At.End)
}

// Act is what the NPC does and says at a stop.
type Act struct {
	// Animation is nil unless the stop plays an entry whose text is at hand.
	Animation *Animation
	// Faults are the animation's.
	Faults []Fault
	// Line is nil where neither the stop nor its animation offers one.
	Line *Line
	// Read lists the assets that were looked in.
	Read []*merge.Asset
}

// Act looks up a stop's animation and line.
func (t *Timeline) Act(stop *schedule.Stop) Act {
	act := t.actWithoutText(stop)
	if line := act.Line; line != nil && line.Outcome == Said {
		texts := line.Variant.Texts()
		if i := slices.IndexFunc(texts, func(text merge.Expansion) bool { return t.in.Holds(text.Guard) }); i >= 0 {
			line.Text = texts[i].String()
		}
	}
	return act
}

func (t *Timeline) actWithoutText(stop *schedule.Stop) Act {
	script := t.Last()
	act := t.animate(stop.Animation, script.Span(stop.Written.Animation.At))
	if played := act.Animation; played != nil && played.Dialogue.Text != "" {
		act.Line = t.line(played.Dialogue.Text, played.Reference().Span())
	} else if stop.HasDialogue {
		act.Line = t.line(stop.Dialogue, script.Span(stop.Written.Dialogue.At))
	}
	if act.Line != nil && act.Line.Asset != nil {
		act.Read = append(act.Read, act.Line.Asset)
	}
	return act
}

func (t *Timeline) animate(name string, at source.Span) (act Act) {
	builtin, err := schedule.BuiltinAnimation(name)
	if err != nil {
		act.Faults = []Fault{{Kind: MalformedAnimation, At: at, Reason: err.Error(), InName: true}}
	}
	if name == "" || builtin {
		return act
	}
	asset := t.NPC.Cast.World.Asset(merge.AnimationsAsset)
	act.Read = []*merge.Asset{asset}
	variant := t.valueOf(asset, name)
	if variant == nil {
		act.Faults = []Fault{{Kind: MissingAnimation, At: at}}
		return act
	}
	if t.parsed[variant] == nil {
		t.parsed[variant] = parseAnimation(t.NPC.Cast, asset.Entry(name), variant)
	}
	if act.Animation = t.parsed[variant]; act.Animation != nil {
		for _, fault := range act.Animation.Faults {
			act.Faults = append(act.Faults, Fault{Kind: MalformedAnimation, At: variant.Text.SpanOf(fault.At.Start, fault.At.End), Reason: fault.Message})
		}
	}
	return act
}

// valueOf is a key's value in the state, or nil.
func (t *Timeline) valueOf(asset *merge.Asset, key string) *merge.Variant {
	if entry := asset.Entry(key); entry != nil {
		for i := range entry.Variants {
			if t.in.Holds(entry.Variants[i].Guard) {
				return &entry.Variants[i]
			}
		}
	}
	return nil
}
