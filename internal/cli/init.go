package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/org/pr-autopilot/internal/setup"
	"github.com/org/pr-autopilot/internal/setup/importer"
	"github.com/org/pr-autopilot/internal/setup/settings"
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

func initCommand(t *terminal) *cobra.Command {
	in := &initializer{terminal: t}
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

	plan := setup.Plan{Survey: in.survey, ConfigPath: in.configPath}
	configText, err := in.decide(ctx, &plan)
	if err != nil {
		return err
	}
	workflowText, err := plan.Workflow()
	if err != nil {
		return err
	}
	files := []setup.File{{Path: in.survey.Workflows.OurPath(), Text: workflowText}, {Path: in.configPath, Text: configText}}
	if err := setup.Write(in.root, files, func(path string) (bool, error) { return in.mayReplace(ctx, path) }); err != nil {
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

// decide settles the config and the credentials. A config that is there stays as it is, unless a flag is about it.
func (in *initializer) decide(ctx context.Context, plan *setup.Plan) (text string, err error) {
	existing, err := fs.ReadFile(in.survey.Checkout, in.configPath)
	keep := err == nil && !slices.ContainsFunc([]string{"from", "qa", "label", "reviewer", "suggest"}, in.flags.Changed)
	var base settings.Settings
	if keep {
		text = string(existing)
		plan.Config, err = parseConfig(in.configPath, existing)
	} else {
		base, err = in.carryOver()
	}
	if err != nil {
		return "", err
	}
	in.answers.Propose(in.survey, base)
	if !in.yes {
		if err := in.ask(ctx, !keep); err != nil {
			return "", err
		}
	}
	plan.Credentials = in.answers.Credentials
	if !keep {
		text, plan.Config, err = in.answers.Over(base).File()
	}
	return text, err
}

// carryOver imports the file that --from names, or else one that the checkout has.
func (in *initializer) carryOver() (settings.Settings, error) {
	file := in.from
	if found, ok := importer.Find(in.survey.Checkout); file == "" && ok {
		file = filepath.Join(in.root, found)
	}
	if file == "" {
		return nil, nil
	}
	data, err := in.read(file, importer.MaxSize)
	if err != nil {
		return nil, err
	}
	folder, _ := filepath.Abs(in.root)
	result, err := importer.Import(file, data, importer.Project{
		Name:  cmp.Or(in.survey.Repository.Name, strings.Join(in.repos, ""), in.Getenv("GH_REPO"), filepath.Base(folder)),
		Files: in.survey.Checkout, User: in.survey.Repository.Viewer.Login, Detached: in.print && in.from != "",
	})
	if in.notes = result.Notes; err == nil && !in.asJSON {
		in.printNotes(file, result)
	}
	return result.Settings, err
}

func (in *initializer) printConfig() error {
	base, err := in.carryOver()
	if err != nil {
		return err
	}
	if in.from == "" {
		in.answers.Propose(in.survey, base)
	}
	text, _, err := in.answers.Over(base).File()
	switch {
	case err != nil:
	case in.asJSON:
		err = printJSON(in.Out, map[string]any{"config": text, "notes": append([]importer.Note{}, in.notes...)})
	default:
		_, err = fmt.Fprint(in.Out, text)
	}
	return err
}

// checkoutRoot is the current folder, if that is in no checkout.
func (p Process) checkoutRoot(ctx context.Context) string {
	return filepath.Clean(p.git(ctx, "rev-parse", "--show-cdup"))
}

// localBases is git's idea of them, for when GitHub cannot be asked.
func (p Process) localBases(ctx context.Context) []string {
	exists := func(branch string) bool {
		return p.git(ctx, "for-each-ref", "refs/heads/"+branch, "refs/remotes/origin/"+branch) != ""
	}
	first := strings.TrimPrefix(p.git(ctx, "symbolic-ref", "--short", "refs/remotes/origin/HEAD"), "origin/")
	for _, usual := range []string{"main", "master"} {
		if first == "" && exists(usual) {
			first = usual
		}
	}
	bases := []string{cmp.Or(first, p.git(ctx, "branch", "--show-current"), "main")}
	if bases[0] != "dev" && exists("dev") {
		return append(bases, "dev")
	}
	return bases
}
