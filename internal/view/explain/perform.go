package explain

import (
	"slices"
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/npcs"
	"schedlint/internal/model/state"
	"schedlint/internal/report"
	"schedlint/schedule"
	"schedlint/source"
)

// perform looks up what the NPC does and says at a stop.
func (e *explainer) perform(stop *Stop, script *npcs.Script) {
	reference, offered := stop.Dialogue, stop.HasDialogue
	at := script.Span(stop.Written.Dialogue.At)
	if own, ownAt := e.animate(stop, script.Span(stop.Written.Animation.At)); own != "" {
		reference, at, offered = own, ownAt, true
	}
	if offered {
		stop.Line = &Line{Reference: reference}
		e.lookUp(stop, at)
	}
}

// animate checks a stop's animation, and gives the line that its entry puts in place of the stop's own.
func (e *explainer) animate(stop *Stop, at source.Span) (string, source.Span) {
	name := stop.Animation
	builtin, err := schedule.BuiltinAnimation(name)
	if err != nil {
		stop.fault(MalformedAnimation, at, "the game hits an error on arrival: %v", err)
	}
	if name == "" || builtin {
		return "", source.Span{}
	}
	asset := e.asset(merge.AnimationsAsset)
	variant := valueOf(asset, name)
	if variant == nil && !e.in.Supplied.HasAnimation(name) {
		stop.fault(MissingAnimation, at, "there is no animation %s, so %s just stands there%s", quote(name), e.npc.Name, e.whyMissing(asset, name))
	}
	if variant == nil || variant.Hidden != nil || variant.Gap != nil {
		return "", source.Span{}
	}
	parsed := schedule.ParseAnimation(e.npc.Cast.Version, variant.Text.Value)
	for _, fault := range parsed.Faults {
		stop.fault(MalformedAnimation, variant.Text.SpanOf(fault.At.Start, fault.At.End), "the game cannot read the animation: %s", fault.Message)
	}
	return parsed.Dialogue.Text, variant.Text.SpanOf(parsed.Dialogue.At.Start, parsed.Dialogue.At.End)
}

// lookUp finds the text of a stop's line as the game does when a player talks to the NPC.
func (e *explainer) lookUp(stop *Stop, at source.Span) {
	line, npc := stop.Line, e.npc.Name
	if strings.EqualFold(line.Reference, "silent") {
		line.Note = npc + " does not respond"
		return
	}
	switch relationship := e.day.State.Relationship; {
	case relationship == "Divorced":
		line.Note = "not said to a former spouse"
		return
	case relationship != "Married" && strings.Contains(line.Reference, "marriage"):
		line.Note = "said only to a spouse"
		return
	}
	name, key, isReference := strings.Cut(line.Reference, ":")
	if !isReference {
		stop.fault(MissingLine, at, "%s is not an asset, a colon and a key, so the game hits an error in place of a line", quote(line.Reference))
		return
	}
	asset := e.asset(name)
	variant := e.lineOf(asset, key)
	switch {
	case (variant == nil || !holds(asset.Exists)) && (e.in.Supplied.HasAsset(name) || e.in.Supplied.HasKey(key)):
		line.Note = "a C# mod supplies the text"
	case !holds(asset.Exists):
		stop.fault(MissingLine, at, "there is no asset %s, so the game hits an error in place of a line%s", quote(asset.Name), e.unlessSupplied())
	case variant == nil && e.fallsBackToEnglish(asset):
		line.Note = "not in this language, so the game looks for it in English"
	case variant == nil:
		stop.fault(MissingLine, at, "%s has no key %s, so %s says the path itself%s", asset.Name, quote(key), npc, e.whyMissing(asset, key))
	case variant.Hidden != nil:
		line.Note = "the game's own line; pass --game to see its text"
	default:
		for _, text := range variant.Texts() {
			line.Text = new(text.String())
			if strings.Contains(*line.Text, "(no translation:") {
				stop.fault(MissingLine, variant.Last().Value.Span(), "the line uses an i18n key that its pack does not have")
			}
		}
	}
}

// lineOf finds a key's text, with the game's preference for one written for the relationship or for a desktop.
func (e *explainer) lineOf(asset *merge.Asset, key string) *merge.Variant {
	if e.npc.Cast.Version == schedule.V15 && valueOf(asset, key) == nil {
		return nil
	}
	// Talking to an NPC is meeting them.
	status := strings.Replace(e.day.State.Relationship, "Unmet", "Friendly", 1)
	keys := []string{key + "_" + status + ".desktop", key + "_" + status, key + ".desktop", key}
	if e.npc.Cast.Version == schedule.V15 {
		keys = keys[2:]
	}
	for _, preferred := range keys {
		if variant := valueOf(asset, preferred); variant != nil {
			return variant
		}
	}
	return nil
}

func (e *explainer) fallsBackToEnglish(asset *merge.Asset) bool {
	return slices.ContainsFunc(asset.Loads, func(a *merge.Application) bool { return a.Body.TargetLocale != nil && holds(a.Wins) })
}

// whyMissing adds what is known about a key that an asset lacks.
func (e *explainer) whyMissing(asset *merge.Asset, key string) string {
	for _, other := range asset.Keys() {
		if strings.EqualFold(other, key) {
			return " (the game minds capitals, and has " + quote(other) + ")"
		}
	}
	for _, write := range inactiveWrites(asset, key) {
		if write.When != "" && write.Value != "" {
			return " (" + report.Place(write.Span) + " sets it only when " + write.When + ")"
		}
	}
	return e.unlessSupplied()
}

// asset merges an asset and notes that the day drew on it.
func (e *explainer) asset(name string) *merge.Asset {
	asset := e.world.Asset(name)
	e.read = append(e.read, asset)
	return asset
}

func valueOf(asset *merge.Asset, key string) *merge.Variant {
	if asset.Has(key) == state.Never {
		return nil
	}
	return &asset.Entry(key).Variants[0]
}
