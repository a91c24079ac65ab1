// Package diag defines what a check reports.
package diag

import (
	"schedlint/internal/format/source"
	"slices"
)

// Severity is how much a finding matters. A greater value is worse.
type Severity int

// The levels of a finding.
const (
	Note Severity = iota + 1
	Warning
	Error
)

func (s Severity) String() string {
	switch s {
	case Error:
		return "error"
	case Warning:
		return "warning"
	default:
		return "note"
	}
}

// Finding is one cause, however many states or keys it touches.
type Finding struct {
	Rule     string
	Severity Severity
	// Message stands alone on one line and names the NPC and key.
	Message string
	// Effect is what the player sees.
	Effect string
	// Suggestion is what to change.
	Suggestion string
	// Pack is the ID of the mod that holds Span.
	Pack string
	// Span is the text that the author must change.
	Span            source.Span
	NPC, Asset, Key string
	// When says in words on which days the fault shows; empty if it does not depend on the state.
	When string
	// Witness is one state that shows the fault, as --set values.
	Witness []Setting
	// Related holds the other places of the cause, and the other parties of a conflict.
	Related []Related
	// Fix is set only where exactly one repair is right.
	Fix *Fix
	// MoreFixes repair the other places of the cause.
	MoreFixes []Fix
	// Guess puts in the name that Suggestion proposes. It may be wrong, so only the author applies it.
	Guess *Fix
	// Formerly lists the findings that this one stands for, each as it would be if it stood alone.
	Formerly []Former
	// Fingerprint survives reformatting and moved lines.
	Fingerprint string
}

// Former is what identifies a finding that has been joined with others, or moved to its cause.
type Former struct {
	Rule, Pack string
	Span       source.Span
	Asset, Key string
}

// AsFormer gives what identifies the finding.
func (f Finding) AsFormer() Former { return Former{f.Rule, f.Pack, f.Span, f.Asset, f.Key} }

// Fixes lists the repairs of all of the finding's places.
func (f Finding) Fixes() []Fix {
	if f.Fix == nil {
		return f.MoreFixes
	}
	return append([]Fix{*f.Fix}, f.MoreFixes...)
}

// Setting is one --set value.
type Setting struct{ Name, Value string }

// UnusedPin is a --set that changed nothing.
type UnusedPin struct {
	Setting string
	// NPC is the name in it that no NPC has, and Meant the real one that is near. NPC is empty if the setting's own name is unknown.
	NPC, Meant string
}

// Related is another place that a finding involves.
type Related struct {
	// NPC is set where the place is in an NPC's schedule.
	NPC     string
	Pack    string
	Span    source.Span
	Message string
}

// NPCs lists the NPCs whom the finding names, at any of its places.
func (f Finding) NPCs() []string {
	names := []string{f.NPC}
	for _, related := range f.Related {
		if !slices.Contains(names, related.NPC) {
			names = append(names, related.NPC)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Fix replaces a span with text that is already escaped for the file.
type Fix struct {
	Span        source.Span
	Replacement string
}

// Unverified is something that could not be checked for want of data. It is not a finding.
type Unverified struct {
	Code UnverifiedCode
	Pack string
	Span source.Span
	// Name is the thing that could not be checked, for compact lists.
	Name   string
	Reason string
	// Remedy says what to pass so that it can be checked. Items that share it are listed together.
	Remedy string
}

// UnverifiedCode says which data was lacking.
type UnverifiedCode string

// The reasons for which a verdict can be out of reach.
const (
	AbsentMod     UnverifiedCode = "absent-mod"
	ComputedValue UnverifiedCode = "computed-value"
	BaseText      UnverifiedCode = "base-text"
	UnreadableMap UnverifiedCode = "unreadable-map"
	OtherCopy     UnverifiedCode = "other-copy"
	PastLimit     UnverifiedCode = "limit"
	NotRead       UnverifiedCode = "not-read"
)
