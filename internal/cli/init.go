package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/setup/importer"
)

// initializer is one run of init.
type initializer struct {
	*terminal
	flags                     *pflag.FlagSet
	yes, force, print, asJSON bool
	from                      string
	answers                   setup.Answers

	root   string
	survey setup.Survey
	notes  []importer.Note
}

func initCommand(t *terminal) *cobra.Command { return (&initializer{terminal: t}).command() }

func (in *initializer) command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write the workflow and the config for this checkout",
		Long: "Look at the repository, ask a few questions, write the workflow and the config, and print what is\n" +
			"left to do as commands to paste. It changes nothing on GitHub, and overwrites nothing unasked.\n" +
			"A config of killshot, Autopark or claude-pr-autopilot in the checkout is carried over.",
		Example: "  pr-autopilot init --yes --force --qa 'make check' --reviewer coderabbit --push app\n" +
			"  pr-autopilot init --from .killshot.json --print",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return in.run(cmd.Context()) },
	}
	in.flags = cmd.Flags()
	in.flags.BoolVarP(&in.yes, "yes", "y", false, "ask nothing, and take what was found")
	in.flags.BoolVar(&in.force, "force", false, "replace files that are there")
	in.flags.BoolVar(&in.print, "print", false, "only print the config, offline")
	in.flags.BoolVar(&in.asJSON, "json", false, "print JSON, with --yes or --print")
	in.flags.StringVar(&in.from, "from", "", "carry over this `FILE` of killshot, Autopark or claude-pr-autopilot")
	in.flags.StringVar(&in.answers.QA, "qa", "", "the `COMMAND` that must pass before a fix is pushed")
	in.flags.StringVar(&in.answers.Label, "label", "", "the `NAME` of the label that starts tracking")
	in.flags.StringSliceVar(&in.answers.Reviewers, "reviewer", nil, "the `NAME` of a review bot that must have reviewed the head")
	in.flags.BoolVar(&in.answers.Suggest, "suggest", false, "post patches, and push nothing")
	in.flags.StringVar((*string)(&in.answers.Model), "model-auth", string(setup.APIKey), "what pays for Claude: `api-key` or subscription")
	in.flags.StringVar((*string)(&in.answers.Push), "push", string(setup.PushToken), "what pushes: `token`, app or none")
	return cmd
}

func (in *initializer) run(ctx context.Context) error {
	if err := in.checkFlags(); err != nil {
		return err
	}
	in.root = in.checkoutRoot(ctx)
	in.survey = setup.Look(os.DirFS(in.root), in.localBases(ctx)...)
	if in.print {
		return in.printConfig()
	}
	if r, err := in.connect(ctx, ""); err != nil {
		in.logger().Warn(fmt.Sprintf("going by the checkout alone, with no look at review bots or base branches: %v", err))
	} else if err := in.survey.Ask(ctx, r.client, r.repo); err != nil {
		in.logger().Warn(err.Error())
	}
	return in.write(ctx)
}

// write makes the workflow for the config that the checkout is left with.
func (in *initializer) write(ctx context.Context) error {
	chosen, err := in.chooseConfig(ctx)
	if err != nil {
		return err
	}
	plan := setup.Plan{Survey: in.survey, ConfigPath: in.configPath}
	plan.Config, plan.Credentials = chosen.config, in.answers.Credentials
	workflowText, err := plan.Workflow()
	if err != nil {
		return err
	}
	files := []setup.File{{Path: in.survey.Workflows.OurPath(), Text: workflowText}, {Path: in.configPath, Text: chosen.text}}
	mayReplace := func(path string) (bool, error) {
		if path == in.configPath {
			return true, nil // that was asked when it was chosen
		}
		return in.mayReplace(ctx, path)
	}
	if err := setup.Write(in.root, files, mayReplace); err != nil {
		return err
	}
	return in.report(plan, files)
}

func (in *initializer) checkFlags() error {
	switch {
	case !slices.Contains([]setup.Model{setup.APIKey, setup.Subscription}, in.answers.Model):
		return fmt.Errorf("--model-auth cannot be %q; use one of: api-key, subscription", in.answers.Model)
	case !slices.Contains([]setup.Push{setup.PushToken, setup.PushApp, setup.PushNone}, in.answers.Push):
		return fmt.Errorf("--push cannot be %q; use one of: token, app, none", in.answers.Push)
	case !fs.ValidPath(in.configPath):
		return fmt.Errorf("--config cannot be %q; name a file from the repository's root", in.configPath)
	case !in.yes && !in.print && (in.asJSON || width(in.In) == 0 || width(in.Out) == 0):
		return errors.New("there is no terminal to ask questions in; add --yes to take what is found, and see --help for the other answers")
	default:
		return nil
	}
}
