package main

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"schedlint/internal/workspace/input"
)

const doubleClickText = `schedlint checks the NPC schedules in Stardew Valley mods.

To check a mod, drag its folder or its zip onto schedlint.exe. The report opens in your browser.
To check all your mods together, drag the game's Mods folder onto it.

For everything else, open a terminal here and type: .\schedlint --help
`

// runFromExplorer serves a double-click or a drop on Windows, where the window closes as soon as the program ends.
func (a *app) runFromExplorer(args []string, open func(page string) error) int {
	status := exitClean
	switch {
	case len(args) == 0:
		_ = a.print(doubleClickText)
	case slices.ContainsFunc(args, func(arg string) bool { return !filepath.IsAbs(arg) }): // a shortcut with its own flags
		status = a.run(args)
	default:
		var err error
		if status, err = a.checkDropped(args, open); err != nil {
			a.complain(err)
		} else if status != exitCannotRun {
			return status
		}
	}
	a.say("Press Enter to close this window.")
	_, _ = bufio.NewReader(a.stdin).ReadString('\n')
	return status
}

func (a *app) checkDropped(paths []string, open func(page string) error) (status int, err error) {
	// The page goes into no mod's folder, and outlives the run because the browser reads it later.
	page := filepath.Join(os.TempDir(), "schedlint-report.html")
	// Explorer's working directory is anywhere, and the report's paths start from it.
	if err := os.Chdir(filepath.Dir(input.Location(paths[0]))); err != nil {
		return exitCannotRun, err
	}
	args := []string{"check", "--report", page}
	if len(paths) == 1 && strings.EqualFold(filepath.Base(paths[0]), "Mods") && exists(filepath.Join(filepath.Dir(paths[0]), "smapi-internal")) {
		args = append(args, "--installed")
	}
	if status = a.run(append(args, paths...)); status != exitClean && status != exitFindings {
		return status, nil
	}
	a.say("The report is %s", page)
	return status, open(page)
}
