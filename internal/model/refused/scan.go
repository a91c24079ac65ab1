package refused

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A word is a key or a plain value in text that need not be JSON.
type word struct {
	text  string
	isKey bool
}

// A string ends with its line, so that one lost quote does not turn the rest of a file inside out.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`//.*|(?s:/\*.*?\*/)|\\.|"(?:[^"\\\n]|\\.)*"?|[\w.-]+|[{}\[:]`)
})

var actions = []string{"load", "editdata", "editmap", "editimage", "include"}

// scan cuts text into the words of each patch, going by braces alone. It also gives the words outside them.
func scan(text string) (patches [][]word, rest []word) {
	var starts []int
	// marked holds the depths at which the open block has shown itself to be a patch.
	marked := map[int]bool{}
	closeBlock := func() {
		depth := len(starts)
		if start := starts[depth-1]; marked[depth] {
			patches, rest = append(patches, slices.Clone(rest[start:])), rest[:start]
		}
		starts, marked[depth] = starts[:depth-1], false
	}
	key := ""
	for _, piece := range pieces().FindAllString(text, -1) {
		before := key
		switch key = ""; piece[0] {
		case '/', '\\':
			key = before
		case '[':
		case '{':
			starts = append(starts, len(rest))
		case '}':
			// An extra brace must not close the file's own block, since the patches after it are lost too.
			if len(starts) > 1 || marked[1] {
				closeBlock()
			}
		case ':':
			if last := len(rest) - 1; last >= 0 {
				rest[last].isKey, key = true, strings.ToLower(rest[last].text)
			}
		default:
			value := strings.ReplaceAll(strings.Trim(piece, `"`), `\\`, `\`)
			rest = append(rest, word{text: value})
			if before == "target" || before == "frommapfile" || before == "action" && slices.Contains(actions, strings.ToLower(value)) {
				marked[len(starts)] = len(starts) > 0
			}
		}
	}
	for len(starts) > 0 {
		closeBlock()
	}
	return patches, rest
}

// after gives the words that follow the first key of a name.
func after(words []word, key string) []word {
	if i := slices.IndexFunc(words, func(w word) bool { return w.isKey && strings.EqualFold(w.text, key) }); i >= 0 {
		return words[i+1:]
	}
	return nil
}

// field gives the plain value of the first key of a name, or "".
func field(words []word, key string) string {
	if rest := after(words, key); len(rest) > 0 && !rest[0].isKey {
		return strings.TrimSpace(rest[0].text)
	}
	return ""
}
