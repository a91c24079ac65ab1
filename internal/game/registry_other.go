//go:build !windows

package game

// readRegistry finds nothing, since only Windows has a registry.
func readRegistry(_, _ string) string { return "" }
