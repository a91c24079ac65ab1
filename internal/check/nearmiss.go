package check

import (
	"slices"
	"strings"
	"unicode"

	"schedlint/internal/model/merge"
)

// numberedForms lists, quoted, the first few real names that are the missing one with a number after it.
func numberedForms(missing string, known []string) []string {
	const shown = 3
	var forms []string
	for _, name := range known {
		if len(forms) < shown && name != missing && strings.TrimRight(name, "0123456789") == missing {
			forms = append(forms, quote(name))
		}
	}
	return forms
}

// surelyMeans keeps a near miss even though another mod may define the name. It is not kept if it is just
// the next in a numbered series or a longer name for a new thing, or a person: Andy is no typo for Sandy.
func (n need) surelyMeans(meant string) bool {
	name := n.name
	if strings.EqualFold(name, meant) || n.assetName() == merge.CharactersAsset {
		return strings.EqualFold(name, meant)
	}
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, text)
	}
	own, other := letters(name), letters(meant)
	return own != other && (len(own) <= len(other)+1 || !strings.Contains(own, other))
}

func (n need) suggest(meant string, known []string) Claim {
	c := n.help("did you mean %s?", quote(meant))
	if strings.EqualFold(n.name, meant) {
		c = c.help("write %s: the game minds capital letters here", quote(meant))
		twins := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !strings.EqualFold(name, meant) })
		if n.written.Value == n.name && len(twins) == 1 {
			c = c.fix(n.written, meant)
		}
	}
	if n.asset != nil && n.asset.Entry(meant) != nil {
		writes := n.asset.Entry(meant).Writes
		c = c.also(writes[len(writes)-1].Pack(), writes[len(writes)-1].Key, "%s is set here", quote(meant))
	}
	return c
}
