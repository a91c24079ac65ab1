package report

import (
	"slices"
	"strings"

	"schedlint/internal/result"
)

// pageValue is the most characters of a written value that the page holds. Dialogue can be long.
const pageValue = 4000

// edited is the change to a key of which the packs alter only a part.
const edited result.Change = "edited"

type pageAsset struct {
	Name string `json:"name"`
	// NPCs follow the schedule, or say the lines.
	NPCs     []string    `json:"npcs"`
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
	Verb     int             `json:"verb"`
	Place    pagePlace       `json:"place"`
	When     int             `json:"when"`
	Value    string          `json:"value,omitempty"`
	Survives result.Survival `json:"survives"`
	Fate     int             `json:"fate"`
}

func (p *pageData) addAssets(r *result.Result) {
	// An asset's name does not say whose it is: Leo has a second schedule, and any NPC may use any lines.
	users := map[string][]string{}
	for _, calendar := range r.Calendars {
		for _, asset := range append([]string{calendar.Asset}, calendar.LineAssets...) {
			if key := strings.ToLower(asset); !calendar.Untouched && !slices.Contains(users[key], calendar.NPC) {
				users[key] = append(users[key], calendar.NPC)
			}
		}
	}
	p.Assets = Each(r.Assets, func(asset result.Asset) pageAsset {
		npcs := append([]string{}, users[strings.ToLower(asset.Name)]...)
		if len(npcs) == 0 && asset.NPC != "" {
			npcs = append(npcs, asset.NPC)
		}
		return pageAsset{asset.Name, npcs, asset.IsSchedule(), Each(asset.Entries, p.entry)}
	})
}

func (p *pageData) entry(entry result.Entry) pageEntry {
	out := pageEntry{entry.Key, entry.Change(), make([]pageWrite, len(entry.Writes))}
	if out.Change == result.Replaced && entry.KeepsBase() {
		out.Change = edited
	}
	for i, w := range entry.Writes {
		out.Writes[i] = pageWrite{
			p.packs.holding(w.Pack, w.Span), p.phrase(verb(w)), p.place(w.Span), p.phrase(w.When),
			shorten(w.Value, pageValue), w.Survives, p.phrase(fate(entry.Writes, i)),
		}
	}
	return out
}

func verb(write result.Write) string {
	if write.Partial {
		return "edits a part of it"
	}
	return map[result.Action]string{result.Load: "loads it", result.Edit: "sets it", result.Delete: "removes it"}[write.Action]
}
