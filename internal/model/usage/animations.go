package usage

import (
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/schedule"
)

// An Animation is one parsed variant of an entry of Data/animationDescriptions.
type Animation struct {
	schedule.Animation
	Entry   *merge.Entry
	Variant *merge.Variant
}

// AnimationsOf parses the variants of an animation whose text is at hand.
func (u *Usage) AnimationsOf(name string) []*Animation {
	entry := u.World.Asset(merge.AnimationsAsset).Entry(name)
	if builtin, _ := schedule.BuiltinAnimation(name); entry == nil || builtin {
		return nil
	}
	var parsed []*Animation
	for i := range entry.Variants {
		variant := &entry.Variants[i]
		if variant.Hidden != nil || variant.Gap != nil {
			continue
		}
		if u.animations[variant] == nil {
			u.animations[variant] = &Animation{schedule.ParseAnimation(u.Cast.Version, variant.Text.Value), entry, variant}
		}
		parsed = append(parsed, u.animations[variant])
	}
	return parsed
}

// EachPlayedAnimation visits each animation entry with each stop that plays it, the sleep of a bed stop included.
func (u *Usage) EachPlayedAnimation(visit func(script *npcs.Script, stop *schedule.WrittenStop, played *Animation)) {
	u.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		name := stop.Animation.Text
		if name == "" && stop.Bed {
			name = strings.ToLower(script.NPC.Name) + "_sleep"
		}
		if name == "" || stop.Time == 0 {
			return
		}
		for _, played := range u.AnimationsOf(name) {
			visit(script, stop, played)
		}
	})
}
