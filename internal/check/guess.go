package check

import "schedlint/internal/format/source"

// WithGuess notes the name that the help proposes for some text, so that an editor can offer it.
func (c Claim) WithGuess(wrong source.Text, meant string) Claim {
	c.Guess = Claim{}.WithFix(wrong, meant).Fix
	return c
}
