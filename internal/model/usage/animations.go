package usage

import (
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/timeline"
	"schedlint/schedule"
)

// Animation is one value of an entry of Data/animationDescriptions.
type Animation = timeline.Animation

// AnimationsOf is timeline.Animations, worked out once for each name.
func (u *Usage) AnimationsOf(name string) []*Animation {
	parsed, done := u.animations[name]
	if !done {
		parsed = timeline.Animations(u.Cast, name)
		u.animations[name] = parsed
	}
	return parsed
}

// EachPlayedAnimation visits each animation entry with each stop that plays it, the sleep of a bed stop included.
func (u *Usage) EachPlayedAnimation(visit func(script *npcs.Script, stop *schedule.WrittenStop, played *Animation)) {
	u.EachStop(func(script *npcs.Script, stop *schedule.WrittenStop) {
		name := timeline.AnimationName(script.NPC, stop)
		if name == "" || stop.Time == 0 {
			return
		}
		for _, played := range u.AnimationsOf(name) {
			visit(script, stop, played)
		}
	})
}
