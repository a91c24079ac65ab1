package check

import (
	"slices"
	"strings"
	"unicode"
)

// numberedForms lists, quoted, the first few real names that are the missing one with a number after it.
func numberedForms(missing string, known []string) []string {
	const shown = 3
	var forms []string
	for _, name := range known {
		if len(forms) < shown && name != missing && strings.TrimRight(name, "0123456789") == missing {
			forms = append(forms, Quote(name))
		}
	}
	return forms
}

// surelyMeans keeps a near miss even though another mod may define the name. It is not kept if it is just
// the next in a numbered series or a longer name for a new thing.
func (n Need) surelyMeans(meant string) bool {
	name := n.Name
	if strings.EqualFold(name, meant) {
		return true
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

func (n Need) suggest(meant string, known []string) Claim {
	c := n.WithHelp("did you mean %s?", Quote(meant))
	if n.Written.Value == n.Name {
		c = c.WithGuess(n.Written, meant)
	}
	if strings.EqualFold(n.Name, meant) {
		c = c.WithHelp("write %s: the game minds capital letters here", Quote(meant))
		twins := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !strings.EqualFold(name, meant) })
		if n.Written.Value == n.Name && len(twins) == 1 {
			c = c.WithFix(n.Written, meant)
		}
	}
	if n.In != nil && n.In.Entry(meant) != nil {
		writes := n.In.Entry(meant).Writes
		c = c.Also(writes[len(writes)-1].Pack(), writes[len(writes)-1].Key, "%s is set here", Quote(meant))
	}
	return c
}
