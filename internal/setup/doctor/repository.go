package doctor

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/setup"
)

func (e *exam) checkSecrets(ctx context.Context) {
	if e.given == nil {
		e.found(Unseen, "Without a workflow, it is unknown which are needed")
		return
	}
	if !e.gives("anthropic-api-key", "claude-code-oauth-token") {
		e.found(Failure, "The workflow passes no key for the model").fix("Give the autopilot `anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}`")
	}
	if !e.gives("push-token", "app-private-key") {
		e.found(Warning, "The workflow passes nothing to push with, so CI on the autopilot's commits waits for a click").
			fix("Give the autopilot `push-token: ${{ secrets.AUTOPILOT_PUSH_TOKEN }}`")
	}
	if setup.NeedsReviewToken(e.config) && !e.gives("review-token") {
		e.found(Failure, "A listed reviewer ignores bots, and the workflow passes no person's token to ask it with").
			fix("Give the autopilot `review-token: ${{ secrets.AUTOPILOT_REVIEW_TOKEN }}`")
	}

	known, err := e.GitHub.SecretNames(ctx, false)
	if !e.sees(err) {
		return
	}
	shared, sharedErr := e.GitHub.SecretNames(ctx, true)
	known = append(known, shared...)
	// Of the inputs in one group, one is enough.
	for _, inputs := range [][]string{
		{"anthropic-api-key", "claude-code-oauth-token"}, {"push-token"}, {"app-private-key"}, {"review-token"}, {"setup-env"}, {"notify-url"},
	} {
		names := e.secretsIn(inputs)
		switch set := slices.IndexFunc(names, func(name string) bool { return slices.Contains(known, name) }); {
		case len(names) == 0:
		case set >= 0:
			e.found(OK, "%s is set; its value and its rights cannot be seen", names[set])
		case github.Is(sharedErr, github.Transient, github.RateLimited):
			e.found(Unseen, "%s is not among the repository's own, and its organization's could not be read", names[0]).run(e.gh.SetSecret(names[0]))
		default:
			e.found(Failure, "%s is not set for the repository or shared with it (an environment's cannot be seen)", names[0]).
				run(e.gh.SetSecret(names[0]))
		}
	}
	for _, name := range mentioned("vars", e.given["app-id"]) {
		if id, err := e.GitHub.Variable(ctx, name); e.sees(err) && id == "" {
			e.found(Warning, "The repository has no variable %s, which `app-id` reads; its organization's cannot be seen", name).fix("Set it to the App's id")
		}
	}
}

func (e *exam) gives(inputs ...string) bool {
	return slices.ContainsFunc(inputs, func(input string) bool { return e.given[input] != "" })
}

func (e *exam) secretsIn(inputs []string) []string {
	var names []string
	for _, input := range inputs {
		names = append(names, mentioned("secrets", e.given[input])...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "GITHUB_TOKEN" })
}

// mentioned lists the names that an expression reads from a context, in the upper case in which GitHub keeps them.
func mentioned(context, expression string) []string {
	var names []string
	for _, match := range regexp.MustCompile(`\b`+context+`\.(\w+)`).FindAllStringSubmatch(expression, -1) {
		names = append(names, strings.ToUpper(match[1]))
	}
	return names
}

func (e *exam) checkLabel(ctx context.Context) {
	switch exists, err := e.GitHub.HasLabel(ctx, e.config.Label); {
	case !e.sees(err):
	case exists:
		e.found(OK, "%s exists", e.config.Label)
	default:
		e.found(Failure, "There is no label %s to start it with", e.config.Label).run(e.gh.CreateLabel(e.config.Label))
	}
}

func (e *exam) checkRules(ctx context.Context) {
	for _, branch := range slices.Compact([]string{e.branch(), cmp.Or(e.config.Issues.Base, e.branch())}) {
		rules, err := e.GitHub.Rules(ctx, branch)
		if !e.sees(err) {
			continue
		}
		switch {
		case slices.Contains(rules.Checks, pull.StatusContext):
			e.found(OK, "%s requires the status %s", branch, pull.StatusContext)
		case branch == e.branch():
			e.found(Warning, "%s does not require the status %s, so what is not ready can be merged", branch, pull.StatusContext).run(e.gh.RequireStatus())
		}
		if rules.Signatures {
			e.found(OK, "%s demands signed commits, and GitHub will sign the autopilot's", branch)
		}
	}
}

func (e *exam) checkOpening(ctx context.Context) {
	if e.gives("push-token", "app-private-key") {
		e.found(Unseen, "They are opened with what pushes, whose rights cannot be seen; it needs write access to contents and pull requests")
		return
	}
	switch may, err := e.GitHub.ActionsMayOpenPulls(ctx); {
	case !e.sees(err):
	case may:
		e.found(OK, "The workflow's own token may open them")
	default:
		e.found(Failure, "The workflow's own token may not open them, so an issue ends at a branch").run(e.gh.LetActionsOpenPulls())
	}
}
