package explain

import (
	"encoding/json"
	"io"

	"schedlint/internal/format/source"
	"schedlint/internal/report"
	"schedlint/internal/result"
	"schedlint/schedule"
)

// jsonVersion changes only if a field goes or changes its meaning.
const jsonVersion = 1

type jsonDay struct {
	Version int               `json:"version"`
	NPC     string            `json:"npc"`
	Asset   string            `json:"asset"`
	Game    jsonGame          `json:"game"`
	State   State             `json:"state"`
	Absent  *jsonAbsence      `json:"absent"`
	Key     *string           `json:"key"`
	Outcome string            `json:"outcome"`
	Start   *jsonStart        `json:"start"`
	Stops   []report.JSONStop `json:"stops"`
	// Timeline runs parallel to Stops, whose fields are fixed.
	Timeline      []jsonStep         `json:"timeline"`
	Home          *schedule.Place    `json:"home"`
	Festival      *jsonFestival      `json:"festival"`
	Tried         []jsonAttempt      `json:"tried"`
	Scripts       []jsonScript       `json:"scripts"`
	Faults        []jsonFault        `json:"faults"`
	Logged        string             `json:"logged"`
	Messages      []schedule.Message `json:"messages"`
	AssumedTokens []string           `json:"assumedTokens"`
	Assumptions   []string           `json:"assumptions"`
}

type jsonGame struct {
	Version string `json:"version"`
	Source  string `json:"source"`
}

type jsonAbsence struct {
	Reason  string            `json:"reason"`
	Witness map[string]string `json:"witness"`
}

type jsonStart struct {
	schedule.Place
	Facing *int `json:"facing"`
}

type jsonStep struct {
	jsonSpan
	Route     []string    `json:"route"`
	Steps     *int        `json:"steps"`
	Leaves    *int        `json:"leaves"`
	Arrives   *int        `json:"arrives"`
	Estimated bool        `json:"estimated,omitempty"`
	Says      *Line       `json:"says"`
	Faults    []jsonFault `json:"faults"`
}

type jsonAttempt struct {
	Attempt
	Writes []jsonWrite `json:"writes,omitempty"`
}

type jsonScript struct {
	Key    string      `json:"key"`
	Why    string      `json:"why,omitempty"`
	Text   *string     `json:"text"`
	Writes []jsonWrite `json:"writes"`
}

type jsonWrite struct {
	Pack   string        `json:"pack,omitempty"`
	Action result.Action `json:"action"`
	jsonSpan
	When  string `json:"when,omitempty"`
	Value string `json:"value"`
	Fate  Fate   `json:"fate"`
}

type jsonFault struct {
	Kind    FaultKind `json:"kind"`
	Message string    `json:"message"`
	jsonSpan
}

type jsonSpan struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// WriteJSON writes the day as one JSON object.
func (d *Day) WriteJSON(w io.Writer) error {
	out := jsonDay{
		Version: jsonVersion, NPC: d.NPC, Asset: d.Asset, Game: jsonGame{d.Game.Version, d.Game.Source}, State: d.State,
		Key: report.NullUnless(d.Key != "", d.Key), Outcome: d.Outcome.String(), Stops: report.Each(d.Stops, stopJSON), Timeline: report.Each(d.Stops, stepJSON),
		Home: d.Home, Festival: festivalJSON(d.Festival), Faults: report.Each(d.Faults, faultJSON), Logged: "none", Messages: append([]schedule.Message{}, d.Logged...),
		AssumedTokens: append([]string{}, d.Tokens...), Assumptions: append([]string{}, d.Assumptions...),
		Tried:   report.Each(d.Tried, func(a Attempt) jsonAttempt { return jsonAttempt{a, report.Each(a.Writes, writeJSON)} }),
		Scripts: report.Each(d.Scripts, func(s Script) jsonScript { return jsonScript{s.Key, s.Why, s.Text, report.Each(s.Writes, writeJSON)} }),
	}
	if d.Absence != nil {
		out.Absent = &jsonAbsence{d.Absence.Reason, report.WitnessJSON(d.Absence.Witness)}
	}
	if d.Start != nil {
		out.Start = &jsonStart{d.Start.Place, report.NullUnless(d.Game.Version != schedule.V15.String(), d.Start.Facing)}
	}
	for _, message := range d.Logged {
		if message != schedule.LogLoop {
			out.Logged = "error"
		} else if out.Logged == "none" {
			out.Logged = "warn"
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(out)
}

func stopJSON(s Stop) report.JSONStop { return report.NewJSONStop(s.Stop) }

func stepJSON(s Stop) jsonStep {
	return jsonStep{
		jsonSpan: spanJSON(s.Span), Route: append([]string{}, s.Route...), Steps: report.NullUnless(s.Walk.Outcome == schedule.WalkOK, s.Walk.Steps),
		Leaves: report.NullUnless(s.Leaves != 0, s.Leaves), Arrives: report.NullUnless(s.Arrives != 0, s.Arrives), Estimated: s.Estimated,
		Says: s.Line, Faults: report.Each(s.Faults, faultJSON),
	}
}

func writeJSON(w Write) jsonWrite {
	return jsonWrite{w.Pack, w.Action, spanJSON(w.Span), w.When, w.Value, w.Fate}
}

func faultJSON(f Fault) jsonFault { return jsonFault{f.Kind, f.Message, spanJSON(f.Span)} }

func spanJSON(span source.Span) jsonSpan {
	at := span.From()
	return jsonSpan{span.Path(), at.Line, at.Column}
}
