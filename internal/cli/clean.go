package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/cli/scratch"
)

func cleanCommand(t *terminal) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Remove what dead runs left on this machine",
		Long: "Remove the work trees and logs of runs that were killed. A live run's are left alone.\n" +
			"The autopilot's state is on GitHub, where `/autopilot resume` gives a fresh start.",
		Example: "  pr-autopilot clean --dry-run",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			dead, err := scratch.Abandoned(os.TempDir())
			if len(dead) == 0 {
				return t.done(err, "Nothing to remove.")
			}
			for _, folder := range dead {
				if dryRun {
					t.say("Would remove %s", t.oneLine(folder.Path))
				} else {
					err = errors.Join(err, t.done(folder.Remove(), "Removed %s", folder.Path))
				}
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list it, and remove nothing")
	return cmd
}
