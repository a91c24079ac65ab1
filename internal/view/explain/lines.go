package explain

import (
	"strings"

	"schedlint/internal/model/merge"
	"schedlint/internal/model/timeline"
	"schedlint/internal/report"
)

// describeAct puts into words what the NPC does and says at a stop.
func (e *explainer) describeAct(stop *Stop, act timeline.Act) {
	e.read = append(e.read, act.Read...)
	for _, fault := range act.Faults {
		e.describeFault(stop, fault)
	}
	if act.Line != nil {
		stop.Line = &Line{Reference: act.Line.Reference}
		e.describeLine(stop, act.Line)
	}
}

func (e *explainer) describeLine(stop *Stop, line *timeline.Line) {
	npc, supplied := e.npc.Name, e.in.Supplied
	missing := line.Asset != nil && line.Variant == nil
	if name, _, _ := strings.Cut(line.Reference, ":"); missing && (supplied.HasAsset(name) || supplied.HasKey(line.Key)) {
		stop.Line.Note = "a C# mod supplies the text"
		return
	}
	switch line.Outcome {
	case timeline.Silent:
		stop.Line.Note = npc + " does not respond"
	case timeline.NotAfterDivorce:
		stop.Line.Note = "not said to a former spouse"
	case timeline.OnlyForSpouse:
		stop.Line.Note = "said only to a spouse"
	case timeline.InPackFile:
		stop.Line.Note = "straight from a pack's file, which is not read"
	case timeline.OnlyInEnglish:
		stop.Line.Note = "not in this language, so the game looks for it in English"
	case timeline.BaseText:
		stop.Line.Note = "the game's own line; pass --game to see its text"
	case timeline.NotAReference:
		stop.fault(MissingLine, line.At, "%s is not an asset, a colon and a key, so the game hits an error in place of a line", quote(line.Reference))
	case timeline.NoAsset:
		stop.fault(MissingLine, line.At, "there is no asset %s, so the game hits an error in place of a line%s", quote(line.Asset.Name), e.unlessSupplied())
	case timeline.NoKey:
		stop.fault(MissingLine, line.At, "%s has no key %s, so %s says the path itself%s", line.Asset.Name, quote(line.Key), npc, e.whyMissing(line.Asset, line.Key))
	case timeline.Said:
		if stop.Line.Text = &line.Text; line.LacksTranslation() {
			stop.fault(MissingLine, line.Variant.Last().Value.Span(), "the line uses an i18n key that its pack does not have")
		}
	}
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
