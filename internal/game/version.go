package game

import (
	"slices"

	"github.com/tidwall/gjson"

	"schedlint/internal/format/record"
	"schedlint/schedule"
)

// detectVersion tells the game's version from assets that only one has. A partial folder may have none of them.
func (f *folder) detectVersion() (version schedule.Version, known bool) {
	hasAny := func(assets ...string) bool {
		return slices.ContainsFunc(assets, func(asset string) bool {
			_, ok := f.files[assetID(asset)]
			return ok
		})
	}
	// 1.6 comes first, because an update can leave old files behind.
	if hasAny(charactersAsset, "Data/PassiveFestivals", "Data/Objects", "Strings/1_6_Strings") {
		return schedule.V16, true
	}
	if hasAny(dispositionsAsset, "Data/ObjectInformation") {
		return schedule.V15, true
	}
	if file, ok := f.files[assetID(locationsAsset)]; ok {
		if rows, err := f.readStrings(file); err == nil && len(rows) > 0 {
			return schedule.V15, true
		}
	}
	return schedule.V16, false
}

// readOldRecords gives game 1.5's characters or locations as the records of 1.6.
// What 1.5 keeps in its code, 1.6 moved into these assets, so the 1.6 catalogue supplies it.
func (f *folder) readOldRecords(file assetFile) ([]Entry, error) {
	modern, _ := builtin(schedule.V16).Dictionary(file.asset)
	switch modern.Name {
	case locationsAsset:
		return f.oldLocations(modern.Entries), nil
	case charactersAsset:
		rows, err := f.readStrings(file)
		if err != nil {
			return nil, err
		}
		return rows, convertEach(rows, func(row Entry) (string, *record.Failure) { return oldCharacter(row, modern.Entries) })
	}
	return nil, errOtherKind
}

// oldLocations keeps the locations whose maps this game has.
func (f *folder) oldLocations(modern []Entry) []Entry {
	var entries []Entry
	for _, entry := range modern {
		if location := record.ReadLocation(entry.Value); location.Created && f.Has(location.MapPath) {
			entries = append(entries, Entry{Key: entry.Key, Value: entry.Value})
		}
	}
	return entries
}

func oldCharacter(row Entry, modern []Entry) (string, *record.Failure) {
	character, failure := record.FromDisposition("", row.Value)
	i := slices.IndexFunc(modern, func(entry Entry) bool { return entry.Key == row.Key })
	if failure != nil || i < 0 {
		return character, failure
	}
	inCode := []string{"UnlockConditions", "TextureName", "Size"}
	if len(record.ReadCharacter(modern[i].Value).Homes) > 1 {
		inCode = append(inCode, "Home") // one who moves house
	}
	for _, member := range inCode {
		if character, failure = record.For(charactersAsset).SetEntry(character, nil, member, gjson.Get(modern[i].Value, member).Raw); failure != nil {
			break
		}
	}
	return character, failure
}
