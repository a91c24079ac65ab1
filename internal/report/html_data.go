package report

import (
	"cmp"
	"slices"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// pageData is all that the HTML page shows; page/types.js describes it too. Packs, findings and files are referred to by index.
type pageData struct {
	Tool       string           `json:"tool"`
	About      []string         `json:"about"`
	Pins       []string         `json:"pins"`
	OnlyNPCs   []string         `json:"onlyNPCs"`
	Coverage   jsonCoverage     `json:"coverage"`
	Packs      []pagePack       `json:"packs"`
	Findings   []pageFinding    `json:"findings"`
	Accepted   []pageFinding    `json:"accepted"`
	Unverified []pageUnverified `json:"unverified"`
	Rules      []pageRule       `json:"rules"`
	Pairs      []*pagePair      `json:"pairs"`
	PairNotes  []string         `json:"pairNotes"`
	Assets     []pageAsset      `json:"assets"`
	Files      table[string]    `json:"files"`
	Phrases    table[string]    `json:"phrases"`
	pageCalendars
	pageMaps

	packs packList
}

type pagePack struct {
	jsonPack
	Label string `json:"label"`
}

// pagePlace is a file's index and a line; the line is 0 for no place.
type pagePlace [2]int

type pageFinding struct {
	Rule     string        `json:"rule"`
	Level    string        `json:"level"`
	Conflict bool          `json:"conflict"`
	Message  string        `json:"message"`
	Effect   string        `json:"effect"`
	When     string        `json:"when"`
	Help     string        `json:"help"`
	Flags    string        `json:"flags"`
	Fixable  bool          `json:"fixable"`
	Pack     int           `json:"pack"`
	NPCs     []string      `json:"npcs"`
	Asset    string        `json:"asset"`
	Key      string        `json:"key"`
	Place    string        `json:"place"`
	Excerpt  *excerpt      `json:"excerpt,omitempty"`
	Related  []pageRelated `json:"related"`
}

type pageRelated struct {
	Pack    int       `json:"pack"`
	Place   pagePlace `json:"place"`
	Message string    `json:"message"`
}

type pageUnverified struct {
	Remedy string        `json:"remedy"`
	Names  []string      `json:"names"`
	Items  []pageRelated `json:"items"`
}

type pageRule struct {
	ID      string `json:"id"`
	Summary string `json:"summary"`
}

func newPageData(r *result.Result) *pageData {
	p := &pageData{Tool: r.Tool, Coverage: jsonCoverage(r.Coverage), OnlyNPCs: append([]string{}, r.NPCs...), Pins: append([]string{}, r.Pins...), packs: r.Packs}
	p.phrase("") // so that index 0 is no text
	p.About = append([]string{GameData(r.Game)}, r.Game.Notices...)
	names := newPackNames(r.Packs)
	p.Packs = Each(r.Packs, func(pack result.Pack) pagePack {
		label := names.of(pack.ID)
		if slices.ContainsFunc(r.Packs, func(other result.Pack) bool { return other != pack && other.ID == pack.ID }) {
			label = pack.Path
		}
		return pagePack{jsonPack(pack), label}
	})
	p.Findings, p.Accepted = Each(r.Findings, p.finding), Each(r.AcceptedFindings, p.finding)
	p.Unverified = Each(groupUnverified(r.Unverified), func(group unverifiedGroup) pageUnverified {
		return pageUnverified{group.remedy, group.names, Each(group.items, func(item diag.Unverified) pageRelated {
			return p.related(diag.Related{Pack: item.Pack, Span: item.Span, Message: cmp.Or(item.Reason, item.Name)})
		})}
	})
	p.Rules = Each(r.Rules, func(rule result.Rule) pageRule { return pageRule{rule.ID, rule.Summary} })
	p.addPairs(r)
	p.addAssets(r)
	p.addCalendars(r)
	p.addMaps(r)
	return p
}

func (p *pageData) phrase(text string) int { return p.Phrases.add(text, text) }

func (p *pageData) place(span source.Span) pagePlace {
	return pagePlace{p.Files.add(span.Path(), span.Path()), span.From().Line}
}

func (p *pageData) related(r diag.Related) pageRelated {
	return pageRelated{p.packs.holding(r.Pack, r.Span), p.place(r.Span), r.Message}
}

func (p *pageData) finding(f diag.Finding) pageFinding {
	out := pageFinding{
		Rule: f.Rule, Level: f.Severity.String(), Conflict: result.IsConflict(&f),
		Message: f.Message, Effect: f.Effect, When: f.When, Help: f.Suggestion, Flags: SetFlags(f.Witness), Fixable: len(f.Fixes()) > 0,
		Pack: p.packs.holding(f.Pack, f.Span), NPCs: []string{}, Asset: f.Asset, Key: f.Key, Place: Place(f.Span),
		Related: Each(f.Related, p.related),
	}
	for _, place := range append([]diag.Related{{NPC: f.NPC}}, f.Related...) {
		if place.NPC != "" && !slices.Contains(out.NPCs, place.NPC) {
			out.NPCs = append(out.NPCs, place.NPC)
		}
	}
	if !f.Span.IsZero() {
		out.Excerpt = new(newExcerpt(f.Span))
	}
	return out
}
