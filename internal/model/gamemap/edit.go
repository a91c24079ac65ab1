package gamemap

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/format/source"
	"schedlint/internal/format/tilemap"
	"schedlint/internal/model/merge"
	"schedlint/internal/model/route"
	"schedlint/internal/model/state"
)

// The kinds of problem that only show when a map is edited.
const (
	BadWarp contentpatcher.ProblemKind = "edit: bad warp"
	BadArea contentpatcher.ProblemKind = "edit: bad area"
	// GroupedLayers is a map file with layers in a Tiled group, which the game does not read.
	GroupedLayers contentpatcher.ProblemKind = "edit: grouped layers"
)

// An edit is an EditMap patch with its tokens filled in. Each step has the guard of one form.
type edit struct {
	by         *merge.Application
	guard      state.Guard
	pastes     []pasteStep
	tiles      []tileStep
	properties []propertyStep
}

type pasteStep struct {
	guard state.Guard
	file  *file
	// from and to are nil where the patch leaves them out.
	from, to *image.Rectangle
}

type tileStep struct {
	guard state.Guard
	at    image.Point
	sheet string
	edit  tilemap.TileEdit
	// actors names the layer if it is an actor layer, which edit cannot name.
	actors string
}

// A propertyStep sets or deletes a map property, unless it has an operation.
type propertyStep struct {
	guard     state.Guard
	name      string
	value     source.Text
	delete    bool
	operation *contentpatcher.TextOperation
	search    string
}

type editReader struct {
	*shared
	*edit
	mapAsset *mapAsset
}

func (s *shared) readEdit(of *mapAsset, patch *merge.Application) *edit {
	r := editReader{s, &edit{by: patch, guard: s.morning(patch.Guard)}, of}
	body := &patch.Body.Map
	if patch.FromFile.Text.Value != "" {
		r.readPastes(body)
	}
	for i := range body.Tiles {
		r.readTile(&body.Tiles[i])
	}
	for _, member := range body.Properties {
		if r.isNeeded(member.Key) {
			r.each(r.guard, []contentpatcher.Template{member.Key, member.Value.Text}, func(g state.Guard, texts []source.Text) {
				r.properties = append(r.properties, propertyStep{guard: g, name: texts[0].Value, value: texts[1], delete: member.Value.Kind == source.Null})
			})
		}
	}
	r.readWarps("NPCWarp", body.AddNPCWarps)
	r.readWarps("Warp", body.AddWarps)
	for i := range body.TextOperations {
		r.readOperation(&body.TextOperations[i])
	}
	return r.edit
}

// isNeeded reports whether a map property is worth merging.
func (r editReader) isNeeded(name contentpatcher.Template) bool {
	return r.world.OneState || name.Parts != nil || tilemap.AffectsWalks(name.Text.Value)
}

// each calls do for every combination of the templates' forms. A form with a gap leaves the map in doubt.
func (r editReader) each(within state.Guard, templates []contentpatcher.Template, do func(state.Guard, []source.Text)) {
	r.eachOf(within, templates, func(i int) []merge.Expansion { return r.by.Expand(templates[i]) }, do)
}

func (r editReader) eachOf(within state.Guard, templates []contentpatcher.Template, expand func(i int) []merge.Expansion, do func(state.Guard, []source.Text)) {
	texts := make([]source.Text, len(templates))
	budget := merge.MaxVariants
	var visit func(guard state.Guard, i int)
	visit = func(guard state.Guard, i int) {
		for ; i < len(templates) && templates[i].Parts == nil; i++ {
			texts[i] = templates[i].Text
		}
		if i == len(templates) {
			budget--
			do(guard, texts)
			return
		}
		for _, form := range expand(i) {
			switch own := guard.And(r.morning(form.Guard)); {
			case !own.Possible():
			case form.Gap != nil || budget <= 0:
				r.mapAsset.doubtGap(r.by.Pack, own, templates[i].Text.Span(), form.Gap)
			default:
				texts[i] = form.Text
				visit(own, i+1)
			}
		}
	}
	if within.Possible() {
		visit(within, 0)
	}
}

func (r editReader) readPastes(body *contentpatcher.MapEdit) {
	var corners []contentpatcher.Template
	for _, area := range []*contentpatcher.Area{body.FromArea, body.ToArea} {
		if area != nil {
			corners = append(corners, area.X, area.Y, area.Width, area.Height)
		}
	}
	for _, name := range r.by.Files() {
		guard, span := r.morning(name.Guard), r.by.FromFile.Text.Span()
		if name.Gap != nil {
			r.mapAsset.doubtGap(r.by.Pack, guard, span, name.Gap)
			continue
		}
		real, found := r.by.Pack.Find(name.Text.Value)
		if !found && path.Ext(name.Text.Value) == "" {
			real, found = r.by.Pack.Find(name.Text.Value + ".xnb")
		}
		if !found {
			r.by.Fail(contentpatcher.EditMissingFile, name.Guard, span, "",
				fmt.Sprintf("the file %q, which should be copied onto %s, does not exist", name.Text.Value, r.mapAsset.asset), "correct the path, or add the file")
			r.guard = r.guard.Without(guard)
			continue
		}
		r.each(guard, corners, func(g state.Guard, texts []source.Text) {
			step := pasteStep{guard: g, file: r.file(r.by.Pack, real)}
			n, ok := integers(texts)
			if !ok {
				r.by.Fail(BadArea, g, corners[0].Text.Span(), "", fmt.Sprintf("an area of this edit to %s is not four whole numbers", r.mapAsset.asset), "give X, Y, Width and Height in tiles")
				return
			}
			if body.FromArea != nil {
				step.from, n = rectangle(n), n[4:]
			}
			if body.ToArea != nil {
				step.to = rectangle(n)
			}
			r.pastes = append(r.pastes, step)
		})
	}
}

func rectangle(n []int) *image.Rectangle {
	return &image.Rectangle{Min: image.Pt(n[0], n[1]), Max: image.Pt(n[0]+n[2], n[1]+n[3])}
}

func integers(texts []source.Text) ([]int, bool) {
	numbers := make([]int, len(texts))
	for i, text := range texts {
		n, err := strconv.ParseInt(strings.TrimSpace(text.Value), 10, 32)
		if err != nil {
			return nil, false
		}
		numbers[i] = int(n)
	}
	return numbers, true
}

func (r editReader) readTile(item *contentpatcher.TileEdit) {
	if _, kept := tilemap.LayerNamed(item.Layer.Text.Value); !kept && item.Layer.Parts == nil && !tilemap.IsActorLayer(item.Layer.Text.Value) {
		return
	}
	templates := []contentpatcher.Template{item.X, item.Y, item.Index, item.Layer, item.Tilesheet, item.Remove}
	fixed := len(templates)
	properties := slices.DeleteFunc(slices.Clone(item.Properties), func(member contentpatcher.Member) bool {
		return member.Key.Parts == nil && !tilemap.AffectsTile(member.Key.Text.Value)
	})
	if len(properties) == 0 && item.Index.Text.Value+item.Tilesheet.Text.Value+item.Remove.Text.Value == "" {
		return
	}
	for _, member := range properties {
		templates = append(templates, member.Key, member.Value.Text)
	}
	expand := func(i int) []merge.Expansion {
		if i > fixed && (i-fixed)%2 == 1 && templates[i-1].Parts == nil {
			return r.propertyForms(templates[i-1].Text.Value, templates[i])
		}
		return r.by.Expand(templates[i])
	}
	r.eachOf(r.guard, templates, expand, func(g state.Guard, texts []source.Text) {
		layer, kept := tilemap.LayerNamed(texts[3].Value)
		at, placed := integers(texts[:2])
		index, indexed := integers(texts[2:3])
		actors := ""
		if tilemap.IsActorLayer(texts[3].Value) {
			actors = texts[3].Value
		}
		if !kept && actors == "" || !placed || !indexed && texts[2].Value != "" {
			return
		}
		step := tileStep{g, image.Pt(at[0], at[1]), texts[4].Value, tilemap.TileEdit{Layer: layer, Remove: strings.EqualFold(texts[5].Value, "true")}, actors}
		if indexed {
			step.edit.Index = &index[0]
		}
		for i, member := range properties {
			change := tilemap.PropertyEdit{Name: texts[fixed+2*i].Value, Value: texts[fixed+2*i+1].Value, Delete: member.Value.Kind == source.Null}
			step.edit.Properties = append(step.edit.Properties, change)
		}
		r.tiles = append(r.tiles, step)
	})
}

// propertyForms fills in a tile property's value, and joins the forms that mean the same to a walker.
// A token in the text of a sign then neither multiplies the edit nor puts the map in doubt.
func (r editReader) propertyForms(name string, value contentpatcher.Template) []merge.Expansion {
	var forms []merge.Expansion
	places := map[tilemap.Properties]int{}
	for _, form := range r.by.Expand(value) {
		if form.Gap != nil {
			if form.Gap.PastLimit {
				form.Text = source.Plain(value.Parts[0].Literal)
			}
			if !tilemap.DecidedByStart(name, form.Prefix()) {
				forms = append(forms, form)
				continue
			}
			form.Text, form.Gap = source.Plain(form.WithoutGaps()), nil
		}
		var meaning tilemap.Properties
		meaning.Set(name, form.Text.Value)
		if i, met := places[meaning]; met {
			forms[i].Guard = forms[i].Guard.Or(form.Guard)
		} else {
			places[meaning], forms = len(forms), append(forms, form)
		}
	}
	return forms
}

func (r editReader) readWarps(property string, warps []contentpatcher.Template) {
	for i := range warps {
		r.each(r.guard, warps[i:i+1], func(g state.Guard, texts []source.Text) {
			warp := texts[0]
			if strings.Count(warp.Value, " ") != route.WarpFields-1 || len(route.ParseWarps(warp.Value)) != 1 {
				r.by.Fail(BadWarp, g, warp.Span(), "", fmt.Sprintf("the warp %q is not added to %s, because it is not in the right form", warp.Value, r.mapAsset.asset),
					`write "fromX fromY Location toX toY", with single spaces`)
				return
			}
			prepend := &contentpatcher.TextOperation{Operation: contentpatcher.Prepend, Delimiter: " "}
			r.properties = append(r.properties, propertyStep{guard: g, name: property, value: warp, operation: prepend})
		})
	}
}

func (r editReader) readOperation(op *contentpatcher.TextOperation) {
	if len(op.Target) != 2 || !r.isNeeded(op.Target[1]) {
		return
	}
	r.each(r.guard, []contentpatcher.Template{op.Target[0], op.Target[1], op.Value, op.Search}, func(g state.Guard, texts []source.Text) {
		if strings.EqualFold(texts[0].Value, "MapProperties") {
			r.properties = append(r.properties, propertyStep{guard: g, name: texts[1].Value, value: texts[2], operation: op, search: texts[3].Value})
		}
	})
}
