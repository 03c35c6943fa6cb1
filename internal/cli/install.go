package cli

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/text"
)

func installCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:   "install",
		Short: "Install Claude Code and the sandbox ahead of time",
		Long: "Install the pinned Claude Code and bubblewrap, and print the path of Claude Code.\n" +
			"A round does this by itself when it must. Run it to bake them into a runner's image.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			log := newLogger(nil, slog.LevelInfo, func(_ slog.Level, line text.Safe) { _, _ = fmt.Fprintln(p.ErrOut, line) })
			path, err := round.Install(cmd.Context(), p.Environ, log)
			if err == nil {
				_, err = fmt.Fprintln(p.Out, path)
			}
			return err
		},
	}
}
