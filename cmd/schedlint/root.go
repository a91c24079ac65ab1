package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"schedlint/internal/base/typo"
	"schedlint/internal/report"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "schedlint",
		Short: "Check the NPC schedules of Stardew Valley content packs",
		Long: `schedlint merges Content Patcher packs onto the game's schedules, for every season, weather,
friendship and config option at once, and reports what a player would see go wrong.

"schedlint PATH" means "schedlint check PATH".

Exit status: 0 clean, 1 findings, 2 could not run.`,
		Example: `  schedlint "[CP] My Mod"
  schedlint check "[CP] My Mod" --report report.html
  schedlint day Abigail "[CP] My Mod" --set Season=fall --set Day=15
  schedlint diff --since HEAD
  schedlint pack "[CP] My Mod" --out releases`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		a.checkCommand(),
		a.mergeCommand(),
		a.dayCommand(),
		a.diffCommand(),
		a.packCommand(),
		a.catalogCommand(),
		a.rulesCommand(),
		a.lspCommand(),
	)
	root.SetVersionTemplate("schedlint {{.Version}}\n")
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(explainFlagError)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	return root
}

func (a *app) execute(args []string) error {
	cobra.MousetrapHelpText = "" // runFromExplorer does better than to refuse
	root := a.rootCommand()
	args = report.Each(args, withoutStrayQuote)
	if meansCheck(root, args) {
		if meant, ok := typo.Nearest(args[0], commandNames(root)); ok && !exists(args[0]) && !strings.HasPrefix(args[0], "-") {
			return fmt.Errorf("%q is neither a command nor a file or folder; did you mean %q?", args[0], meant)
		}
		args = append([]string{"check"}, args...)
	}
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	return root.ExecuteContext(a.ctx)
}

// meansCheck reports whether a command line names no command, and so stands for check.
func meansCheck(root *cobra.Command, args []string) bool {
	rootWords := []string{"-h", "--help", "-v", "--version", cobra.ShellCompRequestCmd, cobra.ShellCompNoDescRequestCmd}
	if len(args) == 0 || slices.Contains(rootWords, args[0]) {
		return false
	}
	command, _, _ := root.Find(args)
	return command == root
}

func commandNames(root *cobra.Command) []string {
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	return names
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func explainFlagError(command *cobra.Command, err error) error {
	if name, unknown := strings.CutPrefix(err.Error(), "unknown flag: --"); unknown {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if meant, ok := typo.Nearest(name, names); ok {
			return fmt.Errorf("%w; did you mean --%s?", err, meant)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
}

// atMostOne refuses a second argument.
func atMostOne(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("%s takes one %s, not %d; put one that has spaces in quotes", command.Name(), what, len(args))
		}
		return nil
	}
}
