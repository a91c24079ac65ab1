//go:build !windows

package main

import "errors"

// openInBrowser is only reached from Explorer, which other systems lack.
func openInBrowser(string) error { return errors.ErrUnsupported }
