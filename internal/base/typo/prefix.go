package typo

import "strings"

// WithPrefix gives the one name that is word behind a prefix such as "Author.Mod_", ignoring case.
func WithPrefix(word string, names []string) (string, bool) {
	found := ""
	for _, name := range names {
		at := len(name) - len(word)
		if word == "" || at < 2 || !strings.EqualFold(name[at:], word) || name[at-1] != '_' && name[at-1] != '.' {
			continue
		}
		if found != "" && !strings.EqualFold(found, name) {
			return "", false
		}
		if found == "" {
			found = name
		}
	}
	return found, found != ""
}
