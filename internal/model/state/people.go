package state

import (
	"fmt"
	"slices"
	"strings"
)

// MaxHearts is the most hearts that a player can have with an NPC.
const MaxHearts = 14

// A roommate is a relationship of its own here, though the Relationship token calls it Married.
var relationships = []string{"Unmet", "Friendly", "Dating", "Engaged", "Married", "Divorced", "Roommate"}

const (
	unmet = iota
	friendly
	dating
	engaged
	married
	divorced
	roommate
)

// Hearts is the player's hearts with an NPC.
func (s *Space) Hearts(npc string) *Variable {
	s.addPerson(npc)
	return s.byName[pinKey("Hearts:"+npc)]
}

func (s *Space) relationship(npc string) *Variable {
	s.addPerson(npc)
	return s.byName[pinKey("Relationship:"+npc)]
}

// Relationships lists the values of the Relationship token for an NPC, with the states in which each holds.
func (s *Space) Relationships(npc string) (names []string, guards []Guard) {
	for i, name := range relationships[:roommate] {
		guard := s.relationship(npc).At(i)
		if i == married {
			guard = s.Married(npc)
		}
		names, guards = append(names, name), append(guards, guard)
	}
	return names, guards
}

// Married holds where the NPC is a spouse or a roommate.
func (s *Space) Married(npc string) Guard { return s.relationship(npc).Is("Married", "Roommate") }

// Engaged holds from the proposal to the wedding. The game still uses the NPC's unmarried keys then.
func (s *Space) Engaged(npc string) Guard { return s.relationship(npc).At(engaged) }

// OnlyWhileEngaged reports whether text that is also in use at other times has its fault only during an engagement to an NPC.
func (s *Space) OnlyWhileEngaged(npc string, runs, fault Guard) bool {
	v := s.byName[pinKey("Relationship:"+npc)]
	return v != nil && runs.And(fault).Implies(v.At(engaged)) && !runs.Implies(v.At(engaged))
}

// Spouse holds where the Spouse token names the NPC: from the proposal on, and never for a roommate.
func (s *Space) Spouse(npc string) Guard {
	v := s.relationship(npc)
	v.askedAsSpouse = true
	v.notSpouse.remove()
	v.notSpouse = nil
	return v.asSpouse()
}

// Krobus can only be a roommate. While he waits to move in he counts as engaged, but is no spouse.
const krobus = "Krobus"

func (v *Variable) isSpouse(value int) bool {
	return value == married || value == engaged && !strings.EqualFold(v.item, krobus)
}

func (v *Variable) asSpouse() Guard { return v.Where(v.isSpouse) }

const anySpouse = "HasValue:{{Spouse}}"

// AnySpouse holds where the player has a spouse, who may be someone that nothing else asks about.
func (s *Space) AnySpouse() Guard {
	if s.anySpouse == nil {
		initial := slices.ContainsFunc(s.variables, func(v *Variable) bool { return v.isRelationship() && v.isSpouse(v.initial) })
		s.anySpouse = s.Choice(anySpouse, Progress, booleans, fmt.Sprint(initial))
		s.anySpouse.phrase = func(values []int) string { return []string{"unmarried", "married"}[values[0]] }
		for _, v := range s.variables {
			s.tieToAnySpouse(v)
		}
	}
	return s.anySpouse.Is("true")
}

func (s *Space) tieToAnySpouse(v *Variable) {
	if s.anySpouse != nil && v.isRelationship() {
		addTie(v.asSpouse().Not().Or(s.anySpouse.Is("true")), v, s.anySpouse)
	}
}

// Divorced holds where the NPC is a former spouse.
func (s *Space) Divorced(npc string) Guard { return s.relationship(npc).At(divorced) }

// WithoutRomance holds where the player is no more than a friend of each undatable NPC whom a guard asks about.
// It skips one who can be a roommate, since moving in counts as engagement and marriage.
func WithoutRomance(g Guard, undatable func(npc string) bool) Guard {
	friends := Always
	for _, v := range slices.Backward(g.Variables()) {
		if v.isRelationship() && v.notRoommate != nil && undatable(v.item) {
			friends = v.At(unmet).Or(v.At(friendly)).And(friends)
		}
	}
	return friends
}

// oneSpouseAtMost holds where the player is engaged or married to at most one of the NPCs that a guard asks about.
func oneSpouseAtMost(g Guard) Guard {
	none, allowed := Always, Always
	for _, v := range slices.Backward(g.Variables()) {
		if v.isRelationship() {
			single := v.Is("Engaged", "Married", "Roommate").Not()
			none, allowed = single.And(none), single.And(allowed).Or(none)
		}
	}
	return allowed
}

// notEngaged holds where the player is engaged to none of the NPCs that a guard asks about.
func notEngaged(g Guard) Guard {
	none := Always
	for _, v := range slices.Backward(g.Variables()) {
		if v.isRelationship() {
			none = v.At(engaged).Not().And(none)
		}
	}
	return none
}

// Person is the NPC whose hearts or relationship the variable stands for, if it does.
func (v *Variable) Person() (npc string, ok bool) {
	if v.isRelationship() {
		return v.item, true
	}
	return strings.CutPrefix(v.Name, "Hearts:")
}

func (v *Variable) isRelationship() bool { return v.item != "" && v.family == nil }

// Roommate holds where the NPC is a roommate. Asking is what makes it possible: otherwise a line
// written for a spouse would seem to be missing for a roommate. For the same reason, an NPC
// who is only ever asked about as a roommate cannot be a spouse.
func (s *Space) Roommate(npc string) Guard {
	v := s.relationship(npc)
	if _, pinned := s.Pinned("Roommate"); !pinned && v.notRoommate != nil {
		v.notRoommate.remove()
		if v.notRoommate = nil; !v.askedAsSpouse {
			v.notSpouse = v.forbid(v.At(married))
		}
	}
	return v.At(roommate)
}

// Partners lists the NPCs that the pins make spouses, or roommates, and whether that is all of them.
func (s *Space) Partners(roommates bool) (names []string, complete bool) {
	token := "Spouse"
	if roommates {
		token = "Roommate"
	}
	text, pinned := s.Pinned(token)
	names = splitList(text)
	for key, p := range s.pins {
		isSpouse := p.value == "Married" || p.value == "Engaged" && key != pinKey("Relationship:"+krobus)
		if strings.HasPrefix(key, "relationship:") && isSpouse && !roommates {
			_, npc, _ := strings.Cut(p.name, ":")
			names = append(names, strings.TrimSpace(npc))
		}
	}
	if some, _ := s.Pinned(anySpouse); strings.EqualFold(some, "true") && len(names) == 0 && !roommates {
		names = []string{"someone"}
	}
	slices.Sort(names)
	return slices.Compact(names), pinned || s.options.OneState
}

// addPerson makes an NPC's two variables side by side, since guards often use both.
func (s *Space) addPerson(npc string) {
	if s.byName[pinKey("Hearts:"+npc)] != nil {
		return
	}
	hearts := s.Choice("Hearts:"+npc, Progress, numbers(0, MaxHearts), "0")
	hearts.quiet = true
	hearts.phrase = func(values []int) string { return fmt.Sprintf("at %s hearts with %s", ranges(hearts, values), npc) }

	status, pinned := s.Pinned("Relationship:" + npc)
	spouses, spousesPinned := s.Pinned("Spouse")
	roommates, _ := s.Pinned("Roommate")
	switch {
	case indexFold(splitList(roommates), npc) >= 0:
		status, pinned = relationships[roommate], true
	case indexFold(splitList(spouses), npc) >= 0 && status != relationships[engaged]:
		status, pinned = relationships[married], true
	case !pinned && hearts.initial > 0:
		status = relationships[friendly]
	case !pinned:
		status = relationships[unmet]
	}
	v := s.add("Relationship:"+npc, Progress, relationships, status, pinned)
	v.quiet, v.item = true, npc
	v.phrase = func(values []int) string { return relationshipPhrase(npc, values) }
	addTie(v.At(unmet).Not().Or(hearts.At(0)), v, hearts)
	s.tieToAnySpouse(v)
	// Naming the spouse says that nobody else is one.
	isKrobus := strings.EqualFold(npc, krobus)
	if spousesPinned || isKrobus {
		v.forbid(v.asSpouse())
	}
	if !isKrobus {
		v.notRoommate = v.forbid(v.At(roommate))
	}
}

// forbid rules out some values of a variable that is not pinned.
func (v *Variable) forbid(values Guard) *tie {
	if v.pinned {
		return nil
	}
	return (&tie{guard: values.Not(), variables: []*Variable{v}, alone: true}).addTo(v)
}

func relationshipPhrase(npc string, values []int) string {
	if values[0] == engaged && slices.Contains(values, married) {
		return "engaged or married to " + npc
	}
	words := []string{"before meeting", "after meeting", "dating", "engaged to", "married to", "divorced from", "living with"}
	return words[values[0]] + " " + npc
}
