// Package typo finds the real name that a mistyped one was meant to be.
package typo

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestWord bounds the quadratic cost of comparing two words. No real name comes near it.
const longestWord = 256

// Nearest gives the one name that word is a near miss of: the word in another letter case, else with
// a prefix dropped or added, else with a typo. A word that is itself a name has none, and nor has one
// that is equally near to several. The order of names does not matter.
func Nearest(word string, names []string) (string, bool) {
	if word == "" || len(word) > longestWord || slices.Contains(names, word) {
		return "", false
	}
	lower := strings.ToLower(word)
	var best []string
	least := noMatch
	for _, name := range names {
		if plainlyDiffer(lower, name) {
			continue
		}
		cost := missCost(lower, strings.ToLower(name))
		if cost < least {
			least, best = cost, best[:0]
		}
		if cost == least && cost != noMatch {
			best = append(best, name)
		}
	}
	if len(best) == 0 || slices.ContainsFunc(best, func(name string) bool { return !strings.EqualFold(name, best[0]) }) {
		return "", false
	}
	return slices.Min(best), true
}

// Closest gives the n names that are closest to word, closest first, however far they are.
func Closest(word string, names []string, n int) []string {
	lower := clip(strings.ToLower(word))
	distances := make(map[string]int, len(names))
	for _, name := range names {
		distances[name] = distance(lower, clip(strings.ToLower(name)))
	}
	sorted := slices.SortedFunc(slices.Values(names), func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b))
	})
	sorted = slices.Compact(sorted)
	return sorted[:max(0, min(n, len(sorted)))]
}

func clip(word string) string { return word[:min(len(word), longestWord)] }

// The costs of a miss, best first. A typo costs its number of edits more than otherPrefix.
const (
	otherCase = iota
	otherPrefix
	noMatch = 1 << 10
)

// plainlyDiffer rules out most names without the cost of comparing them: too many of one word's letters are
// missing from the other, and neither can be the other behind a prefix.
func plainlyDiffer(word, name string) bool {
	a, b := letters(word), letters(name)
	if a&notASCII != 0 || b&notASCII != 0 || len(word) > len(name) && b&^a == 0 || len(name) > len(word) && a&^b == 0 {
		return false
	}
	return abs(len(word)-len(name)) > mostEdits || bits.OnesCount64(a&^b) > mostEdits || bits.OnesCount64(b&^a) > mostEdits
}

const notASCII = 1 << 63

// letters has a bit for each letter of a word, in either case. Other characters share those bits.
func letters(word string) (set uint64) {
	for i := range len(word) {
		set |= 1<<(word[i]&31) | uint64(word[i]>>7)<<63
	}
	return set
}

func missCost(word, name string) int {
	switch {
	case word == name:
		return otherCase
	case addsPrefix(word, name) || addsPrefix(name, word):
		return otherPrefix
	case len(name) > longestWord || abs(utf8.RuneCountInString(word)-utf8.RuneCountInString(name)) > mostEdits:
		return noMatch
	}
	// What both names start with, such as a mod's ID or a folder, says nothing about how alike they are.
	shared := sharedPrefix(word, name)
	word, name = word[shared:], name[shared:]
	edits := distance(word, name)
	if edits > allowedEdits(word, name) || digits(word) != digits(name) {
		return noMatch
	}
	return otherPrefix + edits
}

// addsPrefix reports whether long is short behind a prefix such as "Custom_" or "Author.Mod_".
func addsPrefix(long, short string) bool {
	prefix, ok := strings.CutSuffix(long, short)
	if !ok || len(short) < 3 {
		return false
	}
	// "fall_Mon" is a name of its own, not "Mon" with a prefix.
	return (strings.HasPrefix(prefix, "custom_") || strings.Contains(prefix, ".")) && strings.ContainsAny(prefix[len(prefix)-1:], "_.")
}

// sharedPrefix is the length of the whole segments with which both words start.
func sharedPrefix(a, b string) int {
	shared := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if strings.IndexByte(`_./\`, a[i]) >= 0 {
			shared = i + 1
		}
	}
	return shared
}

const mostEdits = 2

func allowedEdits(a, b string) int {
	switch length := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b)); {
	case length >= 9:
		return mostEdits
	case length >= 4 || length == 3 && swapped([]rune(a), []rune(b)):
		return 1
	}
	return 0
}

// digits tells numbered names apart: "Room2" is no typo of "Room1".
func digits(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, word)
}

// distance counts edits, with a swap of two neighbours as one.
func distance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	// A swap saves one edit, which matters only near the threshold.
	if edits < 2 || edits > 2*mostEdits {
		return edits
	}
	runes := []rune(a)
	for i := 1; i < len(runes); i++ {
		runes[i-1], runes[i] = runes[i], runes[i-1]
		if strings.Contains(b, string(runes[i-1:i+1])) {
			edits = min(edits, 1+levenshtein.ComputeDistance(string(runes), b))
		}
		runes[i-1], runes[i] = runes[i], runes[i-1]
	}
	return edits
}

// swapped reports whether two words of three letters differ by a swap of neighbours.
func swapped(a, b []rune) bool {
	return len(a) == 3 && (slices.Equal(b, []rune{a[1], a[0], a[2]}) || slices.Equal(b, []rune{a[0], a[2], a[1]}))
}

func abs(n int) int { return max(n, -n) }
