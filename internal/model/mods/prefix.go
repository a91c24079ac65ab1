package mods

import (
	"slices"
	"strings"
	"unicode"
)

// shortestWord keeps a short word, such as an NPC's name, from resembling an ID by chance.
const shortestWord = 4

// withoutCustom drops the word that Content Patcher once demanded before every new location.
func withoutCustom(name string) string {
	const custom = "custom_"
	if len(name) > len(custom) && strings.EqualFold(name[:len(custom)], custom) {
		return name[len(custom):]
	}
	return name
}

// Prefix is the part of a name that may say whose it is: EastScarp in EastScarp_Village, and in
// Custom_EastScarp_Village. It is "" for a name of one word. Of an asset's name only the last part counts.
func Prefix(name string) string {
	name = withoutCustom(name[strings.LastIndexByte(name, '/')+1:])
	if prefix, _, found := strings.Cut(name, "_"); found {
		return prefix
	}
	return name[:max(0, strings.LastIndexByte(name, '.'))]
}

// Resembles reports whether the start of a name is loosely like a mod's ID, as with EastScarp_Village
// and Author.EastScarpe.CP, DaleyHouse and Author.Daley, or SVE_Cellar and Author.StardewValleyExpandedCP.
func Resembles(name, id string) bool {
	whole, prefix := Squash(withoutCustom(name[strings.LastIndexByte(name, '/')+1:])), Prefix(name)
	if author := authorOf(prefix); author != "" {
		// The prefix is itself an ID, and an author's name alone does not say which of their mods it is.
		prefix = prefix[len(author)+1:]
	}
	prefix = Squash(prefix)
	return slices.ContainsFunc(wordsOf(id), func(word string) bool {
		short, plain := initials(word), Squash(word)
		return len(plain) >= shortestWord && (strings.HasPrefix(whole, plain) || strings.HasPrefix(prefix, plain)) ||
			len(prefix) >= shortestWord && strings.Contains(plain, prefix) ||
			len(prefix) >= shortestWord-1 && (prefix == short || prefix == plain)
	})
}

// wordsOf gives the parts of an ID that name the mod: not its author, nor which half of a download it is.
func wordsOf(id string) []string {
	parts := strings.Split(id, ".")
	if len(parts) > 1 {
		parts = parts[1:]
	}
	var words []string
	for _, word := range parts {
		for _, half := range []string{"CP", "Code", "Core", "DLL", "SMAPI", "NPCs", "NPC", "Mod"} {
			word = strings.TrimPrefix(strings.TrimSuffix(word, half), "NPC")
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

func initials(word string) string {
	return strings.ToLower(strings.Map(func(r rune) rune { return keepIf(r, unicode.IsUpper(r)) }, word))
}

// Squash keeps only letters and digits, in lower case.
func Squash(text string) string {
	return strings.Map(func(r rune) rune { return keepIf(unicode.ToLower(r), unicode.IsLetter(r) || unicode.IsDigit(r)) }, text)
}

func keepIf(r rune, keep bool) rune {
	if keep {
		return r
	}
	return -1
}

// authorOf is the first part of an ID, or "" if it has only one.
func authorOf(id string) string { return id[:max(0, strings.IndexByte(id, '.'))] }

func sameAuthor(a, b string) bool {
	return authorOf(a) != "" && strings.EqualFold(authorOf(a), authorOf(b))
}

// startsWithID reports whether a name has a whole ID in front, as {{ModId}}_Name has.
func startsWithID(name, id string) bool {
	name = withoutCustom(name[strings.LastIndexByte(name, '/')+1:])
	return len(name) > len(id) && strings.EqualFold(name[:len(id)], id) && strings.ContainsRune("_.", rune(name[len(id)]))
}
