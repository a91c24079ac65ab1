package packtest

import (
	"fmt"
	"html"
	"strings"
)

// Map draws a TMX map from rows with spaces between them: . is floor, # a wall, ~ water and T a tree.
// Each property is "name=value". Its one tilesheet is called "sheet".
func Map(drawing string, properties ...string) string {
	rows := strings.Fields(drawing)
	var tmx strings.Builder
	tmx.WriteString(`<map orientation="orthogonal"><properties>`)
	for _, property := range properties {
		name, value, _ := strings.Cut(html.EscapeString(property), "=")
		fmt.Fprintf(&tmx, `<property name="%s" value="%s"/>`, name, value)
	}
	tmx.WriteString(`</properties><tileset firstgid="1" name="sheet" tilecount="64"><image source="paths.png"/>` +
		`<tile id="1"><properties><property name="Passable" value="F"/></properties></tile></tileset>`)
	for _, layer := range [][2]string{{"Back", "1,1,2,1,"}, {"Buildings", "0,1,0,0,"}, {"Paths", "0,0,0,10,"}} {
		n := strings.SplitAfter(layer[1], ",")
		cells := strings.NewReplacer(".", n[0], "#", n[1], "~", n[2], "T", n[3]).Replace(strings.Join(rows, ""))
		fmt.Fprintf(&tmx, `<layer name="%s" width="%d" height="%d"><data encoding="csv">%s</data></layer>`,
			layer[0], len(rows[0]), len(rows), strings.TrimSuffix(cells, ","))
	}
	return tmx.String() + "</map>"
}

// EditMap is an EditMap patch with the given fields.
func EditMap(target string, fields ...string) string { return patch("EditMap", target, fields) }

// Location is the patches that add a location, whose map Maps/<name> comes from a file.
func Location(name, file string) string {
	return Edit("Data/Locations", fmt.Sprintf(`%q: { "CreateOnLoad": { "MapPath": "Maps/%s" } }`, name, name)) + ",\n" + Load("Maps/"+name, file)
}
