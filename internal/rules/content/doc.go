// Package content holds the rules about the lines, animations and sprite frames that stops use.
package content
