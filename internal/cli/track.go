package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

func trackCommand(t *terminal) *cobra.Command {
	var autoMerge bool
	cmd := &cobra.Command{
		Use:     "track NUMBER",
		Short:   "Hand a pull request or an issue to the autopilot",
		Long:    "Comment `/autopilot track` on a pull request or a labelled issue, or label an issue.",
		Example: "  pr-autopilot track 412\n  pr-autopilot track 412 --auto-merge",
		Args:    cobra.ExactArgs(1),
		RunE: t.directing(func(ctx context.Context, i item, cfg config.Config) error {
			switch {
			case i.Issue && autoMerge:
				return fmt.Errorf("%s is an issue, and --auto-merge is for a pull request; give it once there is one", i)
			case i.Issue && !(pull.Snapshot{Labels: i.Labels}).HasLabel(cfg.Label): // a comment there would start no workflow
				return i.done(i.client.Label(ctx, i.number, cfg.Label, true), "Labelled %s %s.", i, cfg.Label)
			case autoMerge:
				return i.done(i.post(ctx, text.Trusted("/autopilot merge")), "Tracking %s. This head is merged once it is ready, if `merge.branches` allows its base.", i)
			default:
				return i.done(i.post(ctx, text.Trusted("/autopilot track")), "Tracking %s.", i)
			}
		}),
	}
	cmd.Flags().BoolVar(&autoMerge, "auto-merge", false, "also consent to merging this head, as /autopilot merge does")
	return cmd
}
