// Package source names the types in which package contentpatcher says where something was written.
package source

import "schedlint/internal/format/source"

type (
	// File is the decoded text of one file. It has a Path and a Text, and Position finds the line of a byte offset.
	File = source.File
	// Position is a Line and a Column, both from 1. Columns count code points.
	Position = source.Position
	// Span is the bytes from Start to End in a File. From and To give its positions, and Content its text.
	// The zero Span is nowhere.
	Span = source.Span
	// Text is a string, in Value, that remembers where it was written: see its Span.
	// A Text with only a Value stands for text that no file holds.
	Text = source.Text
	// Value is a JSON value with its Kind and Span. Read it with Str, Members and Items.
	Value = source.Value
	// Kind is the type of a JSON value.
	Kind = source.Kind
	// Error is JSON that the game rejects. It has a Span, a Message and a Suggestion.
	Error = source.Error
)

// The kinds of value. A Hole is nothing before a comma, or the word undefined.
const (
	Missing = source.Missing
	Null    = source.Null
	Hole    = source.Hole
	Bool    = source.Bool
	Number  = source.Number
	String  = source.String
	Array   = source.Array
	Object  = source.Object
)
