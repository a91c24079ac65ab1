package tilemap

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"image"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

const sampleTileset = `<tileset firstgid="1" name="town" tilecount="40"><image source="spring_town.png"/>
 <tile id="1"><properties><property name="Type" value="Stone"/></properties></tile>
 <tile id="2"><properties><property name="Passable" value="F"/></properties></tile>
 <tile id="3"><animation><frame tileid="2"/><frame tileid="0"/></animation></tile>
</tileset>`

const sampleBuildings = `<data encoding="csv">0,1,4,
2147483649,1,0</data>`

const sampleTMX = `<?xml version="1.0"?><!-- <map> -->
<map orientation="orthogonal" width="3" height="2">
<properties><property name="Warp" value="0 0 A&amp;B
1 1"/><property name="Music" value='a > b'/></properties>` + sampleTileset + `
<layer name="Back" width="3" height="2"><data encoding="csv">2,1,1,3,1,1</data></layer>
<layer name="Buildings" width="3" height="2">` + sampleBuildings + `</layer>
<group><layer name="Paths" width="3" height="2"><data encoding="csv">10,10,10,10,10,10</data></layer></group>
<objectgroup name="Buildings">
 <object name="TileData" x="16.5" y="16" width="32" height="16"><properties><property name="Action" value="Warp 1 2 Shop"/></properties></object>
 <object name="TileData" x="16" y="0" width="15" height="16"><properties><property name="Passable" value="T"/></properties></object>
 <object name="Other" x="16" y="0" width="16" height="16"><properties><property name="Passable" value="T"/></properties></object>
</objectgroup></map>`

func checkSample(t *testing.T, m *Map, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := m.Terrain(), []Terrain{Stone, Wall, 0, Water | Wall, Wall, 0}; !slices.Equal(got, want) {
		t.Errorf("terrain = %v, want %v", got, want)
	}
	if got := maps.Collect(m.Doors()); !maps.Equal(got, map[image.Point]string{{1, 1}: "Warp 1 2 Shop"}) {
		t.Errorf("doors = %v", got)
	}
	if m.Properties["Warp"] != "0 0 A&B 1 1" || m.HasLayer(Paths) {
		t.Errorf("properties = %v, Paths read: %v", m.Properties, m.HasLayer(Paths))
	}
	roundTrip(t, m)
}

func packedBuildings(compression string) string {
	var packed bytes.Buffer
	var w io.Writer = &packed
	switch compression {
	case "zlib":
		w = zlib.NewWriter(w)
	case "gzip":
		w = gzip.NewWriter(w)
	}
	_ = binary.Write(w, binary.LittleEndian, []uint32{0, 1, 4, 1<<31 | 1, 1, 0})
	if closer, ok := w.(io.Closer); ok {
		_ = closer.Close()
	}
	data := `<data encoding="base64" compression="` + compression + "\">\n  " + base64.StdEncoding.EncodeToString(packed.Bytes()) + "\n </data>"
	return strings.Replace(sampleTMX, sampleBuildings, data, 1)
}

func tmxForms() map[string]string {
	return map[string]string{
		"csv": sampleTMX, "plain": packedBuildings(""), "zlib": packedBuildings("zlib"), "gzip": packedBuildings("gzip"),
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(sampleTMX, ">\n", ">\r\n"),
		"elements":     strings.Replace(sampleTMX, sampleBuildings, `<data><tile/><tile gid="1"/><tile gid="4"/><tile gid="2147483649"/><tile gid="1"/><tile/></data>`, 1),
		"tsx":          strings.Replace(sampleTMX, sampleTileset, `<tileset firstgid="1" source="town.tsx"/>`, 1),
	}
}

func openTileset(name string) ([]byte, error) {
	if name != "town.tsx" {
		return nil, fs.ErrNotExist
	}
	return []byte(sampleTileset), nil
}

func TestEveryFormOfTMXReadsAlike(t *testing.T) {
	for name, text := range tmxForms() {
		t.Run(name, func(t *testing.T) {
			m, err := ReadTMX([]byte(text), openTileset)
			checkSample(t, m, err)
		})
	}
}

func TestBadTMXNamesItsFault(t *testing.T) {
	for _, c := range []struct{ old, with, want string }{
		{"orthogonal", "isometric", "orientation"},
		{"</map>", "", "ends in the middle"},
		{"0,1,4", "0,1,41", "tile number 41"},
		{"0,1,4", "0,x,4", "other than numbers"},
		{`"Back" width="3"`, `"Back" width="2000000000"`, "each side"},
		{sampleBuildings, `<data encoding="base64" compression="zstd">AAAA</data>`, "zstd"},
		{sampleBuildings, `<data encoding="csv"><chunk/></data>`, "infinite"},
		{sampleTileset, `<tileset source="gone.tsx"/>`, "gone.tsx"},
		{`<tile id="1">`, `<tile id="99999999">`, "limit"},
	} {
		_, err := ReadTMX([]byte(strings.Replace(sampleTMX, c.old, c.with, 1)), openTileset)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: error = %v, want %q", c.with, err, c.want)
		}
	}
}

// sampleTBIN is sampleTMX in the other format. Ints are i32, and strings have their length in front.
func sampleTBIN() []byte {
	const text, boolean = byte(3), byte(0)
	out := []byte("tBIN10")
	add := func(items ...any) {
		for _, item := range items {
			switch item := item.(type) {
			case int:
				out = binary.LittleEndian.AppendUint32(out, uint32(item))
			case string:
				out = append(binary.LittleEndian.AppendUint32(out, uint32(len(item))), item...)
			case rune:
				out = append(out, byte(item))
			case byte:
				out = append(out, item)
			}
		}
	}
	tiles := func(indexes ...int) {
		for _, index := range indexes {
			add('S', index, byte(0), 0)
		}
	}
	add("id", "", 1, "Warp", text, "0 0 A&B 1 1")
	add(1, "town", "", "spring_town", 8, 5, 16, 16, 0, 0, 0, 0, 2, "@TileIndex@1@Type", text, "Stone", "@TileIndex@2@Passable", boolean, byte(0))
	add(2, "Buildings", byte(1), "", 3, 2, 16, 16, 0, 'N', 1, 'T', "town")
	tiles(0)
	add('A', 100, 2, 'T', "town")
	tiles(2, 0)
	add(0)
	tiles(0)
	add('S', 0, byte(0), 1, "Action", text, "Warp 1 2 Shop", 'N', 1)
	add("Back", byte(1), "", 3, 2, 16, 16, 0, 'T', "town")
	tiles(1, 0, 0, 2, 0, 0)
	return out
}

func TestReadTBIN(t *testing.T) {
	data := sampleTBIN()
	m, err := ReadTBIN(data)
	checkSample(t, m, err)
	for size := range len(data) {
		if _, err := ReadTBIN(data[:size]); err == nil {
			t.Fatalf("no error when cut to %d bytes", size)
		}
	}
}

func TestBinaryFormHoldsNoArt(t *testing.T) {
	redrawn := strings.NewReplacer("2,1,1,3,1,1", "2,7,8,3,9,20", "a > b", "other").Replace(sampleTMX)
	if !bytes.Equal(roundTrip(t, mustRead(t, sampleTMX)), roundTrip(t, mustRead(t, redrawn))) {
		t.Error("maps that differ only in their pictures have different facts")
	}
}

func mustRead(tb testing.TB, text string) *Map {
	m, err := ReadTMX([]byte(text), nil)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func FuzzReadTMX(f *testing.F) {
	for _, text := range tmxForms() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := ReadTMX(data, openTileset); err == nil {
			roundTrip(t, m)
		}
	})
}

func FuzzReadTBIN(f *testing.F) {
	f.Add(sampleTBIN())
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := ReadTBIN(data); err == nil {
			roundTrip(t, m)
		}
	})
}

func FuzzUnmarshalBinary(f *testing.F) {
	seed := mustRead(f, sampleTMX).Facts(nil)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		var m Map
		if m.UnmarshalBinary(data) == nil {
			roundTrip(t, &m)
		}
	})
}
