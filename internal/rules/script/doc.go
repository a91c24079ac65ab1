// Package script holds the rules about schedule scripts: their syntax, times, keys, redirects and locations.
package script
