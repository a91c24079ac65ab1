package typo

import "strings"

// NearestPerson is Nearest for names of people, of which many differ by one letter. Andy and Alexa may be
// other mods' people, and no typos for Sandy and Alex.
func NearestPerson(name string, names []string) (string, bool) {
	meant, ok := Nearest(name, names)
	word, real := strings.ToLower(name), strings.ToLower(meant)
	if ok && (word == real || addsPrefix(word, real) || addsPrefix(real, word) || word[0] == real[0] && !strings.HasPrefix(word, real) || IsKeySlip(name, meant)) {
		return meant, true
	}
	return "", false
}

// IsKeySlip reports whether a word is a name with two neighbours swapped or a letter typed twice.
// Nobody would call another thing that.
func IsKeySlip(word, name string) bool {
	a, b := []rune(strings.ToLower(word)), []rune(strings.ToLower(name))
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	if len(a) == len(b)+1 {
		return i > 0 && a[i] == a[i-1] && string(a[i+1:]) == string(b[i:])
	}
	return len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && string(a[i+2:]) == string(b[i+2:])
}
