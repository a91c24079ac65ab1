// Package gamequery reads game state queries: the game's own conditions, such as an NPC's UnlockConditions.
// It says what each clause asks, and what is wrong with one that the game cannot read.
package gamequery

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"schedlint/internal/base/typo"
)

// Query is a list of clauses that must all hold. An empty one always holds.
type Query []Clause

// Clause is one question, such as "!SEASON winter".
type Clause struct {
	Negated bool
	// Name is as written, without the "!". Keyword is the same in upper case.
	Name    Word
	Keyword string
	// Args leaves out the player of a PLAYER_ query.
	Args []Word
	// Alternatives holds the arguments of ANY.
	Alternatives []Query
	// Fault is nil if the game can read the clause.
	Fault *Fault
}

// Word is a name or an argument, without its quotes. Start and End are offsets in the text that was parsed.
type Word struct {
	Text       string
	Start, End int
}

// FaultKind says why the game cannot read a clause.
type FaultKind int

// The kinds of fault. The first two make the whole query false. The others make one clause false, before its "!".
const (
	// UnknownName is no fault if a C# mod adds that query.
	UnknownName FaultKind = iota + 1
	// MisspeltName is nearly a name of the game's, or is the name of a Content Patcher token.
	MisspeltName
	TooFewArguments
	// NoPlayer is a PLAYER_ query whose first argument names no player. The game logs nothing for it.
	NoPlayer
	// BadArgument is a word where a number, a season, a weekday or a relationship belongs.
	BadArgument
)

// Fault is what is wrong with a clause.
type Fault struct {
	Kind FaultKind
	At   Word
	// Meant is the right name, for MisspeltName. IsToken says that the written one is a Content Patcher token.
	Meant   string
	IsToken bool
	// Needs is the least number of arguments, with the player, for TooFewArguments and NoPlayer.
	Needs int
	// Wanted says what belongs there, for BadArgument: "a whole number".
	Wanted string
}

// Each level of ANY needs its quotes escaped once more, so no real query comes near this depth.
const maxDepth = 8

// Parse reads a query. It never fails: a clause that the game cannot read has a Fault.
func Parse(text string) Query { return parse(Word{text, 0, len(text)}, 0) }

func parse(text Word, depth int) Query {
	var query Query
	for _, piece := range split(text, ',') {
		words := split(piece, ' ')
		for i := range words {
			words[i] = unquote(words[i])
		}
		query = append(query, newClause(words, depth))
	}
	return query
}

func newClause(words []Word, depth int) Clause {
	c := Clause{Name: words[0], Args: words[1:]}
	if c.Negated = strings.HasPrefix(c.Name.Text, "!"); c.Negated {
		c.Name = c.Name.slice(1, len(c.Name.Text))
	}
	c.Keyword = strings.ToUpper(c.Name.Text)
	least, known := leastArguments()[c.Keyword]
	switch {
	case !known:
		c.Fault = unknownName(c)
	case len(c.Args) < least:
		c.Fault = &Fault{Kind: TooFewArguments, At: c.Name, Needs: least}
	case c.Keyword == "ANY" && depth < maxDepth:
		for _, arg := range c.Args {
			c.Alternatives = append(c.Alternatives, parse(arg, depth+1))
		}
	case c.IsAboutPlayer() && !IsPlayer(c.Args[0].Text):
		c.Fault = &Fault{Kind: NoPlayer, At: c.Args[0], Needs: least}
	case c.IsAboutPlayer():
		c.Args = c.Args[1:]
	}
	if c.Fault == nil {
		c.Fault = badArgument(c)
	}
	return c
}

// IsAboutPlayer reports whether the clause takes a player as its first argument.
func (c Clause) IsAboutPlayer() bool { return strings.HasPrefix(c.Keyword, "PLAYER_") }

// IsPlayer reports whether a word names one or more players.
func IsPlayer(word string) bool {
	_, err := strconv.ParseInt(word, 10, 64)
	return err == nil || slices.Contains([]string{"any", "all", "current", "host", "target"}, strings.ToLower(word))
}

func unknownName(c Clause) *Fault {
	meant, isToken := queriesOfTokens[strings.TrimSuffix(c.Keyword, ":")]
	found := isToken
	// A mod's own queries start with its ID.
	if !found && !strings.Contains(c.Keyword, ".") {
		meant, found = nearestName(c.Keyword)
	}
	if !found {
		return &Fault{Kind: UnknownName, At: c.Name}
	}
	return &Fault{Kind: MisspeltName, At: c.Name, Meant: meant, IsToken: isToken}
}

// nearestName also finds a name whose underscores, or whose PLAYER_, were left out.
func nearestName(keyword string) (string, bool) {
	letters := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	for _, name := range names() {
		if letters(name) == letters(keyword) || name == "PLAYER_"+keyword {
			return name, true
		}
	}
	return typo.Nearest(keyword, names())
}

// Faults lists the clauses that have a fault, with those inside ANY.
func (q Query) Faults() []Clause {
	var faulty []Clause
	q.walk(func(c Clause) {
		if c.Fault != nil {
			faulty = append(faulty, c)
		}
	})
	return faulty
}

// Asks gives the first clause, at any depth, that has one of these keywords.
func (q Query) Asks(keywords ...string) (first Clause, found bool) {
	q.walk(func(c Clause) {
		if !found && slices.Contains(keywords, c.Keyword) {
			first, found = c, true
		}
	})
	return first, found
}

func (q Query) walk(visit func(Clause)) {
	for _, c := range q {
		visit(c)
		for _, alternative := range c.Alternatives {
			alternative.walk(visit)
		}
	}
}

// Texts gives the arguments from one on.
func (c Clause) Texts(from int) []string {
	var texts []string
	for _, arg := range c.Args[min(from, len(c.Args)):] {
		texts = append(texts, arg.Text)
	}
	return texts
}

// Bounds reads "min [max]" from one argument on, in a clause with no fault.
func (c Clause) Bounds(from int) (low, high int) {
	low, _ = strconv.Atoi(c.Args[from].Text)
	if high = math.MaxInt; from+1 < len(c.Args) {
		high, _ = strconv.Atoi(c.Args[from+1].Text)
	}
	return low, high
}

// slice gives a part of the word. Where quotes were taken out of it, the part has the place of the whole.
func (w Word) slice(start, end int) Word {
	if len(w.Text) != w.End-w.Start {
		return Word{w.Text[start:end], w.Start, w.End}
	}
	return Word{w.Text[start:end], w.Start + start, w.Start + end}
}

// split cuts outside quotes. It gives the trimmed pieces that are not empty, with their quotes kept.
func split(w Word, separator byte) []Word {
	var pieces []Word
	start, quoted := 0, false
	for i := 0; i <= len(w.Text); i++ {
		switch {
		case i == len(w.Text) || w.Text[i] == separator && !quoted:
			if piece := strings.TrimSpace(w.Text[start:i]); piece != "" {
				start += strings.Index(w.Text[start:i], piece)
				pieces = append(pieces, w.slice(start, start+len(piece)))
			}
			start = i + 1
		case w.Text[i] == '\\' && i+1 < len(w.Text):
			i++
		case w.Text[i] == '"':
			quoted = !quoted
		}
	}
	return pieces
}

var withoutQuotes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `"`, "")

func unquote(w Word) Word {
	if last := len(w.Text) - 1; last > 0 && w.Text[0] == '"' && w.Text[last] == '"' {
		w = w.slice(1, last)
	}
	w.Text = withoutQuotes.Replace(w.Text)
	return w
}
