package cli

import "github.com/spf13/cobra"

func runCommand(t *terminal) *cobra.Command {
	var flags driveFlags
	cmd := &cobra.Command{
		Use:   "run [NUMBER]",
		Short: "Drive pull requests and issues from this machine",
		Long: "Do from here what the workflow does: take labelled issues, and drive tracked pull requests.\n" +
			"It prints one line for each change, and rests for issues.cooldown between sweeps.\n" +
			"With a number, it drives that one until it is ready or needs a person.\n\n" + driveHelp,
		Example: "  pr-autopilot run --dry-run\n  pr-autopilot run --once\n  pr-autopilot run 412 --once",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if len(args) == 1 {
				found, err := t.find(ctx, args[0])
				if err != nil {
					return err
				}
				return found.drive(ctx, flags, func(d *driver) error { return d.follow(ctx, found.target()) })
			}
			r, err := t.connect(ctx, "")
			if err != nil {
				return err
			}
			return r.drive(ctx, flags, func(d *driver) error { return d.sweepUntilStopped(ctx) })
		},
	}
	flags.addTo(cmd.Flags())
	return cmd
}
