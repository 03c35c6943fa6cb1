package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

func trackCommand(t *terminal) *cobra.Command {
	var autoMerge bool
	cmd := &cobra.Command{
		Use:     "track NUMBER",
		Short:   "Hand a pull request or an issue to the autopilot",
		Long:    "Comment `/autopilot track` on a pull request, or label an issue.",
		Example: "  pr-autopilot track 412\n  pr-autopilot track 412 --auto-merge",
		Args:    cobra.ExactArgs(1),
		RunE: t.directing(func(ctx context.Context, i item, cfg config.Config) error {
			switch {
			case i.Issue && autoMerge:
				return fmt.Errorf("%s is an issue, and --auto-merge is for a pull request; give it once there is one", i)
			case i.Issue:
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

func pauseCommand(t *terminal, pause bool) *cobra.Command {
	cmd := &cobra.Command{Use: "resume", Short: "End a pause", Example: "  pr-autopilot resume"}
	result := "Resumed %s. The next event or sweep goes on."
	if pause {
		cmd = &cobra.Command{Use: "pause", Short: "Stop rounds and merges in the whole repository", Example: "  pr-autopilot pause"}
		result = "Paused %s. No round starts and nothing is merged until `pr-autopilot resume`."
	}
	cmd.Long = fmt.Sprintf("Set the repository variable %s to %t. The workflow and `run` both read it.", pausedVariable, pause)
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		r, err := t.connect(cmd.Context(), "")
		if err != nil {
			return err
		}
		err = r.client.SetVariable(cmd.Context(), pausedVariable, strconv.FormatBool(pause))
		if github.Is(err, github.Refused, github.NotFound) {
			return fmt.Errorf("%w; it takes write access, and a token that may write variables", err)
		}
		return t.done(err, result, r.repo.Name)
	}
	return cmd
}

// directing finds the open pull request or issue that a writer's command is about.
func (t *terminal) directing(direct func(context.Context, item, config.Config) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		found, err := t.find(cmd.Context(), args[0])
		switch {
		case err != nil:
			return err
		case found.Closed:
			return fmt.Errorf("%s is closed, so there is nothing to direct", found)
		case found.repo.Viewer.Bot:
			return fmt.Errorf("`%s` is a bot's token, and only a person's commands count; use a person's", found.client.Token().Name)
		}
		if err := found.needWriter(cmd.Context()); err != nil {
			return err
		}
		cfg, _ := found.config() // a broken one must not stand in the way of a hold
		if err := direct(cmd.Context(), found, cfg); err != nil {
			return err
		}
		if _, installed := found.workflows.Ours(); !installed {
			t.note("No workflow runs the autopilot here, so this waits for `pr-autopilot run`.")
		}
		return nil
	}
}

func (i item) post(ctx context.Context, command text.Safe) error {
	return i.client.Apply(ctx, github.Comment(i.ID, command))[0]
}

// done says what was done, unless it failed.
func (t *terminal) done(err error, format string, args ...any) error {
	if err == nil {
		t.say("%s", t.oneLine(fmt.Sprintf(format, args...)))
	}
	return err
}
