package tilemap

import (
	"bytes"
	"errors"
	"html"
	"strconv"
	"strings"
)

// xmlScanner steps from tag to tag without allocating. encoding/xml takes some thirty times as long
// over a map, most of which is layer data that this scanner jumps across.
type xmlScanner struct {
	rest []byte
	// name and attributes are those of the tag last opened.
	name, attributes []byte
	// depth counts the open elements, that tag among them.
	depth       int
	selfClosing bool
	err         error
}

var errCutShort = errors.New("the XML ends in the middle of an element")

// child advances to the next element directly inside the one open at the given depth.
func (s *xmlScanner) child(parent int) bool {
	for s.err == nil {
		if s.selfClosing {
			s.selfClosing = false
			s.depth--
		}
		if s.depth < parent {
			return false
		}
		if s.nextTag() && s.depth == parent+1 {
			return true
		}
	}
	return false
}

// nextTag passes one piece of markup, and reports whether it opened an element.
func (s *xmlScanner) nextTag() bool {
	start := bytes.IndexByte(s.rest, '<')
	if start < 0 || start+1 == len(s.rest) {
		s.err = errCutShort
		return false
	}
	s.rest = s.rest[start+1:]
	switch {
	case s.rest[0] == '/':
		if end := bytes.IndexByte(s.rest, '>'); end >= 0 {
			s.rest = s.rest[end+1:]
		} else {
			s.rest, s.err = nil, errCutShort
		}
		s.depth--
	case s.rest[0] != '!' && s.rest[0] != '?':
		return s.openTag()
	case bytes.HasPrefix(s.rest, []byte("!--")):
		s.skipPast("-->")
	case bytes.HasPrefix(s.rest, []byte("![CDATA[")):
		s.skipPast("]]>")
	default:
		s.skipPast(">")
	}
	return false
}

func (s *xmlScanner) skipPast(end string) {
	_, rest, found := bytes.Cut(s.rest, []byte(end))
	if s.rest = rest; !found {
		s.err = errCutShort
	}
}

func (s *xmlScanner) openTag() bool {
	text := s.rest
	nameEnd := 0
	for nameEnd < len(text) && text[nameEnd] > ' ' && text[nameEnd] != '>' && text[nameEnd] != '/' {
		nameEnd++
	}
	for i := nameEnd; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'':
			for i++; i < len(text) && text[i] != c; i++ {
			}
		case '>':
			s.name, s.attributes, s.rest = text[:nameEnd], text[nameEnd:i], text[i+1:]
			s.selfClosing = i > 0 && text[i-1] == '/'
			s.depth++
			return true
		}
	}
	s.err = errCutShort
	return false
}

func (s *xmlScanner) is(name string) bool { return string(s.name) == name }

// text is what follows the tag last opened, up to the next one.
func (s *xmlScanner) text() []byte {
	if s.selfClosing {
		return nil
	}
	text, _, _ := bytes.Cut(s.rest, []byte("<"))
	s.rest = s.rest[len(text):]
	return text
}

// raw gives an attribute of the tag last opened as it is written, or nil.
func (s *xmlScanner) raw(name string) []byte {
	// Tiled writes the attribute that is most asked for first.
	if rest, n := s.attributes, len(name); len(rest) > n+3 && rest[n+1] == '=' && rest[n+2] == '"' && string(rest[1:n+1]) == name {
		return rest[n+3:][:max(0, bytes.IndexByte(rest[n+3:], '"'))]
	}
	for rest := s.attributes; ; {
		open := 0
		for open < len(rest) && rest[open] != '"' && rest[open] != '\'' {
			open++
		}
		if open == len(rest) {
			return nil
		}
		length := bytes.IndexByte(rest[open+1:], rest[open])
		if length < 0 {
			return nil
		}
		from, to := 0, open
		for from < to && rest[from] <= ' ' {
			from++
		}
		for from < to && (rest[to-1] <= ' ' || rest[to-1] == '=') {
			to--
		}
		if string(rest[from:to]) == name {
			return rest[open+1 : open+1+length]
		}
		rest = rest[open+length+2:]
	}
}

// attribute gives an attribute's value. As XML requires, line breaks and tabs in it are spaces.
func (s *xmlScanner) attribute(name string) string {
	return html.UnescapeString(strings.Map(func(r rune) rune { return max(r, ' ') }, string(s.raw(name))))
}

// number gives an attribute's whole part, or 0.
func (s *xmlScanner) number(name string) int {
	whole := bytes.TrimSpace(s.raw(name))
	if point := bytes.IndexByte(whole, '.'); point >= 0 {
		whole = whole[:point]
	}
	if len(whole) == 0 {
		return 0
	}
	n, _ := strconv.ParseInt(string(whole), 10, 32)
	return int(n)
}
