package doctor

import (
	"cmp"
	"context"
	"slices"

	"github.com/org/pr-autopilot/internal/pull"
)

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
