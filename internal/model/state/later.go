package state

// changesInPlay reports whether a variable can change between two days of one sitting.
// Options, mods and the kind of farm cannot, and we do not know about the tokens of C# mods.
func (s *Space) changesInPlay(v *Variable) bool {
	if v.family != nil && v.family.Token == "FarmType" {
		return false
	}
	return v.Kind&(Progress|Opaque) != 0 || s.comesAndGoes(v)
}

func (s *Space) comesAndGoes(v *Variable) bool {
	return v == s.Season || v == s.Day || v == s.Weather || v.draw != ""
}

// After holds in the states that play can lead to from a state of g: on any date, and further on in the story.
func (s *Space) After(g Guard) Guard {
	g = g.And(tiesOf(g))
	for _, v := range g.Variables() {
		if !s.changesInPlay(v) {
			continue
		}
		soFar, after := Never, Never
		for value := range v.Values {
			soFar = soFar.Or(g.Given(Assignment{v: value}))
			after = after.Or(v.At(value).And(soFar))
		}
		if g = after; s.comesAndGoes(v) {
			g = soFar
		}
	}
	return g
}
