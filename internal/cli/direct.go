package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/text"
)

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
	return i.client.ApplyOne(ctx, github.Comment(i.ID, command))
}
