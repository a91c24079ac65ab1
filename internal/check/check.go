// Package check runs the rules on a merged world.
package check

import (
	"slices"
	"sync"

	"schedlint/contentpatcher"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/result"
)

// Input is what to check.
type Input struct {
	merge.Input
	Supplied Supplied
	// Detail asks for what only the HTML page shows.
	Detail bool
}

// Pass is one check under way, as a rule sees it.
type Pass struct {
	World    *merge.World
	Cast     *npcs.Cast
	Supplied Supplied
	// NPCs are those whose days a pack can change.
	NPCs []*npcs.NPC
	// Scripts are theirs that have a text, from any author.
	Scripts []*npcs.Script

	rule *Rule
	ledger
	translating sync.WaitGroup
	conflicts   conflictState
	walks       walkState
	suppliers   map[*merge.Pack]*suppliers
	animations  map[*merge.Variant]*animation
	locations   []string
	allLines    []line
	bears       *bearing
	slips       []targetSlip
	code        []*contentpatcher.Mod
}

// Run merges the packs and applies every rule. It needs effort.Catch above it.
func Run(in Input) *result.Result {
	p := newPass(in)
	defer p.walks.stopPrefetch()
	p.translating.Wait()
	for _, rule := range rules() {
		if p.rule = rule; rule.Run != nil {
			rule.Run(p)
		}
	}
	p.listUnverified()
	out := &result.Result{Rules: Rules(), Findings: p.findings(), Unverified: p.sortedUnverified()}
	p.describeMerge(out)
	out.UnusedPins = p.World.UnusedPins()
	if in.Detail {
		out.Calendars = p.calendars()
	}
	return out
}

func newPass(in Input) *Pass {
	w := merge.New(in.Input)
	w.MergeAll()
	p := &Pass{
		World: w, Cast: npcs.New(w), Supplied: in.Supplied, ledger: newLedger(),
		suppliers: map[*merge.Pack]*suppliers{}, animations: map[*merge.Variant]*animation{},
	}
	p.readTranslationsAhead()
	p.walks.stopPrefetch = p.atlas().Prefetch()
	p.NPCs = p.affectedNPCs()
	for _, npc := range p.NPCs {
		for _, script := range npc.Scripts {
			if script.Parsed != nil {
				p.Scripts = append(p.Scripts, script)
			}
			p.Scripts = append(p.Scripts, script.Fragments...)
		}
	}
	return p
}

// affectedNPCs gives those whose schedules packs write to, and the base NPCs from whom a pack may have taken something.
func (p *Pass) affectedNPCs() []*npcs.NPC {
	npcs := p.Cast.Touched()
	everyone := losesBaseEntries(p.World.Asset(merge.AnimationsAsset)) || losesBaseEntries(p.World.Asset(merge.LocationsAsset)) || p.breaksBaseAnimation()
	for _, name := range p.Cast.ScheduleNames() {
		lines := merge.LinesFolder + name
		if everyone || len(p.World.Aimed(lines)) > 0 && losesBaseEntries(p.World.Asset(lines)) {
			if npc := p.Cast.NPC(name); !slices.Contains(npcs, npc) {
				npcs = append(npcs, npc)
			}
		}
	}
	return npcs
}

func losesBaseEntries(asset *merge.Asset) bool {
	return slices.ContainsFunc(asset.Entries, func(entry *merge.Entry) bool {
		return entry.Writes[0].Action == result.Base && entry.Present.Not().Possible()
	})
}
