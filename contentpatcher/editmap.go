package contentpatcher

import "slices"

var mapFields = []string{"FromFile", "MapTiles", "MapProperties", "AddWarps", "AddNpcWarps", "TextOperations"}

func (r *reader) mapEdit(fields record) MapEdit {
	if !slices.ContainsFunc(mapFields, fields.has) {
		r.rejectIdle(fields, EditMap, mapFields)
	}
	mode, _ := r.keyword(fields, "PatchMode", []string{ReplaceByLayer: "ReplaceByLayer", Overlay: "Overlay", Replace: "Replace"}, PatchInvalidField)
	edit := MapEdit{
		FromArea:       r.area(fields, "FromArea"),
		ToArea:         r.area(fields, "ToArea"),
		Mode:           PatchMode(mode),
		Properties:     r.members(fields.pairs("MapProperties"), (*reader).textValue),
		AddWarps:       r.templates(fields.items("AddWarps")),
		AddNPCWarps:    r.templates(fields.items("AddNpcWarps")),
		TextOperations: r.textOperations(fields),
	}
	for _, tile := range fields.records("MapTiles") {
		edit.Tiles = append(edit.Tiles, r.tileEdit(tile))
	}
	return edit
}

func (r *reader) area(fields record, name string) *Area {
	if !fields.has(name) {
		return nil
	}
	area := fields.record(name)
	return &Area{r.template(area.text("X")), r.template(area.text("Y")), r.template(area.text("Width")), r.template(area.text("Height"))}
}

func (r *reader) tileEdit(tile record) TileEdit {
	if !tile.has("Position") {
		r.reject(tile.lacks(r.pack.Mod, PatchInvalidField, "an item of MapTiles", "Position", `{ "X": 1, "Y": 2 }`))
	}
	position := tile.record("Position")
	return TileEdit{
		Layer:      r.template(tile.text("Layer")),
		X:          r.template(position.text("X")),
		Y:          r.template(position.text("Y")),
		Tilesheet:  r.template(tile.text("SetTilesheet")),
		Index:      r.template(tile.text("SetIndex")),
		Remove:     r.template(tile.text("Remove")),
		Properties: r.members(tile.pairs("SetProperties"), (*reader).textValue),
		Span:       tile.span,
	}
}
