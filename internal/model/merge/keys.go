package merge

import "schedlint/contentpatcher"

// Keys lists the keys that a patch would set in an asset of any kind: those of its Entries, or of the file that it loads.
func (a *Application) Keys() []string {
	var keys []string
	for _, member := range a.Body.Data.Entries {
		for _, key := range a.Expand(member.Key) {
			keys = append(keys, key.Text.Value)
		}
	}
	if a.Action != contentpatcher.Load {
		return keys
	}
	for _, file := range a.Files() {
		root, _ := a.Pack.ReadJSON(file.Text.Value) // a file that cannot be read sets nothing
		for key := range root.Members() {
			keys = append(keys, key.Str())
		}
	}
	return keys
}
