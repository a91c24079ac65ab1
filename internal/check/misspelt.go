package check

import (
	"regexp"
	"strings"

	"schedlint/internal/base/budget"
	"schedlint/internal/model/merge"
)

// spellings counts, once for each, how often a pack's files hold some word.
type spellings map[spelling]int

type spelling struct {
	pack *merge.Pack
	word string
}

// countIn leaves out the word as the end of a path or a translation's key, where it names something else.
func (p *Pass) countIn(pack *merge.Pack, word string) int {
	counts := *Shared(p, func(*Pass) *spellings { return &spellings{} })
	key := spelling{pack, word}
	if _, done := counts[key]; !done {
		counts[key] = 0
		for _, file := range pack.Files() {
			p.World.Budget.Spend(len(file.Text)/8, budget.Step, pack.Span)
			for before, rest, found := strings.Cut(file.Text, word); found; before, rest, found = strings.Cut(rest, word) {
				if !inWord.MatchString(before[max(0, len(before)-1):] + rest[:min(1, len(rest))]) {
					counts[key]++
				}
			}
		}
	}
	return counts[key]
}

var inWord = regexp.MustCompile(`[\w./]`)

// atMisspeltDefinition moves a near miss to the key that defines the name, if that is the text to change:
// the pack has the other spelling several times, and this one nowhere else.
func (p *Pass) atMisspeltDefinition(n Need) Claim {
	if n.meant == "" || n.In == nil || n.In.Entry(n.meant) == nil || strings.EqualFold(n.Name, n.meant) {
		return n.Claim
	}
	writes := n.In.Entry(n.meant).Writes
	write, pack := writes[0], n.Patch.Pack
	if len(writes) > 1 || write.Pack() != pack || write.Key.Content() == "" {
		return n.Claim
	}
	used, uses := n.Name, p.countIn(pack, n.Name)
	// A definition that starts with a token for the mod's ID is used that way too.
	if token, _, found := strings.Cut(write.Key.Content(), "}}"); found && strings.HasPrefix(n.Name, pack.ID) {
		used = token + "}}" + n.Name[len(pack.ID):]
		uses += p.countIn(pack, used)
	}
	if uses < 2 || p.countIn(pack, write.Key.Content()) != 1 {
		return n.Claim
	}
	c := n.Say("the %s is defined as %s, but %s", n.Kind, Quote(n.meant), n.Message).
		WithHelp("write %s here; or, if this spelling is the right one, use it in each of the other places", Quote(used))
	c.Related = nil
	return p.MovedTo(c, write.By.Patch, write.Key)
}
