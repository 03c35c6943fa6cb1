package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

func holdCommand(t *terminal) *cobra.Command {
	var typed, reason string
	cmd := &cobra.Command{
		Use:     "hold NUMBER",
		Short:   "Stop all work on one for a while",
		Long:    "Comment `/autopilot hold`. A hold always ends by itself, after limits.maxHold at the latest.",
		Example: "  pr-autopilot hold 412 --for 2h --reason 'Reworking the tests'",
		Args:    cobra.ExactArgs(1),
		RunE: t.directing(func(ctx context.Context, i item, cfg config.Config) (err error) {
			length := cfg.Limits.Hold
			if typed != "" {
				if length, err = config.ParseDuration(typed); err != nil || length.Duration == 0 {
					return fmt.Errorf("--for cannot be %q; write it like 30m, 4h or 2d", typed)
				}
			}
			length.Duration = min(length.Duration, cfg.Limits.MaxHold.Duration)
			// The length is always written out, or a reason that starts with a number would be taken for it.
			command := text.F("%s %s", text.Trusted("/autopilot hold "+length.String()), t.secrets.Redact(reason))
			return i.done(i.post(ctx, command), "Holding %s for %s.", i, length)
		}),
	}
	cmd.Flags().StringVar(&typed, "for", "", "the `LENGTH`, like 30m, 4h or 2d, if not limits.hold")
	cmd.Flags().StringVar(&reason, "reason", "", "`TEXT` to show on the pull request")
	return cmd
}

func unholdCommand(t *terminal) *cobra.Command {
	one := t.directing(func(ctx context.Context, i item, _ config.Config) error { return i.unhold(ctx) })
	return &cobra.Command{
		Use:       "unhold NUMBER|all",
		Short:     "End a hold, or all of them",
		Example:   "  pr-autopilot unhold 412\n  pr-autopilot unhold all",
		Args:      cobra.ExactArgs(1),
		ValidArgs: []string{"all"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "all" {
				return t.unholdAll(cmd.Context())
			}
			return one(cmd, args)
		},
	}
}

func (t *terminal) unholdAll(ctx context.Context) error {
	r, err := t.connect(ctx, "")
	if err == nil {
		err = r.needWriter(ctx)
	}
	if err != nil {
		return err
	}
	visits, err := r.tracked(ctx)
	ended := 0
	for _, v := range visits {
		if v.Plan.Phase != pull.Held {
			continue
		}
		found, err := r.client.Lookup(ctx, v.Number)
		if err == nil {
			err = item{r, found, v.Number}.unhold(ctx)
		}
		if err != nil {
			return err
		}
		ended++
	}
	if ended == 0 && err == nil {
		t.say("Nothing is on hold.")
	}
	return err
}

func (i item) unhold(ctx context.Context) error {
	return i.done(i.post(ctx, text.Trusted("/autopilot unhold")), "Released %s.", i)
}
