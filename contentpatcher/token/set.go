package token

import (
	"slices"
	"strings"
)

// Up to this many values, comparing each with each is quicker than a map.
const smallSet = 16

// Set splits a text at commas into trimmed values, without blanks and without duplicates ignoring case.
func Set(text string) []string { return distinct(strings.Split(text, ",")) }

// distinct trims the values and drops blanks and duplicates, in place.
func distinct(values []string) []string {
	var seen map[string]bool
	if len(values) > smallSet {
		seen = make(map[string]bool)
	}
	set := values[:0]
	for _, value := range values {
		value = strings.TrimSpace(value)
		repeated := false
		if seen == nil {
			repeated = holds(set, value)
		} else {
			key := fold(value)
			repeated, seen[key] = seen[key], true
		}
		if value != "" && !repeated {
			set = append(set, value)
		}
	}
	if len(set) == 0 {
		return nil
	}
	return set
}

func fold(value string) string { return strings.ToLower(strings.ToUpper(value)) }

func holds(values []string, sought string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(value, sought) })
}

// overlap reports whether two lists share a value, ignoring case.
func overlap(left, right []string) bool {
	if min(len(left), len(right)) <= smallSet {
		return slices.ContainsFunc(left, func(value string) bool { return holds(right, value) })
	}
	seen := make(map[string]bool, len(left))
	for _, value := range left {
		seen[fold(value)] = true
	}
	return slices.ContainsFunc(right, func(value string) bool { return seen[fold(value)] })
}

// Normalize puts a lone capitalised season, or a lone boolean in any case, in lower case.
// It never changes the slice that it is given.
func Normalize(values []string) []string {
	if len(values) != 1 {
		return values
	}
	value := values[0]
	season := value == "Spring" || value == "Summer" || value == "Fall" || value == "Winter"
	if season || strings.EqualFold(value, "true") || strings.EqualFold(value, "false") {
		return []string{strings.ToLower(value)}
	}
	return values
}
