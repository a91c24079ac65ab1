package mods

import (
	"slices"
	"strings"

	"schedlint/contentpatcher"
	"schedlint/internal/base/typo"
)

// Supplied lists the names that the user says C# mods provide. A * in a name stands for any text.
type Supplied struct{ Locations, Animations, Assets, Keys []string }

// HasLocation reports whether the settings declare a location.
func (s Supplied) HasLocation(name string) bool { return fitsAny(s.Locations, name) }

// HasAnimation reports whether the settings declare an animation.
func (s Supplied) HasAnimation(name string) bool { return fitsAny(s.Animations, name) }

// HasKey reports whether the settings declare a key.
func (s Supplied) HasKey(name string) bool { return fitsAny(s.Keys, name) }

// HasAsset reports whether the settings declare an asset, in any case and with either slash.
func (s Supplied) HasAsset(name string) bool {
	normal := func(name string) string { return strings.ToLower(contentpatcher.AssetName(name)) }
	return slices.ContainsFunc(s.Assets, func(pattern string) bool { return fits(normal(pattern), normal(name)) })
}

func fitsAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return fits(pattern, name) })
}

func fits(pattern, name string) bool { return typo.Fits(name, strings.Split(pattern, "*")) }
