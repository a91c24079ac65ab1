package report

import (
	"schedlint/internal/result"
	"schedlint/internal/result/diag"
	"schedlint/schedule"
)

type jsonDiff struct {
	Version       int              `json:"version"`
	Tool          string           `json:"tool"`
	Game          jsonGame         `json:"game"`
	Old           string           `json:"old"`
	New           string           `json:"new"`
	Changes       []jsonDifference `json:"changes"`
	NewFindings   []jsonFinding    `json:"newFindings"`
	FixedFindings []jsonFinding    `json:"fixedFindings"`
	NotCompared   []jsonUnverified `json:"notCompared"`
	NewUnverified []jsonUnverified `json:"newUnverified"`
}

type jsonDifference struct {
	NPC     string                `json:"npc"`
	Kind    result.DifferenceKind `json:"kind"`
	Summary string                `json:"summary"`
	When    string                `json:"when"`
	Witness map[string]string     `json:"witness"`
	Before  jsonBehaviour         `json:"before"`
	After   jsonBehaviour         `json:"after"`
	File    string                `json:"file"`
	Line    int                   `json:"line"`
}

type jsonBehaviour struct {
	Absent   bool                 `json:"absent"`
	Key      *string              `json:"key"`
	Outcome  string               `json:"outcome"`
	Start    *schedule.Place      `json:"start"`
	Stops    []JSONStop           `json:"stops"`
	Home     *schedule.Place      `json:"home"`
	Says     *result.SaidLine     `json:"says,omitempty"`
	Festival *result.FestivalSpot `json:"festival,omitempty"`
}

// JSONStop is a stop as day and diff give it.
type JSONStop struct {
	Time   int  `json:"time"`
	Arrive *int `json:"arrive"`
	schedule.Place
	Facing    int     `json:"facing"`
	Animation *string `json:"animation"`
	Dialogue  *string `json:"dialogue"`
	Fires     bool    `json:"fires"`
}

// NewJSONStop gives a stop its JSON form.
func NewJSONStop(s schedule.Stop) JSONStop {
	animated := s.Animation != "" || s.Written.Animation != schedule.Word{}
	return JSONStop{s.Time, s.Arrive, s.Place, s.Facing, NullUnless(animated, s.Animation), NullUnless(s.HasDialogue, s.Dialogue), s.Fires}
}

// NullUnless gives a value that JSON writes as null where it is not present.
func NullUnless[T any](present bool, value T) *T {
	if !present {
		return nil
	}
	return &value
}

// WitnessJSON gives a witness as a JSON object.
func WitnessJSON(witness []diag.Setting) map[string]string {
	object := map[string]string{}
	for _, setting := range witness {
		object[setting.Name] = setting.Value
	}
	return object
}

func newJSONDiff(r *result.Result) jsonDiff {
	return jsonDiff{
		Version: jsonVersion, Tool: r.Tool, Game: jsonGame(r.Game), Old: r.Diff.Old, New: r.Diff.New,
		Changes: Each(r.Diff.Differences, func(d result.Difference) jsonDifference {
			return jsonDifference{d.NPC, d.Kind, d.Summary, d.When, WitnessJSON(d.Witness), newJSONBehaviour(d.Before), newJSONBehaviour(d.After), d.Span.Path(), d.Span.From().Line}
		}),
		NewFindings: Each(r.Findings, newJSONFinding), FixedFindings: Each(r.Diff.Fixed, newJSONFinding),
		NotCompared: Each(r.Diff.Uncompared, newJSONUnverified), NewUnverified: Each(r.Unverified, newJSONUnverified),
	}
}

func newJSONBehaviour(b result.Behaviour) jsonBehaviour {
	out := jsonBehaviour{
		Absent: b.Absent, Key: NullUnless(b.Day.Key != "", b.Day.Key), Outcome: b.Day.Outcome.String(),
		Stops: Each(b.Day.Stops, NewJSONStop), Home: b.Home, Says: b.Line, Festival: b.Spot,
	}
	if b.Day.Start != nil {
		out.Start = &b.Day.Start.Place
	}
	return out
}
