package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"schedlint/internal/engine"
	"schedlint/internal/game"
	"schedlint/internal/report"
	"schedlint/internal/workspace/output"
)

func (a *app) catalogCommand() *cobra.Command {
	var folder, gameVersion, out string
	command := &cobra.Command{
		Use:   "catalog --game DIR --out FILE",
		Short: "Write a catalogue of facts from a game folder",
		Long: `Write the facts that a check needs about the game: names, keys, exits and walkable tiles.

The catalogue holds none of the game's scripts, dialogue or art. Give it as --game where the game is
not installed, such as in CI after a game update.`,
		Example: `  schedlint catalog --game "C:\Program Files (x86)\Steam\steamapps\common\Stardew Valley" --out game.catalog
  schedlint check "[CP] My Mod" --game game.catalog`,
		RunE: func(_ *cobra.Command, args []string) error {
			if folder == "" || out == "" || len(args) > 0 {
				return errors.New("catalog takes --game DIR, the game's folder, and --out FILE, the file to write")
			}
			if err := output.Spare(out, folder); err != nil {
				return err
			}
			a.progress.start("Reading the game")
			data, err := engine.OpenGame(folder, gameVersion)
			if err != nil {
				return err
			}
			if err := a.saveFile(out, func(w io.Writer) error { return game.WriteCatalog(w, data) }); err != nil {
				return err
			}
			for _, notice := range data.Notices() {
				a.say("schedlint: %s", notice)
			}
			return a.print(fmt.Sprintf("Wrote %s, for Stardew Valley %v.\n", report.Printable(out), data.Version()))
		},
	}
	flags := command.Flags()
	flags.StringVar(&folder, "game", "", "the game's `DIR`, its Content, or an unpacked Content")
	flags.StringVar(&gameVersion, "game-version", "", "the game's `VERSION`, 1.6 or 1.5 (default: that of the game's data)")
	flags.StringVar(&out, "out", "", "the `FILE` to write")
	return command
}
