package tilemap

import (
	"reflect"
	"testing"
)

func TestARememberedTilesetGivesTheSameMap(t *testing.T) {
	var known Tilesets
	want := mustRead(t, sampleTMX)
	for range 2 {
		if got, err := known.ReadTMX([]byte(sampleTMX), nil); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	}
	if len(known.byText) == 0 {
		t.Error("nothing was remembered")
	}
}
