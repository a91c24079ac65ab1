package main

import (
	"os"

	"golang.org/x/sys/windows"
)

func arguments() []string {
	line := windows.UTF16PtrToString(windows.GetCommandLine())
	if mended := closeQuotes(line); mended != line {
		if args, err := windows.DecomposeCommandLine(mended); err == nil {
			return args[1:]
		}
	}
	return os.Args[1:]
}
