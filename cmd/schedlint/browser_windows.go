package main

import (
	"fmt"

	"golang.org/x/sys/windows"
)

func openInBrowser(page string) error {
	file, err := windows.UTF16PtrFromString(page)
	if err == nil {
		err = windows.ShellExecute(0, nil, file, nil, nil, windows.SW_SHOWNORMAL)
	}
	if err != nil {
		return fmt.Errorf("cannot open the report in a browser: %w", err)
	}
	return nil
}
