package doctor

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/setup"
)

func (e *exam) checkSecrets(ctx context.Context) {
	if e.given == nil {
		e.found(Unseen, "Without a workflow, it is unknown which are needed")
		return
	}
	e.checkSecretsArePassed()
	e.checkSecretsAreSet(ctx)
}

func (e *exam) checkSecretsArePassed() {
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
	if e.gives("app-id") != e.gives("app-private-key") {
		e.found(Failure, "The workflow passes only one of `app-id` and `app-private-key`").fix("Give the autopilot both, or neither")
	}
	if e.gives("app-id") && e.gives("push-token") {
		e.found(Failure, "The workflow passes both `push-token` and `app-id`").fix("Keep the one that should push")
	}
}

func (e *exam) checkSecretsAreSet(ctx context.Context) {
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

// gives does not count the workflow's own token, which is no better under another name.
func (e *exam) gives(inputs ...string) bool {
	return slices.ContainsFunc(inputs, func(input string) bool {
		value := strings.ToLower(strings.Trim(e.given[input], "${} "))
		return value != "" && value != "github.token" && value != "secrets.github_token"
	})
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
