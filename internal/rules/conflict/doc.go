// Package conflict holds the rules about mods that overwrite or hide each other.
package conflict
