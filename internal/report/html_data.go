package report

import (
	"cmp"
	"strconv"

	"schedlint/internal/format/source"
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
)

// pageValue is the most characters of a written value that the page holds. Dialogue can be long.
const pageValue = 4000

// page is all that the HTML page shows. Packs, findings and files are referred to by index.
type page struct {
	Tool       string           `json:"tool"`
	About      []string         `json:"about"`
	Packs      []pagePack       `json:"packs"`
	Findings   []pageFinding    `json:"findings"`
	Unverified []pageUnverified `json:"unverified"`
	Rules      []pageRule       `json:"rules"`
	Rivalries  []pageRivalry    `json:"rivalries"`
	Assets     []pageAsset      `json:"assets"`
	Files      *table[string]   `json:"files"`
	pageCalendars

	packIndex map[string]int
}

// baseGame is the pack index of the game itself, and of a mod that it refused.
const baseGame = -1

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
	NPC      string        `json:"npc"`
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

type pageRivalry struct {
	Packs    [2]int   `json:"packs"`
	NPCs     []string `json:"npcs"`
	Findings []int    `json:"findings"`
}

type pageAsset struct {
	Name     string      `json:"name"`
	NPC      string      `json:"npc"`
	Schedule bool        `json:"schedule"`
	Entries  []pageEntry `json:"entries"`
}

type pageEntry struct {
	Key    string        `json:"key"`
	Change result.Change `json:"change"`
	Writes []pageWrite   `json:"writes"`
}

type pageWrite struct {
	Pack     int             `json:"pack"`
	Action   result.Action   `json:"action"`
	Place    pagePlace       `json:"place"`
	When     int             `json:"when"`
	Value    string          `json:"value,omitempty"`
	Survives result.Survival `json:"survives"`
	Fate     int             `json:"fate"`
}

func newPage(r *result.Result) *page {
	p := &page{Tool: r.Tool, Files: &table[string]{}, pageCalendars: newPageCalendars(), packIndex: map[string]int{}}
	p.About = append([]string{GameData(r.Game)}, r.Game.Notices...)
	names := newPackNames(r.Packs)
	p.Packs = Each(r.Packs, func(pack result.Pack) pagePack { return pagePack{jsonPack(pack), names.of(pack.ID)} })
	for i, pack := range r.Packs {
		p.packIndex[pack.ID] = i
	}
	p.Findings = Each(r.Findings, p.finding)
	p.Unverified = Each(groupUnverified(r.Unverified), func(group unverifiedGroup) pageUnverified {
		return pageUnverified{group.remedy, group.names, Each(group.items, func(item diag.Unverified) pageRelated {
			return pageRelated{p.pack(item.Pack), p.place(item.Span), cmp.Or(item.Reason, item.Name)}
		})}
	})
	p.Rules = Each(r.Rules, func(rule result.Rule) pageRule { return pageRule{rule.ID, rule.Summary} })
	p.Rivalries = Each(r.Rivalries(), func(pair result.Rivalry) pageRivalry {
		return pageRivalry{[2]int{p.pack(pair.First), p.pack(pair.Second)}, append([]string{}, pair.NPCs...), pair.Findings}
	})
	owners := map[string]string{} // Leo has a second schedule, under another name
	for _, calendar := range r.Calendars {
		owners[calendar.Asset] = calendar.NPC
	}
	p.Assets = Each(r.Assets, func(asset result.Asset) pageAsset {
		return pageAsset{asset.Name, cmp.Or(owners[asset.Name], asset.NPC), asset.IsSchedule(), Each(asset.Entries, p.entry)}
	})
	p.addCalendars(r)
	return p
}

func (p *page) pack(id string) int {
	if i, ok := p.packIndex[id]; ok {
		return i
	}
	return baseGame
}

func (p *page) place(span source.Span) pagePlace {
	return pagePlace{p.Files.add(span.Path(), span.Path()), span.From().Line}
}

func (p *page) finding(f diag.Finding) pageFinding {
	out := pageFinding{
		Rule: f.Rule, Level: f.Severity.String(), Conflict: result.IsConflict(&f),
		Message: f.Message, Effect: f.Effect, When: f.When, Help: f.Suggestion, Flags: SetFlags(f.Witness), Fixable: f.Fix != nil,
		Pack: p.pack(f.Pack), NPC: f.NPC, Asset: f.Asset, Key: f.Key, Place: Place(f.Span),
		Related: Each(f.Related, func(r diag.Related) pageRelated { return pageRelated{p.pack(r.Pack), p.place(r.Span), r.Message} }),
	}
	if !f.Span.IsZero() {
		out.Excerpt = new(newExcerpt(f.Span))
	}
	return out
}

func (p *page) entry(entry result.Entry) pageEntry {
	out := pageEntry{entry.Key, entry.Change(), make([]pageWrite, len(entry.Writes))}
	for i, w := range entry.Writes {
		out.Writes[i] = pageWrite{
			p.pack(w.Pack), w.Action, p.place(w.Span), p.phrase(w.When), shorten(w.Value, pageValue), w.Survives, p.phrase(fate(entry.Writes, i)),
		}
	}
	return out
}

// runLengths writes "aaab" as "3ab". The text holds no digits.
func runLengths(text string) string {
	var out []byte
	for start, end := 0, 0; start < len(text); start = end {
		for end < len(text) && text[end] == text[start] {
			end++
		}
		if end-start > 1 {
			out = strconv.AppendInt(out, int64(end-start), 10)
		}
		out = append(out, text[start])
	}
	return string(out)
}
