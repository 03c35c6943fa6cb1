package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"charm.land/huh/v2"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/setup"
)

// question is one of the wizard's, and the flag that answers it instead.
type question struct {
	flag  string
	field huh.Field
}

// ask shows what was found, and puts the questions that no flag has answered, one at a time.
func (in *initializer) ask(ctx context.Context, qa string, questions []question) error {
	if in.yes {
		return nil
	}
	in.printSurvey(qa)
	in.say("")
	var groups []*huh.Group
	for _, q := range questions {
		if !in.flags.Changed(q.flag) {
			groups = append(groups, huh.NewGroup(q.field))
		}
	}
	if len(groups) == 0 {
		return nil
	}
	return in.show(ctx, groups...)
}

func (in *initializer) configQuestions() []question {
	a, reviewers := &in.answers, in.reviewerOptions()
	return []question{
		{"qa", huh.NewInput().Value(&a.QA).
			Title("What must pass before a fix is pushed?").
			Description("It runs in a sandbox, after setup. Leave it empty to have it detected in each round.")},
		// Left to itself, this field takes the lines of its title and description from those of its options.
		{"reviewer", huh.NewMultiSelect[string]().Value(&a.Reviewers).Options(reviewers...).Height(len(reviewers) + 3).Filterable(false).
			Title("Who must have reviewed a pull request before it is ready?").
			Description("With none, a bot that has reviewed one is still waited for, but not for ever.")},
		{"suggest", huh.NewSelect[bool]().Value(&a.Suggest).
			Title("What becomes of a fix?").
			Options(huh.NewOption("It is pushed", false), huh.NewOption("It is posted as a patch, while I try this out", true))},
	}
}

func (in *initializer) credentialQuestions() []question {
	return []question{
		{"model-auth", huh.NewSelect[setup.Model]().Value(&in.answers.Model).
			Title("What pays for Claude?").
			Options(huh.NewOption("An Anthropic API key", setup.APIKey), huh.NewOption("My Claude subscription", setup.Subscription))},
		{"push", huh.NewSelect[setup.Push]().Value(&in.answers.Push).
			Title("What pushes?").
			Options(
				huh.NewOption("A personal access token: the quickest to set up", setup.PushToken),
				huh.NewOption("A GitHub App: an identity of its own", setup.PushApp),
				huh.NewOption("The workflow's own token: CI waits for a click after each push", setup.PushNone),
			)},
	}
}

// reviewerOptions offers the bots that have been seen here, and Claude itself.
func (in *initializer) reviewerOptions() []huh.Option[string] {
	var options []huh.Option[string]
	for _, bot := range reviewer.Roster(nil) {
		switch {
		case bot.Name == config.SelfParser:
			options = append(options, huh.NewOption("Claude, read-only, which costs a model call for each head", bot.Name))
		case setup.HasSpoken(bot, in.survey.History), slices.Contains(in.answers.Reviewers, bot.Name):
			options = append(options, huh.NewOption(bot.Title, bot.Name))
		}
	}
	return options
}

func (in *initializer) mayReplace(ctx context.Context, path string) (replace bool, err error) {
	switch {
	case in.force:
		return true, nil
	case in.yes:
		return false, fmt.Errorf("%s is there already and differs, so nothing was written; add --force to replace it", path)
	}
	err = in.show(ctx, huh.NewGroup(huh.NewConfirm().Value(&replace).
		Title(in.oneLine(path)+" is there already, and differs.").Affirmative("Replace it").Negative("Keep it")))
	return replace, err
}

func (in *initializer) show(ctx context.Context, groups ...*huh.Group) error {
	// The sixteen colours are the user's own, and so are legible on any background.
	err := huh.NewForm(groups...).WithInput(in.In).WithOutput(in.Out).WithTheme(huh.ThemeFunc(huh.ThemeBase16)).RunWithContext(ctx)
	if errors.Is(err, huh.ErrUserAborted) {
		return errors.New("stopped, with nothing written")
	}
	return err
}
