package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"schedlint/internal/engine"
	"schedlint/internal/report"
	"schedlint/internal/view/explain"
)

func (a *app) dayCommand() *cobra.Command {
	var flags worldFlags
	var format string
	command := &cobra.Command{
		Use:   "day NPC [PATH...]",
		Short: "Show one NPC's day, and why it goes that way",
		Long: `Show one NPC's day: the keys that the game tries, the patch that wins, each redirect,
and the stops with their walks, animations and lines.

What --set leaves open is as on a new game's first day. Each config.json stands, and a mod is installed
only if it is given. With no pack, it shows the base game. Faults do not change the exit status.`,
		Example: `  schedlint day Abigail "[CP] My Mod"
  schedlint day Abigail "[CP] My Mod" --set Season=fall --set Day=15 --set Hearts:Abigail=6
  schedlint day Penny Mods --installed --set Spouse=Penny --format json`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
				return errors.New("day needs the name of an NPC, as in: schedlint day Abigail")
			}
			if format = strings.ToLower(format); format != "text" && format != "json" {
				return fmt.Errorf("--format %q: day can write text or json", format)
			}
			day, err := a.explainDay(&flags, args[0], args[1:])
			if err != nil {
				return err
			}
			write := day.WriteText
			if format == "json" {
				write = day.WriteJSON
			}
			var text strings.Builder
			if err := write(&text); err != nil {
				return err
			}
			a.warnOfUnusedPins(day.UnusedPins)
			if format == "json" {
				return a.print(report.PrintableJSON(text.String()))
			}
			return a.print(text.String())
		},
	}
	command.Flags().StringVar(&format, "format", "text", "the `FORMAT` of standard output: text or json")
	flags.addTo(command)
	return command
}

func (a *app) explainDay(flags *worldFlags, npc string, paths []string) (*explain.Day, error) {
	if len(paths) > 0 && !exists(paths[0]) && exists(npc) {
		return nil, fmt.Errorf(`the NPC comes before the path: schedlint day %s "%s"`, paths[0], npc)
	}
	job, err := engine.New(a.options(flags, paths))
	if err != nil {
		return nil, err
	}
	return job.Day(a.ctx, npc)
}
