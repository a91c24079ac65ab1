package main

import (
	"errors"

	"github.com/spf13/cobra"

	"schedlint/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	var world worldFlags
	var baseline string
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Answer an editor while you type, as a language server",
		Long: `Run the language server, on standard input and output. An editor starts it; you need not.

It checks each pack of which a file is open, from the unsaved text, as "schedlint check" would with these flags.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			a.watching.Store(true)
			options := a.options(&world, nil)
			options.Baseline, options.Progress = baseline, nil
			err := lsp.Serve(a.ctx, a.stdin, a.stdout, options)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errFindings // the protocol asks for status 1
			}
			return err
		},
	}
	world.addTo(command)
	command.Flags().StringVar(&baseline, "baseline", "", "accept the findings listed in `FILE`")
	command.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	return command
}
