// Package check weighs what the rules claim, and turns it into findings: one for each cause.
// The rules themselves are in the packages below internal/rules.
package check

import (
	"reflect"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/festivals"
	"schedlint/internal/model/gamemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/mods"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/usage"
)

// Input is what to check.
type Input struct {
	merge.Input
	Supplied mods.Supplied
	// NPCs narrows the check to what concerns them. With none, it is for everyone.
	NPCs []string
	// Release says that these files go to players as they are, so that no image may be left out.
	Release bool
}

// Pass is one check, as a rule sees it: the facts of the model, and a place for claims.
type Pass struct {
	World     *merge.World
	Cast      *npcs.Cast
	Maps      *gamemap.Maps
	Festivals *festivals.Festivals
	Mods      *mods.Relations
	Used      *usage.Usage
	Supplied  mods.Supplied

	// Focus says whom the report is for. A rule may skip its work for others.
	Focus *npcs.Focus
	// Err is set if an NPC of the input is unknown. No rule has then run.
	Err error

	// Rules are those applied.
	Rules []*Rule

	// Each of these pays for one kind of work, which is left undone once it is spent.
	findingWork, nameWork *budget.Allowance

	rule, combination, artLeftOut *Rule
	release                       bool
	shared                        map[reflect.Type]any
	ledger
}

// Run merges the packs, and applies some rules in order.
func Run(in Input, rules []*Rule) *Pass {
	w := merge.New(in.Input)
	w.MergeAll()
	cast := npcs.New(w)
	p := &Pass{
		World: w, Cast: cast, Maps: gamemap.New(cast), Mods: mods.New(cast), Supplied: in.Supplied, release: in.Release,
		shared: map[reflect.Type]any{},
	}
	if p.Focus, p.Err = cast.Focus(in.NPCs); p.Err != nil {
		return p
	}
	waitForTranslations := w.ReadTranslationsAhead()
	defer p.Maps.Prefetch()()
	p.Used = usage.New(cast, in.Supplied)
	waitForTranslations()
	p.Festivals = festivals.New(cast, p.Maps)
	p.Festivals.ReadMapsAhead()
	p.Apply(rules)
	p.listUnread()
	return p
}

// Apply runs rules in order, in place of any that ran before.
func (p *Pass) Apply(rules []*Rule) {
	p.Rules, p.ledger = rules, newLedger()
	p.findingWork, p.nameWork = p.World.Budget.Allowance(1), p.World.Budget.Allowance(1)
	for _, rule := range rules {
		switch rule.ID {
		case CombinationID:
			p.combination = rule
		case ArtLeftOutID:
			p.artLeftOut = rule
		}
	}
	for _, p.rule = range rules {
		if p.rule.Run != nil {
			p.rule.Run(p)
		}
	}
	p.joinEffects()
	p.narrow()
}

// Shared gives the one value of a type that the rules of a family keep during a check.
func Shared[T any](p *Pass, create func(*Pass) *T) *T {
	key := reflect.TypeFor[T]()
	if p.shared[key] == nil {
		p.shared[key] = create(p)
	}
	return p.shared[key].(*T)
}
