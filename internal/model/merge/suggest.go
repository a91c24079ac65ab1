package merge

import (
	"fmt"

	"schedlint/internal/base/typo"
)

func (p *Pack) suggestFile(name string) string {
	return didYouMean(name, p.allFiles(), "the path starts at the folder that holds content.json")
}

func didYouMean(word string, names []string, otherwise string) string {
	if meant, ok := typo.Nearest(word, names); ok {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return otherwise
}
