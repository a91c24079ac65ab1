package main

import "strings"

// closeQuotes mends a Windows command line with a quoted folder that ends in a backslash, as tab completion
// writes it: "C:\My Mod\". Windows takes that \" for a quote inside the argument, which then swallows the rest.
func closeQuotes(line string) string {
	var mended strings.Builder
	quoted, inner, backslashes := false, false, 0
	for i, c := range []byte(line) {
		atEnd := i+1 == len(line) || line[i+1] == ' '
		switch escaped := backslashes%2 == 1; {
		case c != '"':
		case !escaped:
			quoted, inner = !quoted, false
		case quoted && !inner && atEnd:
			mended.WriteByte('\\')
			quoted = false
		default:
			inner = !inner
		}
		if backslashes++; c != '\\' {
			backslashes = 0
		}
		mended.WriteByte(c)
	}
	return mended.String()
}

// withoutStrayQuote mends such a folder after another program has read it, and passed it on with the quote.
func withoutStrayQuote(arg string) string {
	if strings.Count(arg, `"`) == 1 && !exists(arg) {
		return strings.TrimSuffix(arg, `"`)
	}
	return arg
}
