//go:build !linux

package main

// preferHugePages has nothing to ask of this system.
func preferHugePages(int) {}
