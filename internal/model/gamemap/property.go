package gamemap

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// A property is a map property over all states. Its value in one state is the pieces that apply there,
// joined by spaces, so n conditional warps are n pieces and not 2^n values.
type property struct {
	present state.Guard
	pieces  []piece
}

type piece struct {
	guard state.Guard
	text  source.Text
	// by is nil for what the map's own file says.
	by *merge.Application
}

// isWhole reports whether the piece ends where a warp does, so that the next can be read alone.
func (p piece) isWhole() bool { return len(strings.Fields(p.text.Value))%route.WarpFields == 0 }

func (p *property) join(holds func(state.Guard) bool) source.Text {
	var texts []source.Text
	for _, piece := range p.pieces {
		if piece.text.Value != "" && holds(piece.guard) {
			texts = append(texts, piece.text)
		}
	}
	return source.Join(texts, " ")
}

func (p *property) clear(guard state.Guard) {
	for i := range p.pieces {
		p.pieces[i].guard = p.pieces[i].guard.Without(guard)
	}
	p.pieces = slices.DeleteFunc(p.pieces, func(piece piece) bool { return piece.guard == state.Never })
}

// change applies one step under a guard. It returns the states in which the value has too many forms to follow.
func (p *property) change(step propertyStep, guard state.Guard, by *merge.Application) (lost state.Guard) {
	added, op := piece{guard, step.value, by}, step.operation
	if op == nil {
		p.clear(guard)
		if p.present = p.present.Without(guard); !step.delete {
			p.present, p.pieces = p.present.Or(guard), append(p.pieces, added)
		}
		return state.Never
	}
	if op.Operation == contentpatcher.Append || op.Operation == contentpatcher.Prepend {
		p.present = p.present.Or(guard)
	}
	incomplete := func(earlier piece) bool { return !earlier.isWhole() && earlier.guard.Overlaps(guard) }
	switch {
	case op.Delimiter == " " && op.Operation == contentpatcher.Prepend && added.isWhole():
		p.pieces = slices.Insert(p.pieces, 0, added)
	case op.Delimiter == " " && op.Operation == contentpatcher.Append && !slices.ContainsFunc(p.pieces, incomplete):
		p.pieces = append(p.pieces, added)
	default:
		var values []piece
		lost = state.Explore(guard, merge.MaxVariants, func(path *state.Path) {
			value := op.Apply(p.join(path.Decide), step.value, step.search)
			values = append(values, piece{path.Guard(), value, by})
		})
		p.clear(guard)
		p.pieces = append(p.pieces, values...)
	}
	return lost
}
