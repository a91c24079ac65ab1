// Package result is the outcome of one check, as plain data from which every report is drawn.
package result

import (
	"schedlint/internal/format/source"
	"schedlint/internal/result/diag"
)

// Result is everything that a check found.
type Result struct {
	// Tool is schedlint's version.
	Tool string
	Game Game
	// NPCs is set where the check was narrowed to them.
	NPCs []string
	// Packs is in load order.
	Packs []Pack
	// LeftOut holds the packs that were given to merge with, and were not merged.
	LeftOut []Pack
	// Assets holds the assets that a pack wrote to, sorted by name.
	Assets []Asset
	// Findings is sorted worst first, then by place.
	Findings   []diag.Finding
	Unverified []diag.Unverified
	Coverage   Coverage
	// Accepted counts the findings hidden by ignore comments and the baseline.
	Accepted int
	// AcceptedFindings holds them.
	AcceptedFindings []diag.Finding
	Rules            []Rule
	// UnusedPins lists each --set that changed nothing.
	UnusedPins []diag.UnusedPin
	// Files holds every pack file that was read as text.
	Files []PackFile
	// Calendars is sorted by NPC. Only the HTML page needs it, so a check may leave it out.
	Calendars []Calendar
	// Locations is sorted by name, and Festivals by date. They come with the calendars.
	Locations []Location
	Festivals []Festival
	// Pins holds the --set values, as given.
	Pins []string
	// Diff is set for a comparison with an older version. Findings and Unverified then hold only what is new.
	Diff *Diff
}

// Coverage says how much a check looked at, so that a quiet report can be trusted as far as it goes.
type Coverage struct {
	// Stops counts those that the checked packs write, and Checked those of them with nothing unverified.
	Stops, Checked int
}

// Percent is the share of the stops that were checked. It is rounded down, so 100 means all.
func (c Coverage) Percent() int {
	if c.Stops == 0 {
		return 100
	}
	return 100 * c.Checked / c.Stops
}

// Game says which base data was used.
type Game struct {
	// Version is "1.6" or "1.5".
	Version string
	// Source is "builtin", or the path of a folder or catalogue.
	Source string
	// Notices says where the data fell short and the catalogue stood in.
	Notices []string
}

// Pack is one Content Patcher pack.
type Pack struct {
	ID, Name, Version, Path string
	// Checked is false for a pack that was only merged with (--with).
	Checked bool
}

// PackFile is a file and the pack that read it.
type PackFile struct {
	Pack string
	File *source.File
}

// Asset is one merged data asset.
type Asset struct {
	Name string
	// NPC is set for a schedule and for an NPC's schedule lines.
	NPC     string
	Entries []Entry
}

// Entry is the history of one key.
type Entry struct {
	Key string
	// Writes is in the order applied.
	Writes []Write
}

// Write is one value given to a key, or its removal.
type Write struct {
	// Pack is empty for the base game.
	Pack   string
	Action Action
	// Partial is set for a change to a part of the value, such as an append.
	Partial bool
	Span    source.Span
	// When is the patch's conditions in words; empty if it has none.
	When string
	// Value has its tokens unexpanded. It is empty for a base entry whose text is not at hand.
	Value    string
	Survives Survival
}

// Action is the way in which a key was written.
type Action string

// The ways to write a key.
const (
	Base   Action = "base"
	Load   Action = "load"
	Edit   Action = "edit"
	Delete Action = "delete"
)

// Survival says in how many of the states in which a write applies it reaches the game.
type Survival string

// The degrees of survival.
const (
	Always    Survival = "always"
	Sometimes Survival = "sometimes"
	Never     Survival = "never"
)

// Rule describes one rule.
type Rule struct {
	ID string
	// Severity is the worst level that the rule gives.
	Severity diag.Severity
	Summary  string
	// Doc is Markdown without headings.
	Doc string
}

// Count is the number of findings at one level.
func (r *Result) Count(severity diag.Severity) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}
